import type { Clock } from '../model/clock.js';
import { COLUMNS, type ColumnName } from '../model/columns.js';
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
import { encodeDispatches, type Dispatch } from './dispatch.js';
import { assertNotLost, checked } from './faults.js';
import { GPU_METHODS } from './methods.js';
import { findPairs } from './pairs.js';
import type { Variant } from './pipelines.js';
import { Profiler } from './profile.js';
import { countDistances, countSpeeds, sumFields, totals } from './reductions.js';
import { Schedule, TICKS } from './schedule.js';
import { shaders } from './shaders.js';
import { assertFits } from './sizes.js';
import { Stepper } from './stepper.js';
import { downloadAnchors, downloadDiscs, downloadLastHits, uploadDiscs, wordOf } from './transfer.js';
import { GpuWorld, type WorldOptions } from './world.js';

/** One column, or the two of a vector, for a caller's buffer. A value becomes `origin` plus `unit` times itself. */
export interface ColumnExport {
  columns: readonly ColumnName[];
  origin: readonly number[];
  unit: number;
  target: GPUBufferBinding;
  /** In words, as is the stride. */
  offset: number;
  stride: number;
}

/** Makes a world and fills it. If the device refuses any of that, nothing is left allocated. */
async function openWorld<T>(
  device: GPUDevice,
  start: EngineStart,
  options: WorldOptions,
  fill: (world: GpuWorld) => T,
): Promise<T> {
  let world: GpuWorld | undefined;
  try {
    return await checked(device, () =>
      fill((world = new GpuWorld(device, GPU_METHODS[start.method], start, options))),
    );
  } catch (error) {
    world?.destroy();
    throw error;
  }
}

/** The GPU back end. Nothing is read back within a step. */
export class GpuEngine implements Engine {
  readonly backend = 'gpu';
  readonly threads = null;
  readonly device: GPUDevice;
  /** The step of the next event, beyond which a caller's encoder must not run. */
  horizon = Infinity;
  private readonly stepper: Stepper;
  /** Counts the steps in a caller's encoders. Once there is one, the host cannot know where the GPU stands. */
  private ask?: Dispatch;
  private asked = 0;
  private configuredAt: number;
  /** The device's verdict on the last `configure`. */
  private configured: Promise<void> = Promise.resolve();

  private constructor(
    /** Open to the renderer, which draws from its buffers. */
    readonly world: GpuWorld,
    private start: EngineStart,
    private readonly options: WorldOptions,
  ) {
    this.device = world.device;
    this.configuredAt = start.clock.step;
    uploadDiscs(world, start.discs, start.params.rules);
    this.stepper = new Stepper(world, structuredClone(start.clock), start.setup.seed, options.waves);
    this.stepper.configure(start.params);
  }

  static async open(device: GPUDevice, start: EngineStart, options: WorldOptions = {}): Promise<GpuEngine> {
    assertFits(start.discs.count, device.limits);
    const engine = await openWorld(device, start, options, (world) => new GpuEngine(world, start, options));
    try {
      const step = await checked(device, () => engine.stepper.step);
      await Promise.all(step.map(({ pipeline }) => pipeline.compile()));
      // With no tick planned this does nothing, but drivers that compile on first use do so now.
      await engine.stepper.runPlanned(0, () => engine.world.run(step));
      return engine;
    } catch (error) {
      engine.destroy();
      throw error;
    }
  }

  get clock(): Clock {
    return this.stepper.clock;
  }

  get mostWaves(): number {
    return this.stepper.mostWaves;
  }

  get bytes(): number {
    return this.world.bytes;
  }

  get variant(): Variant {
    return this.world.variant;
  }

  configure(params: StepParameters): void {
    this.start = { ...this.start, params };
    this.configuredAt = this.clock.step;
    this.configured = checked(this.device, () => this.stepper.configure(params));
    this.configured.catch(() => {}); // runTo reports it
  }

  async runTo(step: number): Promise<void> {
    await this.configured;
    if (this.ask) await this.stepper.runPlanned(0);
    await this.stepper.runTo(step);
  }

  /** Adds steps to a caller's encoder. Unless `live`, they are only noted, and left to the next `runTo`. */
  encode(encoder: GPUCommandEncoder, steps: number, live: boolean): void {
    assertNotLost(this.device);
    if (steps === 0) return;
    this.ask ??= this.world.stage(shaders.ask, [1, 1]);
    encodeDispatches(encoder, [{ ...this.ask, workgroups: [steps, 1] }]);
    if (!live) return;
    this.stepper.schedule.planTo(this.horizon);
    encodeDispatches(encoder, this.stepper.step, Math.min(steps, TICKS));
  }

  encodeExport(encoder: GPUCommandEncoder, exports: ColumnExport[]): void {
    const dispatches = exports.map(({ columns, target, ...rest }) => {
      const [word, is_label] = [wordOf(this.start.discs, columns[0]), COLUMNS[columns[0]].unit === 'label'];
      const format = { ...rest, word, is_label, columns: columns.length };
      return this.world.overDiscs(shaders.exportDiscs, { bind: { exported: target }, uniforms: { format } });
    });
    encodeDispatches(encoder, dispatches);
  }

  profiler(): Profiler {
    return new Profiler(this.world, this.stepper);
  }

  /** How many steps the encoders submitted by now have asked for. Calls may overlap. */
  async stepsAsked(): Promise<number> {
    if (!this.ask) return 0;
    const [asked] = new Uint32Array((await this.world.fetch([this.world.buffers.asked]))[0]);
    const more = (asked - this.asked) | 0; // the GPU counts in 32 bits
    const total = this.asked + more;
    this.asked = Math.max(this.asked, total);
    return total;
  }

  read(): Promise<Discs> {
    return downloadDiscs(this.world, this.start.discs);
  }

  lastHits(): Promise<Uint32Array> {
    return downloadLastHits(this.world);
  }

  async anchors(): Promise<Positions | undefined> {
    const built = this.world.method.buildList && this.clock.step > this.configuredAt;
    return built ? downloadAnchors(this.world) : undefined;
  }

  totals(): Promise<{ run: Totals; state: Totals }> {
    return totals(this.world, this.start.discs);
  }

  pairs(): Promise<Float64Array> {
    return this.onCopy({ ...this.start, method: exactMethodFor(this.start.method) }, this.options, findPairs);
  }

  countSpeeds(bins: Bins): Promise<number[]> {
    return countSpeeds(this.world, bins);
  }

  countDistances(bins: Bins): Promise<number[]> {
    const options = { capacity: 0, margin: bins.count * bins.width };
    return this.onCopy({ ...this.start, method: 'grid' }, options, (copy) => countDistances(copy, bins));
  }

  sumFields(x: Bins, y: Bins): Promise<FieldSums> {
    return sumFields(this.world, x, y);
  }

  destroy(): void {
    this.world.destroy();
  }

  /** Searches a copy of the discs, so that asking changes neither the slots nor the counters of the run. */
  private async onCopy<T>(
    start: EngineStart,
    options: WorldOptions,
    use: (copy: GpuWorld) => Promise<T>,
  ): Promise<T> {
    const { clock } = this;
    const copy = await openWorld(this.device, { ...start, clock }, options, (copy) => {
      for (const name of ['shapes', 'motions'] as const) {
        const { buffer } = this.world.buffers[name];
        copy.submit((encoder) =>
          encoder.copyBufferToBuffer(buffer, 0, copy.buffers[name].buffer, 0, buffer.size),
        );
      }
      copy.configure({ ...start.params, obstacles: undefined }, clock.step);
      new Schedule(copy.buffers.ticks, clock, start.params, start.setup.seed).planTo(clock.step + 1);
      return copy;
    });
    return use(copy).finally(() => copy.destroy());
  }
}
