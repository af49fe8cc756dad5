import { badInput } from '../../core/errors.js';
import { bySubmit, encodeDispatches, type Dispatch } from './dispatch.js';
import type { Stepper } from './stepper.js';
import type { Workspace } from './workspace.js';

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

  constructor(
    private readonly workspace: Workspace,
    private readonly stepThrough: Stepper['stepThrough'],
  ) {
    if (!workspace.device.features.has('timestamp-query'))
      throw badInput('A profile needs a device with the feature "timestamp-query".');
  }

  /** Takes one step, with each dispatch in a pass of its own, unless the alarm rings. */
  async step(): Promise<void> {
    const { workspace } = this;
    let querySet: GPUQuerySet | undefined;
    let buffer: GPUBuffer | undefined;
    let written = 0;
    const timed = (encoder: GPUCommandEncoder, dispatch: Dispatch): void =>
      encodeDispatches(encoder, [dispatch], 1, {
        timestampWrites: {
          querySet: querySet!,
          beginningOfPassWriteIndex: written++,
          endOfPassWriteIndex: written++,
        },
      });
    try {
      const dispatches = await this.stepThrough((dispatches) => {
        const count = 2 * dispatches.length;
        const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
        querySet = workspace.device.createQuerySet({ type: 'timestamp', count });
        buffer = workspace.device.createBuffer({ size: 8 * count, usage });
        for (const piece of bySubmit(dispatches))
          workspace.submit((encoder) => piece.forEach((dispatch) => timed(encoder, dispatch)));
        workspace.submit((encoder) => encoder.resolveQuerySet(querySet!, 0, count, buffer!, 0));
      });
      if (!dispatches) return;
      const stamps = new BigInt64Array((await workspace.fetch([{ buffer: buffer! }]))[0]);
      dispatches.forEach(({ name }, k) => {
        if (!this.times.has(name)) this.times.set(name, []);
        // Timestamps may run backwards.
        this.times.get(name)!.push(Math.max(0, Number(stamps[2 * k + 1] - stamps[2 * k]) / 1e6));
      });
      this.steps++;
    } finally {
      querySet?.destroy();
      buffer?.destroy();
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
