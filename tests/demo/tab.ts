// The page's player, trail and shelf in a made-up browser, with real runs and no DOM.
import { afterEach, beforeEach, vi } from 'vitest';
import { Driver } from '../../src/demo/run/driver.js';
import { Player } from '../../src/demo/run/player.js';
import { Session } from '../../src/demo/run/session.js';
import { tasks } from '../../src/demo/run/tasks.js';
import { Shelf } from '../../src/demo/trail/shelf.js';
import { Trail } from '../../src/demo/trail/trail.js';
import { createSimulation } from '../../src/index.js';

const drive = async (checkpoint, census, method) =>
  new Driver(await createSimulation(checkpoint, { backend: 'reference', method }), census);
const MACHINE = { backend: 'cpu', most: 1e5, holder: 'it', startWorker: () => ({ ...tasks, drive }) };

const notesIn = (map) => ({
  getItem: (key) => map.get(key) ?? null,
  setItem: (key, text) => map.set(key, text),
  removeItem: (key) => map.delete(key),
  key: (k) => [...map.keys()][k],
  get length() {
    return map.size;
  },
});

const databaseIn = (map) => ({
  get: async (key) => structuredClone(map.get(key)),
  set: async (key, value) => void map.set(key, structuredClone(value)),
  keys: async () => [...map.keys()],
  delMany: async (keys) => keys.forEach((key) => map.delete(key)),
});

/** Time passes only when a test says so. */
export function useStillClock() {
  beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
  afterEach(() => void vi.useRealTimers());
}

export class Tab {
  notes = new Map();
  notices = [];
  at = 0;

  /** Tabs of one browser share `stored`. */
  constructor(
    hash,
    public stored = new Map(),
  ) {
    this.entries = [{ hash, state: null }];
  }

  static async open(hash, stored?) {
    const tab = new Tab(hash, stored);
    await tab.load();
    return tab;
  }

  get address() {
    return this.entries[this.at].hash;
  }

  get session() {
    return this.player.session;
  }

  async load(isReload = false) {
    const { entries } = this;
    const write = (ahead) => (state, _, hash) => {
      if (trail !== this.trail) return; // that page is gone
      const entry = { state, hash: hash ?? this.address };
      entries.splice((this.at += ahead), ahead ? Infinity : 1, entry);
    };
    const now = (key) => ({ get: () => entries[this.at][key] });
    const history = Object.defineProperty(
      { pushState: write(1), replaceState: write(0) },
      'state',
      now('state'),
    );
    const view = {
      open: ({ recipe, acts = [], methods = ['grid'], ...link }, resumption) =>
        player.start({ recipe, acts, methods }, { link, resumption }),
      link: () => player.link,
    };
    const trail = new Trail({
      history,
      location: Object.defineProperty({}, 'hash', now('hash')),
      shelf: new Shelf(() => notesIn(this.notes), databaseIn(this.stored)),
      view: () => view,
      show() {},
      complain: ({ message }) => void this.notices.push(['error', message]),
      atRisk: () => this.notices.push(['link', 'at risk']),
    });
    const player = new Player(
      { reportEvery: 0, wants: () => ({}), opened() {}, measured() {} },
      trail.keeper('play'),
      {
        open: (plan, life, from) => Session.open(plan, MACHINE, life, from),
        notify: (...notice) => this.notices.push(notice),
        dismiss() {},
        prefersRest: () => true,
      },
    );
    Object.assign(this, { trail, player });
    await trail.start(isReload);
    await this.settle();
  }

  reload() {
    this.trail.note();
    return this.load(true);
  }

  /** Back for -1, and Forward for 1. */
  async go(delta) {
    this.at += delta;
    await this.trail.follow();
    await this.settle();
  }

  /** Until a replay is over, and all that was asked for is done. */
  async settle() {
    do await this.player.tick();
    while (this.player.goal || this.player.wishes.first);
  }

  async run(steps) {
    await this.settle();
    for (let k = 0; k < steps; k++) this.player.stepOnce();
    await this.settle();
  }

  /** Presses a tool. Gives the functions that drag it, with some steps after each move, and that let go. */
  press(kind, at, { paused = false, shift = false } = {}) {
    const [act, { wishes }, { width }] = [{}, this.player, this.session.settings.box];
    const lens = { size: [600, 600], center: [0, 0], scale: 600 / width };
    const work = kind.begin({ session: this.session, wishes, act, at, lens, shift, isPaused: () => paused });
    const drag = async (to, steps = 0) => {
      work?.move?.(to, shift);
      vi.advanceTimersByTime(60);
      work?.frame?.();
      await this.run(steps);
    };
    const release = () => {
      work?.end?.();
      wishes.letGo(act);
      return this.settle();
    };
    return { drag, release };
  }

  /** A whole stroke, while it is paused. */
  async stroke(kind, at, ...path) {
    const { drag, release } = this.press(kind, at, { paused: true });
    for (const to of path) await drag(to);
    await release();
  }

  /** All that a visitor would miss if it were lost. */
  async state() {
    const { step, hash } = await this.player.mark();
    const { gravity, restitution, obstacles, emitters, sinks, seed } = this.session.settings;
    return { step, hash, gravity, restitution, obstacles, emitters, sinks, seed };
  }
}
