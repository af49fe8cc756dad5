// Play: one scene to watch, steer and measure.
import { METHODS, presets, type ColorBy, type PresetName } from '../../index.js';
import type { Link } from '../link/link.js';
import type { Plan, Recipe } from '../link/recipe.js';
import { machineFor } from '../run/machine.js';
import { Player, type Audience } from '../run/player.js';
import type { Session } from '../run/session.js';
import { Camera } from '../stage/camera.js';
import { connectTransport } from '../stage/transport.js';
import { Viewport, type Marks } from '../stage/viewport.js';
import { choice, element, find, setText, showValues } from '../ui/dom.js';
import { METHOD_NAMES, grouped } from '../ui/format.js';
import { dismiss } from '../ui/notices.js';
import type { Changed, View } from '../view.js';
import { fluentCount } from './capacity.js';
import { Controls } from './controls.js';
import { Hand, markForces, type Grip } from './hand.js';
import { Plots } from './plots.js';
import { numbersOf, showLegend, showReadout } from './readout.js';

const OPENING: PresetName = 'cooling';
/** These only gain from more discs. The others would take too long to show their point. */
const GRAND: PresetName[] = ['gas', 'cooling', 'shock-tube'];

export class PlayView implements View, Audience {
  readonly reportEvery = 200;
  readonly player = new Player(this);
  private readonly root = find('#play');
  private readonly camera = new Camera();
  private readonly hand = new Hand(this.player);
  private readonly controls = new Controls(find('#pane'), this.player);
  private readonly plots = new Plots(this.root);
  private readonly viewports = METHODS.map(() => this.addViewport());
  private readonly showTransport: () => void;
  private readonly markPreset: (name?: PresetName) => void;
  private readonly markCount: (count?: string) => void;
  private readonly markColor: (colorBy: ColorBy) => void;
  /** Until the visitor chooses, it suits the scene. */
  private color?: ColorBy;

  constructor(private readonly changed: Changed) {
    this.showTransport = connectTransport(this.root, this.player, this.camera, this.viewports[0], changed);
    const buttons = Object.entries(presets).map(([value, { title, description }]) =>
      element('button', { value, title: description }, title),
    );
    find('#presets').append(...buttons);
    this.markPreset = choice<PresetName>(find('#presets'), (name) => void this.openPreset(name));
    this.markCount = choice(find('#counts'), (count) => {
      void this.player.restart((recipe) => ({
        recipe: { ...recipe, options: { ...recipe.options, count: Number(count) } },
      }));
    });
    this.markColor = choice<ColorBy>(find('#colors'), (colorBy) => {
      this.color = colorBy;
      this.player.refresh();
      changed();
    });
    const markGrip = choice<Grip>(find('#grips'), (grip) =>
      markGrip((this.root.dataset.grip = this.hand.grip = grip)),
    );
    markGrip(this.hand.grip);
    for (const gesture of ['pointerdown', 'wheel'])
      this.root.addEventListener(gesture, () => (find('#hint').hidden = true), { once: true, passive: true });
  }

  open(link: Link): Promise<boolean> {
    const { recipe, methods = ['grid'], backend, color } = link;
    this.color = color;
    const plan: Plan = { recipe, methods, backend };
    if (recipe.preset || recipe.scene) return this.player.start(plan, link);
    return this.player.start(() => this.sized(plan, OPENING), link);
  }

  async openRecipe(recipe: Recipe): Promise<boolean> {
    const { methods = ['grid' as const], backend } = this.player.session?.plan ?? {};
    return this.change({ recipe, methods, backend });
  }

  async link(marked: boolean): Promise<Link | undefined> {
    const link = marked ? await this.player.mark() : this.player.link;
    return link && { ...link, color: this.color };
  }

  frame(): void {
    const forces = this.player.session?.settings.forces ?? [];
    const marks: Marks = (context, lens) => markForces(context, lens, forces);
    for (const viewport of this.viewports)
      viewport.paint(this.colorBy, forces.length > 0 ? marks : undefined);
    this.player.tick();
    this.showTransport();
  }

  pictures(): HTMLCanvasElement[] {
    return this.viewports
      .filter(({ host }) => !host.hidden)
      .map((viewport) => viewport.repaint(this.colorBy));
  }

  showsCollisions(): boolean {
    return this.color === 'collision';
  }

  opened(session: Session): void {
    const { preset, file } = session.plan.recipe;
    const { count } = session.census;
    this.camera.frame(session.settings);
    this.viewports.forEach((viewport, k) => viewport.show(session, session.lanes[k]));
    this.root.dataset.lanes = String(session.lanes.length);
    this.hand.takeUp(session);
    this.plots.clear();
    this.controls.show(session);
    this.showPreset(preset);
    this.markCount(String(count));
    find('#counts').hidden = !preset;
    const { title, description } = preset
      ? presets[preset]
      : {
          title: file ?? 'Shared scene',
          description: `${grouped(count)} discs from ${file ? 'your file' : 'a link'}.`,
        };
    setText(find('#title'), title);
    setText(find('#description'), description);
    this.measured(session);
  }

  measured(session: Session): void {
    showReadout(find('#readout'), session);
    showLegend(find('#legend'), this.colorBy, session);
    this.markColor(this.colorBy);
    this.controls.follow(session);
    this.plots.add(session.lanes[0].report, session.census);
    session.lanes.forEach((lane, k) =>
      showValues(this.viewports[k].host, { ...numbersOf(lane), method: METHOD_NAMES[lane.method] }),
    );
  }

  edited(): void {
    if (this.player.session) this.controls.show(this.player.session);
    this.changed();
  }

  private get colorBy(): ColorBy {
    return this.color ?? ((this.player.session?.census.types.length ?? 1) > 1 ? 'type' : 'speed');
  }

  /** On a phone the presets are one row that scrolls. */
  private showPreset(name: PresetName | undefined): void {
    this.markPreset(name);
    const row = find('#presets');
    const button = row.querySelector<HTMLElement>('[aria-pressed=true]');
    if (button) row.scrollLeft = button.offsetLeft - (row.clientWidth - button.offsetWidth) / 2;
  }

  private addViewport(): Viewport {
    const host = find<HTMLTemplateElement>('#viewport').content.firstElementChild!.cloneNode(
      true,
    ) as HTMLElement;
    find('#viewports').append(host);
    return new Viewport(host, this.camera, this.hand);
  }

  /** The preset at the size that suits this machine, unless the plan has a count. */
  private async sized(plan: Plan, preset: PresetName): Promise<Plan> {
    const { options } = plan.recipe;
    const grand = GRAND.includes(preset) && plan.methods.length === 1 && plan.methods[0] !== 'brute';
    const count =
      options.count ??
      (grand ? await fluentCount(await machineFor(plan.backend)) : presets[preset].defaults.count);
    return { ...plan, recipe: { preset, options: { count, seed: 1, ...options } } };
  }

  private async openPreset(name: PresetName): Promise<void> {
    const { methods = ['grid' as const], backend } = this.player.session?.plan ?? {};
    dismiss('error', 'link', 'file');
    await this.change(() => this.sized({ recipe: { options: {} }, methods, backend }, name), {});
  }

  private async change(plan: Plan | (() => Promise<Plan>), link?: Partial<Link>): Promise<boolean> {
    const started = await this.player.start(plan, link);
    if (started) this.color = undefined;
    this.changed();
    return started;
  }
}
