// Runs each row once, and keeps its result or the reason why it has none.
import { ACCURACY_COUNT, measureAccuracy } from './accuracy.js';
import { timeFrames } from './frames.js';
import { assertAffordable, timeOurs, withCpuSimulation } from './ours.js';
import { LeftOut } from './pace.js';
import { PEERS, openPeer } from './peers/index.js';
import { findRow, grouped } from './rows.js';
import { scenes } from './scenes/index.js';

export class Runner {
  runs = [];
  skipped = [];
  accuracy = null;
  #built = {};
  #peers = {};

  /** `gpu` has a `device`, or the `reason` why there is none. `onRow` is told of each row as it ends. */
  constructor(gpu, pace, onRow) {
    Object.assign(this, { gpu, pace, onRow });
  }

  ours(scene, size, method, backend) {
    const name = { scene, size, method, backend };
    return this.#row(name, async () => {
      if (backend === 'gpu' && !this.gpu.device) throw new LeftOut(this.gpu.reason);
      if (backend === 'gpu' && size > this.gpu.info.mostDiscs)
        throw new LeftOut(`the adapter's buffers hold at most ${grouped(this.gpu.info.mostDiscs)} discs`);
      const smaller = this.runs.findLast(
        (run) => run.size < size && findRow([run], { scene, method, backend }),
      );
      assertAffordable(name, smaller, this.pace);
      return timeOurs(await this.#source(scene, size), name, this.gpu, this.pace);
    });
  }

  peer(method, size) {
    const { backend, mostDiscs } = PEERS[method];
    return this.#row({ scene: 'gas', size, method, backend }, async () => {
      const peer = await (this.#peers[method] ??= openPeer(method, this.pace));
      if (size > mostDiscs) throw new LeftOut(`it is timed up to ${grouped(mostDiscs)} discs`);
      if (method === 'lammps' && !this.accuracy) {
        const start = await this.#start(ACCURACY_COUNT);
        this.accuracy = await measureAccuracy(
          await this.#source('gas', ACCURACY_COUNT),
          start,
          peer,
          this.pace,
        );
      }
      return { count: size, version: peer.version, ...peer.time(await this.#start(size), this.pace) };
    });
  }

  frames(size) {
    return this.#row({ scene: 'gas', size, method: 'gsd', backend: 'cpu' }, async () =>
      timeFrames(await this.#source('gas', size), this.pace.repeats),
    );
  }

  async #row(name, time) {
    if (findRow([...this.runs, ...this.skipped], name)) return;
    let row;
    try {
      this.runs.push((row = { ...name, ...(await time()) }));
    } catch (error) {
      this.skipped.push((row = { ...name, ...this.#excuse(error) }));
    }
    this.onRow(row);
  }

  #excuse(error) {
    if (error.name === 'TimeoutError')
      return { reason: `it was stopped after ${this.pace.patience} s`, failed: false };
    return { reason: error.message, failed: !(error instanceof LeftOut) };
  }

  /** A checkpoint, which opens far sooner than a large scene is built. Only the last is kept. */
  async #source(scene, size) {
    if (this.#built.scene !== scene || this.#built.size !== size) {
      const checkpoint = await withCpuSimulation(await scenes[scene](size), (simulation) =>
        simulation.save(),
      );
      this.#built = { scene, size, checkpoint };
    }
    return this.#built.checkpoint;
  }

  /** The very discs with which our own rows start. */
  async #start(size) {
    return withCpuSimulation(await this.#source('gas', size), async (simulation) => {
      const { box, dt } = simulation.settings;
      return {
        box,
        dt,
        discs: await simulation.read(),
        kineticEnergy: (await simulation.measure()).kineticEnergy,
      };
    });
  }
}
