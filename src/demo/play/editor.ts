// The panel in which the scene is edited as JSON.
import { forRestart } from '../link/acts.js';
import { sceneOf, type Recipe } from '../link/recipe.js';
import type { Player } from '../run/player.js';
import { find, setText } from '../ui/dom.js';
import { messageOf } from '../ui/format.js';
import { notify } from '../ui/notices.js';
import { faultIn, hidesDiscs, recipeOf, textOf } from './scene-text.js';

/** The form is checked once typing has rested this long. */
const REST_MS = 600;

export class SceneEditor {
  private readonly panel = find<HTMLDialogElement>('#editor');
  private readonly area = find<HTMLTextAreaElement>('textarea', this.panel);
  private readonly fault = find('#editor-fault');
  /** What the text was made from, and that text. */
  private shown?: { recipe: Recipe; text: string };
  private timer?: number;

  constructor(private readonly player: Player) {
    find('#edit-scene').onclick = () => this.open();
    find('#apply-scene').onclick = () => this.apply();
    find('#revert-scene').onclick = () => this.load();
    this.area.oninput = () => {
      this.fit();
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.check(), REST_MS);
    };
    this.panel.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === 'Escape') this.panel.close();
      if (key === 'Enter' && (ctrlKey || metaKey)) void this.apply();
    };
  }

  /** Shows the scene that runs, unless that would throw away what the visitor has typed. */
  follow(): void {
    if (this.panel.open && (!this.shown || this.area.value === this.shown.text)) this.load();
  }

  private open(): void {
    if (this.player.plan?.recipe.checkpoint)
      return notify('file', 'A checkpoint has no scene to edit. Save its discs as a table, and open that.');
    this.panel.show();
    this.follow();
  }

  private load(): void {
    const { plan } = this.player;
    if (!plan || plan.recipe.checkpoint) return this.panel.close();
    const { recipe } = forRestart(plan);
    const scene = sceneOf(recipe);
    this.shown = { recipe, text: (this.area.value = textOf(scene)) };
    find('#editor-discs').hidden = !hidesDiscs(scene);
    this.fit();
    this.show();
  }

  /** The text is as large as its content and the panel scrolls it, so that an error can stand at its line. */
  private fit(): void {
    const lines = this.area.value.split('\n');
    this.area.rows = lines.length + 4;
    this.area.cols = lines.reduce((longest, { length }) => Math.max(longest, length), 0) + 2;
  }

  private check(): Recipe | undefined {
    clearTimeout(this.timer);
    try {
      const recipe = recipeOf(this.area.value, this.shown!.recipe);
      this.show();
      return recipe;
    } catch (error) {
      this.show(error);
    }
  }

  private async apply(): Promise<void> {
    const [recipe, text] = [this.check(), this.area.value];
    const refused = (error: unknown): void => this.show(error);
    if (recipe && (await this.player.restart(() => ({ recipe }), refused))) this.shown = { recipe, text };
    else this.fault.scrollIntoView({ block: 'nearest' });
  }

  private show(error?: unknown): void {
    const { message = '', line } = error ? faultIn(this.area.value, messageOf(error)) : {};
    this.area.ariaInvalid = String(!!error);
    this.fault.hidden = !error;
    this.fault.style.setProperty('--line', String(line ?? 0));
    setText(this.fault, line === undefined ? message : `Line ${line + 1}: ${message}`);
  }
}
