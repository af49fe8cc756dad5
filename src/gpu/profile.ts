import { badInput } from '../model/errors.js';
import type { Rig } from './rig.js';
import type { Stepper } from './stepper.js';
import { bySubmit, encodeDispatches, type Dispatch } from './workspace.js';

export interface StageTime {
  stage: string;
  /** In one step. */
  dispatches: number;
  msPerStep: number;
  /** The longest single dispatch. */
  longestMs: number;
}

/** Runs one step with each dispatch in a pass of its own, and returns how long each took. */
async function timeStep(rig: Rig, stepper: Stepper): Promise<[string, number][]> {
  const { device } = rig;
  const dispatches = stepper.step;
  const querySet = device.createQuerySet({ type: 'timestamp', count: 2 * dispatches.length });
  const resolved = device.createBuffer({
    size: 8 * querySet.count,
    usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
  });
  try {
    let written = 0;
    const timed = (encoder: GPUCommandEncoder, dispatch: Dispatch): void =>
      encodeDispatches(encoder, [dispatch], 1, {
        timestampWrites: { querySet, beginningOfPassWriteIndex: written++, endOfPassWriteIndex: written++ },
      });
    await stepper.runPlanned(1, () => {
      for (const piece of bySubmit(dispatches))
        rig.submit((encoder) => piece.forEach((dispatch) => timed(encoder, dispatch)));
      rig.submit((encoder) => {
        encoder.resolveQuerySet(querySet, 0, querySet.count, resolved, 0);
        encoder.copyBufferToBuffer(resolved, 0, rig.allocate('timestamps', resolved.size), 0, resolved.size);
      });
    });
    const stamps = new BigInt64Array((await rig.fetch(['timestamps']))[0]);
    // Timestamps may run backwards.
    return dispatches.map(({ name }, k) => [
      name,
      Math.max(0, Number(stamps[2 * k + 1] - stamps[2 * k]) / 1e6),
    ]);
  } finally {
    querySet.destroy();
    resolved.destroy();
  }
}

/** Timestamp queries around every dispatch of one step after another. The slices after a stall are not in them. */
export class Profiler {
  private readonly spans: [string, number][] = [];
  private steps = 0;

  constructor(
    private readonly rig: Rig,
    private readonly stepper: Stepper,
  ) {
    if (!rig.device.features.has('timestamp-query'))
      throw badInput('A profile needs a device with the feature "timestamp-query".');
  }

  async step(): Promise<void> {
    this.spans.push(...(await timeStep(this.rig, this.stepper)));
    this.steps++;
  }

  get stages(): StageTime[] {
    return [...new Set(this.spans.map(([name]) => name))].map((stage) => {
      const times = this.spans.filter(([name]) => name === stage).map(([, ms]) => ms);
      return {
        stage,
        dispatches: times.length / this.steps,
        msPerStep: times.reduce((sum, ms) => sum + ms) / this.steps,
        longestMs: times.reduce((most, ms) => Math.max(most, ms)),
      };
    });
  }
}
