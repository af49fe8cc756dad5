// The page's player, history and storage in a made-up browser, with real runs and no DOM.
import { afterEach, beforeEach, vi } from 'vitest';
import { RunHistory } from '../../src/demo/history/history.js';
import { RunStorage } from '../../src/demo/history/storage.js';
import { Player } from '../../src/demo/run/player.js';
import { Run } from '../../src/demo/run/run.js';
import { calls } from '../../src/demo/run/worker/calls.js';

const BACKEND = { name: 'cpu', isReference: true, most: 1e5, holder: 'it', startWorker: () => calls };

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
  held = Promise.resolve();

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

  get run() {
    return this.player.run;
  }

  async load(isReload = false) {
    const { entries } = this;
    const write = (ahead) => (state, _, hash) => {
      if (runHistory !== this.runHistory) return; // that page is gone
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
      open(arrival) {
        const { recipe, acts = [], methods = ['grid'] } = arrival.link;
        return player.start({ recipe, acts, methods }, arrival);
      },
      stay: () => player.stay(),
      link: () => player.link,
    };
    const runHistory = new RunHistory({
      history,
      location: Object.defineProperty({}, 'hash', now('hash')),
      storage: new RunStorage(() => notesIn(this.notes), databaseIn(this.stored)),
      view: () => view,
      show() {},
      complain: ({ message }) => void this.notices.push(['error', message]),
      atRisk: () => this.notices.push(['link', 'at risk']),
    });
    const player = new Player({ reportEvery: 0, opened() {}, measured() {} }, runHistory.hooks('play'), {
      openRun: (request) => this.held.then(() => Run.open(request, BACKEND)),
      notify: (...notice) => this.notices.push(notice),
      dismiss() {},
      prefersReducedMotion: () => true,
    });
    Object.assign(this, { runHistory, player });
    await runHistory.start(isReload);
    await this.settle();
  }

  /** Does it on a slow machine, where no run opens before `act` is over. */
  async inAHurry(act) {
    let release;
    this.held = new Promise((resolve) => (release = resolve));
    await act(() => new Promise((later) => setImmediate(later)));
    release();
    await this.settle();
  }

  reload() {
    this.runHistory.note();
    return this.load(true);
  }

  /** Back for -1, and Forward for 1. */
  async go(delta) {
    this.at += delta;
    await this.runHistory.follow();
    await this.settle();
  }

  /** Until a replay is over, and all that was asked for is done. */
  async settle() {
    const { player } = this;
    do {
      await player.tick();
      if (player.state === 'loading') await new Promise((later) => setImmediate(later));
    } while (
      player.state === 'loading' ||
      (player.state !== 'stopped' && (player.goal || !player.edits.isEmpty))
    );
  }

  async step(steps) {
    await this.settle();
    for (let k = 0; k < steps; k++) this.player.stepOnce();
    await this.settle();
  }

  /** For so much simulated time, whatever the steps are. */
  async advance(time) {
    const end = this.run.settings.time + time;
    while (this.run.settings.time < end)
      await this.step(Math.min(500, Math.ceil((end - this.run.settings.time) / this.run.settings.dt)));
  }

  /** Presses a tool. Gives the functions that drag it, with some steps after each move, and that let go. */
  press(kind, at, { paused = false, shift = false } = {}) {
    const [act, { edits }, { width }] = [{}, this.player, this.run.settings.box];
    const lens = { size: [600, 600], center: [0, 0], scale: 600 / width };
    const work = kind.begin({ run: this.run, edits, act, at, lens, shift, isPaused: () => paused });
    const drag = async (to, steps = 0) => {
      work?.move?.(to, shift);
      vi.advanceTimersByTime(60);
      work?.frame?.();
      await this.step(steps);
    };
    const release = () => {
      work?.end?.();
      edits.letGo();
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
    const { step, hash } = await this.player.share();
    const { gravity, restitution, obstacles, emitters, sinks, seed } = this.run.settings;
    return { step, hash, gravity, restitution, obstacles, emitters, sinks, seed };
  }
}
