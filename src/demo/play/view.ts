// Play: one scene to watch, steer, build in and measure.
import type { PresetName } from '../../index.js';
import { Recorder } from '../files/video.js';
import type { Link } from '../link/link.js';
import type { Plan, Recipe } from '../link/recipe.js';
import { Plots } from '../plots/plots.js';
import { Player, type Display, type StartOptions } from '../run/player.js';
import type { Run } from '../run/run.js';
import type { Wants } from '../run/simulation-proxy.js';
import { onKey } from '../stage/keys.js';
import { connectTransport } from '../stage/transport.js';
import { Toolbox } from '../tools/toolbox.js';
import { find, setText, showValues } from '../ui/dom.js';
import { counted } from '../ui/format.js';
import type { HistoryHooks, Arrival, View } from '../view.js';
import { connectControls, setOption } from './controls.js';
import { SceneEditor } from './editor.js';
import { connectFullScreen } from './full-screen.js';
import { Picture } from './picture.js';
import { numbersOf } from './readout.js';
import { EMPTY_BOX, connectScenes, sized, starting } from './scenes.js';
import { Warnings } from './warnings.js';

const OPENING: PresetName = 'cooling';

export class PlayView implements View, Display {
  readonly reportEvery = 200;
  readonly player: Player;
  readonly picture: Picture;
  readonly recorder: Recorder;
  /** Told of each run that starts. */
  onStart?: (recipe: Recipe) => void;
  private readonly root = find('#play');
  private readonly plots = new Plots(find('#plots'));
  private readonly tools: Toolbox;
  private readonly warnings: Warnings;
  private readonly editor: SceneEditor;
  private readonly showTransport: () => void;
  private readonly showControls: (run: Run) => void;
  private readonly showScene: (run: Run) => void;

  constructor(hooks: HistoryHooks) {
    const player = (this.player = new Player(this, hooks));
    this.tools = new Toolbox(this.root, player);
    this.picture = new Picture(this.tools, () => {
      player.refresh();
      hooks.changed();
    });
    this.recorder = new Recorder(this.picture);
    this.warnings = new Warnings(player);
    this.editor = new SceneEditor(player);
    this.showTransport = connectTransport(this.root, player, this.picture.camera, this.picture.viewports[0]);
    this.showControls = connectControls(find('#pane'), player);
    connectFullScreen(this.root);
    onKey(this.root, ({ key }) => {
      if (key.toLowerCase() === 'm') this.picture.magnifier.toggle();
      return key.toLowerCase() === 'm';
    });
    find('#empty-box').onclick = async () => {
      const recipe = { options: {}, scene: EMPTY_BOX };
      if (await this.change((plan) => starting(plan, recipe), { link: {} })) this.tools.take('wall');
    };
    this.showScene = connectScenes(
      (name) => void this.change((plan) => sized(plan, name), { link: {} }),
      (count) => setOption(player, 'count', count),
    );
  }

  async open(arrival: Arrival): Promise<boolean> {
    const { recipe, acts = [], methods = ['grid'], backend, color, overlay } = arrival.link;
    const plan: Plan = { recipe, acts, methods, backend };
    const isWhole = recipe.preset || recipe.scene || recipe.checkpoint;
    const started = await this.player.start(isWhole ? plan : sized(plan, OPENING), arrival);
    if (started) this.begin({ color, overlay });
    return started;
  }

  /** Starts another scene, with the methods and the back end that are in use unless `make` says otherwise. */
  async change(make: (plan: Plan) => Plan | Promise<Plan>, options?: StartOptions): Promise<boolean> {
    const { methods = ['grid' as const], backend } = this.player.plan ?? {};
    const plan = make({ recipe: { options: {} }, acts: [], methods, backend });
    const started = await this.player.replace(plan, options);
    if (started) this.begin({});
    return started;
  }

  link(): Link | undefined {
    const { link } = this.player;
    return link && { ...link, ...this.picture.look };
  }

  async share(): Promise<Link | undefined> {
    const link = await this.player.share();
    return link && { ...link, ...this.picture.look };
  }

  get isCloseUp(): boolean {
    return this.picture.magnifier.isOpen;
  }

  frame(): void {
    if (this.recorder.isOn) this.recorder.frame();
    else this.picture.paint();
    this.tools.frame();
    void this.player.tick();
    this.showTransport();
  }

  stay(): void {
    this.player.stay();
  }

  leave(): void {
    this.recorder.stop();
  }

  wants(run: Run): Wants {
    if (run === this.player.run) this.plots.choose(run);
    return { ...this.picture.wants(run), ...this.plots.wants };
  }

  opened(run: Run, isNew: boolean): void {
    this.root.dataset.lanes = String(run.lanes.length);
    this.picture.open(run);
    this.warnings.clear();
    this.showScene(run);
    if (isNew) this.plots.clear();
    this.plots.choose(run);
    this.measured(run);
    this.editor.follow();
    if (isNew) this.onStart?.(run.recipe);
  }

  measured(run: Run): void {
    showValues(find('#readout'), { ...numbersOf(run.lanes[0]), machine: run.backend.label });
    const { name, gpu, label } = run.backend;
    const where = `on the ${name.toUpperCase()}${gpu ? `: ${label}` : ''}`;
    setText(find('#runs-on'), `${counted(run.measurement.count, 'disc')} ${where}`);
    this.picture.measured(run);
    this.plots.add(run);
    this.warnings.show(run);
    this.showSettings();
  }

  edited(): void {
    this.showSettings();
    this.editor.follow();
  }

  private showSettings(): void {
    const { run, state, edits } = this.player;
    // A value that the visitor has just given must not jump back while it waits for its turn.
    if (run && state !== 'loading' && edits.isEmpty) this.showControls(run);
  }

  private begin(look: Picture['look']): void {
    this.picture.look = look;
    this.warnings.dismissed.clear();
  }
}
