// Play: one scene to watch, steer, build in and measure.
import type { PresetName } from '../../index.js';
import { Recorder } from '../files/video.js';
import { withOptions } from '../link/acts.js';
import type { Link } from '../link/link.js';
import type { Plan, Recipe } from '../link/recipe.js';
import { Plots } from '../plots/plots.js';
import type { Wants } from '../run/driver.js';
import { BROWSER } from '../run/host.js';
import type { Audience } from '../run/playback.js';
import { Player, type Start } from '../run/player.js';
import type { Session } from '../run/session.js';
import { connectTransport } from '../stage/transport.js';
import { Toolbox } from '../tools/toolbox.js';
import { find, showValues } from '../ui/dom.js';
import type { Keeper, Resumption, View } from '../view.js';
import { connectControls } from './controls.js';
import { SceneEditor } from './editor.js';
import { Picture } from './picture.js';
import { numbersOf } from './readout.js';
import { EMPTY_BOX, connectScenes, sized, starting } from './scenes.js';
import { Warnings } from './warnings.js';

const OPENING: PresetName = 'cooling';

export class PlayView implements View, Audience {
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
  private readonly showControls: (session: Session) => void;
  private readonly showScene: (session: Session) => void;

  constructor(keeper: Keeper) {
    const player = (this.player = new Player(this, keeper, BROWSER));
    this.tools = new Toolbox(this.root, player);
    this.picture = new Picture(this.tools, () => {
      player.refresh();
      keeper.changed();
    });
    this.recorder = new Recorder(this.picture);
    this.warnings = new Warnings(find('#warnings'), player);
    this.editor = new SceneEditor(player);
    this.showTransport = connectTransport(this.root, player, this.picture.camera, this.picture.viewports[0]);
    this.showControls = connectControls(find('#pane'), player);
    find('#empty-box').onclick = async () => {
      const recipe = { options: {}, scene: EMPTY_BOX };
      if (await this.change((plan) => starting(plan, recipe), { link: {} })) this.tools.take('wall');
    };
    this.showScene = connectScenes(
      (name) => void this.change((plan) => sized(plan, name), { link: {} }),
      (count) => void player.restart((recipe) => ({ recipe: withOptions(recipe, { count }) })),
    );
  }

  async open(link: Link, resumption?: Resumption): Promise<boolean> {
    const { recipe, acts = [], methods = ['grid'], backend, color, overlay } = link;
    const plan: Plan = { recipe, acts, methods, backend };
    const isWhole = recipe.preset || recipe.scene || recipe.checkpoint;
    const started = await this.player.start(isWhole ? plan : () => sized(plan, OPENING), {
      link,
      resumption,
    });
    if (started) this.begin({ color, overlay });
    return started;
  }

  /** Starts another scene, with the methods and the back end that are in use unless `make` says otherwise. */
  async change(make: (plan: Plan) => Plan | Promise<Plan>, start?: Start): Promise<boolean> {
    const { methods = ['grid' as const], backend } = this.player.plan ?? {};
    const started = await this.player.replace(
      async () => make({ recipe: { options: {} }, acts: [], methods, backend }),
      start,
    );
    if (started) this.begin({});
    return started;
  }

  link(): Link | undefined {
    const { link } = this.player;
    return link && { ...link, ...this.picture.look };
  }

  async share(): Promise<Link | undefined> {
    const mark = await this.player.mark();
    return mark && { ...mark, ...this.picture.look };
  }

  frame(): void {
    if (this.recorder.isOn) this.recorder.frame();
    else this.picture.paint();
    this.tools.frame();
    void this.player.tick();
    this.showTransport();
  }

  leave(): void {
    this.recorder.stop();
  }

  wants(session: Session): Wants {
    if (session === this.player.session) this.plots.choose(session);
    return { ...this.picture.wants(session), ...this.plots.wants(session) };
  }

  opened(session: Session, isNew: boolean): void {
    this.root.dataset.lanes = String(session.lanes.length);
    this.picture.open(session);
    this.warnings.clear();
    this.showScene(session);
    if (isNew) this.plots.clear();
    this.plots.choose(session);
    this.measured(session);
    if (!isNew) return;
    this.editor.follow();
    this.onStart?.(session.recipe);
  }

  measured(session: Session): void {
    showValues(find('#readout'), { ...numbersOf(session.lanes[0]), machine: session.machine.name });
    this.picture.measured(session);
    this.plots.add(session);
    this.warnings.show(session);
    this.edited();
  }

  edited(): void {
    const { session, state, wishes } = this.player;
    // A value that the visitor has just given must not jump back while it waits for its turn.
    if (session && state !== 'loading' && !wishes.first) this.showControls(session);
  }

  private begin(look: Picture['look']): void {
    this.picture.look = look;
    this.warnings.forget();
  }
}
