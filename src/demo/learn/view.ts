// Learn: the four methods on one small scene and one clock.
import { METHODS, type Vector } from '../../index.js';
import type { Link } from '../link/link.js';
import type { Recipe } from '../link/recipe.js';
import { numbersOf } from '../play/readout.js';
import { CPU } from '../run/backend.js';
import { BROWSER, Player, type Display } from '../run/player.js';
import { Run, type Lane, type RunRequest } from '../run/run.js';
import { Camera } from '../stage/camera.js';
import { connectTransport } from '../stage/transport.js';
import { choice, find, showValues } from '../ui/dom.js';
import { grouped } from '../ui/format.js';
import { complain, notify } from '../ui/notices.js';
import type { HistoryHooks, Arrival, View } from '../view.js';
import { Card } from './card.js';
import { drawWork } from './work.js';

const USUAL_COUNT = 600;
/** Every step reads all discs back. */
const MOST_DISCS = 2000;
const AREA_A_DISC = 3.6;
/** The diameters across a picture at the start: few enough to make out one disc's surroundings. */
const IN_SIGHT = 15;
/** Numbers that changed in every frame could not be read. */
const NUMBERS_MS = 150;

/** The fast back end checks so few discs so quickly that the rest of a step would hide the methods' times. */
const openRun = (request: RunRequest): Promise<Run> => Run.open(request, { ...CPU, isReference: true });

function recipeFor(count: number, seed: number): Recipe {
  const side = Math.ceil(Math.sqrt(AREA_A_DISC * count)) + 1;
  const scene = {
    box: { width: side, height: side },
    dt: 0.008,
    fill: [{ count }],
    neighbors: { skin: 1.5 },
    stochastic: { coefficient: 7.5, cellSize: 4.25 },
  };
  return { options: { seed }, scene };
}

export class LearnView implements View, Display {
  readonly reportEvery = 0;
  private readonly root = find('#learn');
  private readonly player: Player;
  /** The exact methods share one. The stochastic method's disc goes its own way, and has its own. */
  private readonly cameras = [new Camera(), new Camera()];
  private zoom = 1;
  private readonly cards = METHODS.map(
    (method) =>
      new Card(
        find(`[data-method=${method}]`, this.root),
        this.cameras[Number(method === 'stochastic')],
        (at) => this.pick(method, at),
      ),
  );
  private readonly showTransport: () => void;
  private readonly markCount: (count: string) => void;
  private picked = 0;
  private shownAt = 0;
  /** The run's version when the cards' work was last fetched. */
  private settled = 0;

  /** The disc that a link names, until its run has opened. */
  private linked?: number;

  constructor(private readonly hooks: HistoryHooks) {
    // Its totals count from step 0, so it keeps no snapshots.
    this.player = new Player(this, { ...hooks, snapped: () => {} }, { ...BROWSER, openRun });
    this.player.stepsAFrame = 1;
    this.showTransport = connectTransport(this.root, this.player, this.cameras[0], this.cards[0].viewport);
    this.markCount = choice(find('#learn-counts'), (count) => {
      if (Number(count) === this.player.run?.initial.count && !this.player.isStarting) return;
      void this.player.restart(({ options }) => ({ recipe: recipeFor(Number(count), options.seed!) }));
    });
  }

  async open(arrival: Arrival): Promise<boolean> {
    const { link } = arrival;
    const { preset, scene, options } = link.recipe;
    const { count = USUAL_COUNT, seed = 1, ...others } = options;
    const unused = Object.entries({ preset, scene, ...others }).find(([, value]) => value !== undefined);
    if (unused)
      notify('link', `Learn has its own scene, so the link's ${unused[0]} is not used: Play takes it.`);
    this.linked = link.disc;
    if (link.disc !== undefined && link.disc >= count) {
      notify('link', `The link's disc must be below ${grouped(count)}, the number of discs.`);
      this.linked = undefined;
    }
    const plan = { recipe: recipeFor(count, seed), acts: [], methods: [...METHODS], backend: 'cpu' as const };
    if (count <= MOST_DISCS) return this.player.start(plan, arrival);
    complain(`Learn takes at most ${grouped(MOST_DISCS)} discs, not ${grouped(count)}: Play takes more.`);
    return false;
  }

  link(link = this.player.link): Link | undefined {
    const { run } = this.player;
    if (!run || !link) return undefined;
    const { rules, step, hash, paused } = link;
    const options = { count: run.initial.count, seed: run.settings.seed };
    return { view: 'learn', recipe: { options }, disc: this.picked, rules, step, hash, paused };
  }

  async share(): Promise<Link | undefined> {
    return this.link(await this.player.share());
  }

  stay(): void {
    this.player.stay();
  }

  frame(): void {
    this.zoomAlike(this.cameras.find(({ zoom }) => zoom !== this.zoom)?.zoom);
    // Only between turns are the discs and the marks over them of the same step.
    if (this.settled === this.player.run?.version) {
      for (const { viewport, work } of this.cards)
        viewport.paint('speed', work && ((pen) => drawWork(pen, work)));
    }
    void this.player.tick();
    this.showTransport();
  }

  opened(run: Run): void {
    for (const camera of this.cameras) camera.frame(run.settings);
    this.zoomAlike(Math.max(1, run.settings.box.width / IN_SIGHT));
    this.cards.forEach((card, k) => {
      card.clear();
      card.viewport.show(run, run.lanes[k]);
    });
    this.settled = 0;
    this.markCount(String(run.initial.count));
    const { width, height } = run.settings.box;
    this.picked = this.linked ?? this.nearest('brute', [width / 2, height / 2]);
    this.linked = undefined;
  }

  async measured(run: Run): Promise<void> {
    await Promise.all(this.cards.map((card, k) => card.follow(run.lanes[k], this.picked)));
    this.settled = run.version;
    if (!this.player.isPaused && !this.player.goal && performance.now() - this.shownAt < NUMBERS_MS) return;
    this.shownAt = performance.now();
    this.cards.forEach((card, k) => card.show(run.lanes[k], run));
    showValues(find('header', this.root), { ...numbersOf(run.lanes[0]), picked: String(this.picked) });
  }

  private zoomAlike(zoom: number | undefined): void {
    if (zoom === undefined) return;
    this.zoom = zoom;
    for (const camera of this.cameras) camera.zoomTo(zoom);
  }

  private nearest(method: Lane['method'], [atX, atY]: Vector): number {
    const frame = this.player.run!.lanes[METHODS.indexOf(method)].frame!;
    const distances = frame.x.map((x, id) => Math.hypot(x - atX, frame.y[id] - atY));
    return distances.indexOf(Math.min(...distances));
  }

  private pick(method: Lane['method'], at: Vector): void {
    if (!this.player.run) return;
    this.picked = this.nearest(method, at);
    this.player.refresh();
    this.hooks.changed();
  }
}
