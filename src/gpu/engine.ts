import type { Clock } from '../model/clock.js';
import type { Discs } from '../model/discs.js';
import {
  exactMethodFor,
  type Bins,
  type Engine,
  type EngineStart,
  type FieldSums,
  type Positions,
} from '../model/engine.js';
import type { StepParameters } from '../model/parameters.js';
import type { Totals } from '../model/tally.js';
import { assertNotLost, checked } from './faults.js';
import { findPairs } from './pairs.js';
import { countDistances, countSpeeds, sumFields, totals } from './reductions.js';
import { Rig, type RigOptions } from './rig.js';
import { Schedule } from './schedule.js';
import { shaders } from './shaders.js';
import { assertFits } from './sizes.js';
import { Stepper } from './stepper.js';
import { downloadAnchors, downloadDiscs, downloadLastHits, uploadDiscs } from './transfer.js';
import { assertEncoder, encodeDispatches, type Dispatch } from './workspace.js';

/** One dispatch counts them, with a workgroup for each. */
export const MOST_ENCODED_STEPS = 65_535;

/** Makes a rig and fills it. If the device refuses any of that, nothing is left allocated. */
async function openRig(
  device: GPUDevice,
  start: EngineStart,
  options: RigOptions,
  fill: (rig: Rig) => void,
): Promise<Rig> {
  let rig: Rig | undefined;
  try {
    await checked(device, () => fill((rig = new Rig(device, start, options))));
    return rig!;
  } catch (error) {
    rig?.destroy();
    throw error;
  }
}

/** The GPU back end. Nothing is read back within a step. */
export class GpuEngine implements Engine {
  /** Counts the steps in a caller's encoders. Once there is one, the host cannot know where the GPU stands. */
  private ask?: Dispatch;
  private asked = 0;
  private configuredAt: number;
  /** The device's verdict on the last `configure`. */
  private configured: Promise<void> = Promise.resolve();

  private constructor(
    readonly rig: Rig,
    readonly stepper: Stepper,
    private start: EngineStart,
    private readonly options: RigOptions,
  ) {
    this.configuredAt = start.clock.step;
  }

  static async open(device: GPUDevice, start: EngineStart, options: RigOptions = {}): Promise<GpuEngine> {
    assertFits(start.discs.count, device.limits);
    let stepper!: Stepper;
    const rig = await openRig(device, start, options, (rig) => {
      uploadDiscs(rig, start.discs);
      stepper = new Stepper(rig, structuredClone(start.clock), start.setup.seed, options.waves);
      stepper.configure(start.params);
      // With no tick planned this does nothing, but drivers that compile on first use do so now.
      rig.run(stepper.step);
    });
    await stepper.runPlanned(0).catch((error: unknown) => {
      rig.destroy();
      throw error;
    });
    return new GpuEngine(rig, stepper, start, options);
  }

  get clock(): Clock {
    return this.stepper.clock;
  }

  get deepestChain(): number {
    return this.stepper.deepestChain;
  }

  configure(params: StepParameters): void {
    this.start = { ...this.start, params };
    this.configuredAt = this.clock.step;
    this.configured = checked(this.rig.device, () => this.stepper.configure(params));
    this.configured.catch(() => {}); // runTo reports it
  }

  async runTo(step: number): Promise<void> {
    await this.configured;
    if (this.ask) await this.stepper.runPlanned(0);
    await this.stepper.runTo(step);
  }

  /** Adds steps to a caller's encoder. Unless `live`, they are only noted, and left to the next `runTo`. */
  encode(encoder: GPUCommandEncoder, steps: number, live: boolean): void {
    assertNotLost(this.rig.device);
    assertEncoder(encoder);
    if (steps === 0) return;
    this.ask ??= this.rig.stage(shaders.ask, [1, 1]);
    encodeDispatches(encoder, [{ ...this.ask, workgroups: [steps, 1] }]);
    if (live) this.stepper.encode(encoder, steps);
  }

  /** How many steps the encoders submitted by now have asked for. Calls may overlap. */
  async stepsAsked(): Promise<number> {
    if (!this.ask) return 0;
    const [asked] = new Uint32Array((await this.rig.fetch(['asked']))[0]);
    const more = (asked - this.asked) | 0; // the GPU counts in 32 bits
    const total = this.asked + more;
    this.asked = Math.max(this.asked, total);
    return total;
  }

  read(): Promise<Discs> {
    return downloadDiscs(this.rig, this.start.discs);
  }

  lastHits(): Promise<Uint32Array> {
    return downloadLastHits(this.rig);
  }

  async anchors(): Promise<Positions | undefined> {
    const built = this.start.method === 'neighbors' && this.clock.step > this.configuredAt;
    return built ? downloadAnchors(this.rig) : undefined;
  }

  totals(): Promise<{ run: Totals; state: Totals }> {
    return totals(this.rig);
  }

  pairs(): Promise<Float64Array> {
    return this.onCopy({ ...this.start, method: exactMethodFor(this.start.method) }, this.options, findPairs);
  }

  countSpeeds(bins: Bins): Promise<number[]> {
    return countSpeeds(this.rig, bins);
  }

  countDistances(bins: Bins): Promise<number[]> {
    const options = { capacity: 0, margin: bins.count * bins.width };
    return this.onCopy({ ...this.start, method: 'grid' }, options, (copy) => countDistances(copy, bins));
  }

  sumFields(x: Bins, y: Bins): Promise<FieldSums> {
    return sumFields(this.rig, x, y);
  }

  destroy(): void {
    this.rig.destroy();
  }

  /** Searches a copy of the discs, so that asking changes neither the slots nor the counters of the run. */
  private async onCopy<T>(
    start: EngineStart,
    options: RigOptions,
    use: (copy: Rig) => Promise<T>,
  ): Promise<T> {
    const { clock } = this;
    const copy = await openRig(this.rig.device, { ...start, clock }, options, (copy) => {
      const bodies = this.rig.buffer('bodies');
      copy.submit((encoder) => encoder.copyBufferToBuffer(bodies, 0, copy.buffer('bodies'), 0, bodies.size));
      copy.configure({ ...start.params, obstacles: undefined }, clock.step);
      new Schedule(copy, clock, start.params, start.setup.seed).planTo(clock.step + 1);
    });
    return use(copy).finally(() => copy.destroy());
  }
}
