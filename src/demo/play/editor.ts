// The panel in which the scene is edited as JSON.
import { forRestart } from '../link/acts.js';
import { sceneOf, type Plan, type Recipe } from '../link/recipe.js';
import { linkOfScene } from '../link/scene-file.js';
import type { Player } from '../run/player.js';
import { find, setText } from '../ui/dom.js';
import { notify } from '../ui/notices.js';
import { faultIn, hidesDiscs, recipeOf, textOf, type Draft } from './scene-text.js';

/** The form is checked once typing has rested this long. */
const REST_MS = 600;

export class SceneEditor {
  private readonly panel = find<HTMLDialogElement>('#editor');
  private readonly area = find<HTMLTextAreaElement>('textarea', this.panel);
  private readonly fault = find('#editor-fault');
  /** For each preset or file. What was typed under one scene waits there while another runs. */
  private readonly drafts = new Map<string | undefined, Draft>();
  private draft: Draft = { shown: '', text: '' };
  private timer?: number;

  constructor(private readonly player: Player) {
    find('#edit-scene').onclick = () => this.open();
    find('#apply-scene').onclick = () => this.apply();
    find('#revert-scene').onclick = () => this.revert();
    this.area.oninput = () => {
      this.draft.text = this.area.value;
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
    const { plan } = this.player;
    if (!plan || plan.recipe.checkpoint) this.panel.close();
    if (!plan || !this.panel.open) return;
    const name = plan.recipe.preset ?? plan.recipe.file;
    const draft = (this.draft = this.drafts.get(name) ?? { shown: '', text: '' });
    this.drafts.set(name, draft);
    const scene = sceneOf(forRestart(plan).recipe);
    if (draft.text === draft.shown) draft.text = draft.shown = textOf(scene);
    find('#editor-discs').hidden = !hidesDiscs(scene);
    if (this.area.value === draft.text) return;
    this.area.value = draft.text;
    this.fit();
    this.check();
  }

  private open(): void {
    if (this.player.plan?.recipe.checkpoint)
      return notify('file', 'A checkpoint has no scene to edit. Save its discs as a table, and open that.');
    this.panel.show();
    this.follow();
  }

  private revert(draft = this.draft): void {
    draft.text = draft.shown;
    this.follow();
  }

  /** The text is as large as its content and the panel scrolls it, so that an error can stand at its line. */
  private fit(): void {
    const lines = this.area.value.split('\n');
    this.area.rows = lines.length + 4;
    this.area.cols = lines.reduce((longest, { length }) => Math.max(longest, length), 0) + 2;
  }

  private check(): void {
    clearTimeout(this.timer);
    const { plan } = this.player;
    try {
      if (plan) recipeOf(this.draft, forRestart(plan).recipe);
      this.show();
    } catch (error) {
      this.show(error);
    }
  }

  private async apply(): Promise<void> {
    const {
      draft,
      draft: { text },
    } = this;
    const edit = (before: Recipe): Partial<Plan> => {
      const { recipe, methods } = linkOfScene(recipeOf(draft, before));
      return { recipe, ...(methods && { methods }) };
    };
    this.check();
    if (!(await this.player.restart(edit, (error) => this.show(error))))
      this.fault.scrollIntoView({ block: 'nearest' });
    else if (draft.text === text) this.revert(draft);
  }

  private show(error?: unknown): void {
    const { message = '', line = 0 } = error ? faultIn(this.area.value, error) : {};
    this.area.ariaInvalid = String(!!error);
    this.fault.hidden = !error;
    this.fault.style.setProperty('--line', String(line));
    setText(this.fault, message);
  }
}
