// Runs shaders/yardstick/, the plain step in floats that ours is timed against. A slow one would flatter ours.
import collide from '../../../shaders/yardstick/collide.wgsl';
import count from '../../../shaders/yardstick/count.wgsl';
import buffers from '../../../shaders/yardstick/gas.wgsl';
import scan from '../../../shaders/yardstick/scan.wgsl';
import scatter from '../../../shaders/yardstick/scatter.wgsl';
import { covering, type Dispatch } from './dispatch.js';
import { checked } from './faults.js';
import { Workspace, type Handle } from './workspace.js';

/** About the cells that one workgroup scans. */
const BAND = 4096;
const STEPS_A_SUBMIT = 32;

/** `discs` has x, y, vx and vy of each, in diameters and steps. The square holds at least three cells across. */
export interface PlainGas {
  side: number;
  discs: Float32Array<ArrayBuffer>;
}

export class Yardstick extends Workspace {
  private discs!: Handle;
  /** Of one step. */
  dispatches: Dispatch[] = [];

  async load({ side, discs }: PlainGas, cellSize: number): Promise<void> {
    const [length, across] = [discs.length / 4, Math.floor(side / cellSize)];
    const [cells, band] = [across * (across + 1), Math.ceil(BAND / across) * (across + 1)];
    await checked(this.device, () => {
      const byDisc = { discs: length, sorted: length, orders: length };
      const bind = this.declare(buffers, { ...byDisc, counts: cells, starts: cells, gas: 1, placed: 1 });
      bind.gas.set({ count: length, across, band, side });
      this.discs = bind.discs.write(discs.buffer);
      this.dispatches = [count, scan, scatter, collide].map((shader) =>
        this.stage(shader, shader === scan ? [Math.ceil(cells / band), 1] : covering(shader, length), {
          bind,
        }),
      );
    });
  }

  /** Resolves to the first `read` discs, once the steps are done. */
  async step(steps: number, read = 1): Promise<Float32Array> {
    const [bytes] = await this.fetch([{ buffer: this.discs.buffer, size: 16 * read }], () => {
      for (let left = steps; left > 0; left -= STEPS_A_SUBMIT)
        this.run(this.dispatches, Math.min(left, STEPS_A_SUBMIT));
    });
    return new Float32Array(bytes);
  }
}
