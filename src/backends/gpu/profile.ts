import { badInput } from '../../core/errors.js';
import { bySubmit, encodeDispatches, type Dispatch } from './dispatch.js';
import type { Stepper } from './stepper.js';
import type { GpuWorld } from './world.js';

export interface StageTime {
  stage: string;
  /** In one step. */
  dispatches: number;
  msPerStep: number;
  /** The longest single dispatch. */
  longestMs: number;
}

/** Timestamp queries around every dispatch of one step after another. The slices after a stall are not in them. */
export class Profiler {
  /** By stage, the milliseconds of each dispatch. */
  private readonly times = new Map<string, number[]>();
  private steps = 0;

  /** A run that is loaded anew gets another world and stepper. */
  constructor(private readonly present: () => { world: GpuWorld; stepper: Stepper }) {
    if (!present().world.device.features.has('timestamp-query'))
      throw badInput('A profile needs a device with the feature "timestamp-query".');
  }

  /** Takes one step, with each dispatch in a pass of its own, unless the alarm rings. */
  async step(): Promise<void> {
    const { world, stepper } = this.present();
    await stepper.runPlanned(0, () => world.run([stepper.check]));
    if (stepper.isHeld) return;
    const dispatches = stepper.step;
    const querySet = world.device.createQuerySet({ type: 'timestamp', count: 2 * dispatches.length });
    const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
    const buffer = world.device.createBuffer({ size: 8 * querySet.count, usage });
    let written = 0;
    const timed = (encoder: GPUCommandEncoder, dispatch: Dispatch): void =>
      encodeDispatches(encoder, [dispatch], 1, {
        timestampWrites: { querySet, beginningOfPassWriteIndex: written++, endOfPassWriteIndex: written++ },
      });
    try {
      await stepper.runPlanned(1, () => {
        for (const piece of bySubmit(dispatches))
          world.submit((encoder) => piece.forEach((dispatch) => timed(encoder, dispatch)));
        world.submit((encoder) => encoder.resolveQuerySet(querySet, 0, querySet.count, buffer, 0));
      });
      const stamps = new BigInt64Array((await world.fetch([{ buffer }]))[0]);
      dispatches.forEach(({ name }, k) => {
        if (!this.times.has(name)) this.times.set(name, []);
        // Timestamps may run backwards.
        this.times.get(name)!.push(Math.max(0, Number(stamps[2 * k + 1] - stamps[2 * k]) / 1e6));
      });
      this.steps++;
    } finally {
      querySet.destroy();
      buffer.destroy();
    }
  }

  get stages(): StageTime[] {
    return [...this.times].map(([stage, times]) => ({
      stage,
      dispatches: times.length / this.steps,
      msPerStep: times.reduce((sum, ms) => sum + ms) / this.steps,
      longestMs: times.reduce((most, ms) => Math.max(most, ms)),
    }));
  }
}
