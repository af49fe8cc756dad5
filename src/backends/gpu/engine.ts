import { COLUMNS, type ColumnName } from '../../core/columns.js';
import type { Census, Discs } from '../../core/discs.js';
import { exactMethodFor, type Method } from '../../core/methods.js';
import { addTotals, emptyTally, totalsOf, type ObstacleImpulses, type Totals } from '../../core/tally.js';
import type { Bins, FieldSums, SpeedBins } from '../../measure/bins.js';
import type { Moves, Origins } from '../../measure/moves.js';
import type { Clock } from '../../physics/clock.js';
import { HitLog, type HitRecords } from '../../physics/hits.js';
import { LAWS } from '../../physics/law.js';
import type { StepParameters } from '../../physics/parameters.js';
import { springTable } from '../../physics/soft/springs.js';
import type { Population } from '../../physics/sources/exchange.js';
import type { Alarm } from '../alarm.js';
import type { Edit, Engine, EngineStart, Load, Positions } from '../engine.js';
import { BondOrderSearch, sumBondOrder } from './bond-order.js';
import { encodeDispatches, type Dispatch } from './dispatch.js';
import { editDiscs, pickDiscs } from './edits.js';
import { assertNotLost, checked } from './faults.js';
import { drainHits } from './hits.js';
import { GPU_METHODS } from './methods/index.js';
import { MoveSummer } from './moves.js';
import { findPairs } from './pairs.js';
import type { Variant } from './pipelines.js';
import { Profiler } from './profile.js';
import { choiceOf, countDistances, countSpeeds, obstacleImpulses, sumFields, totals } from './reductions.js';
import { Schedule, TICKS } from './schedule.js';
import { shaders } from './shaders.js';
import { assertFits } from './sizes.js';
import { Stepper } from './stepper.js';
import { downloadAnchors, downloadDiscs, downloadSprings, fetchWords, uploadDiscs } from './transfer.js';
import { wordOf } from './words.js';
import { Workspace, type Handle } from './workspace.js';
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
  /** The discs that it holds. */
  room: number;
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

/** A world with the discs in it, and its stepper with every stage compiled. */
async function load(
  device: GPUDevice,
  start: EngineStart,
  options: WorldOptions,
): Promise<{ world: GpuWorld; stepper: Stepper }> {
  assertFits(start.capacity, device.limits, LAWS[start.setup.contact].hasSprings);
  const { world, stepper } = await openWorld(device, start, options, (world) => {
    uploadDiscs(world, start.discs);
    if (start.springs?.length)
      world.buffers.springs.writeAt(0, springTable(start.springs, start.discs.id)!.words);
    const stepper = new Stepper(world, start.clock, start.setup.seed, options.waves);
    stepper.configure(start.params);
    return { world, stepper };
  });
  try {
    const step = await checked(device, () => stepper.everyStage);
    await Promise.all(step.map(({ pipeline }) => pipeline.compile()));
    // With no tick planned this does nothing, but drivers that compile on first use do so now.
    await stepper.runPlanned(0, () => world.run(step));
    return { world, stepper };
  } catch (error) {
    world.destroy();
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
  /** The buffers that outlast a `reload`. */
  private readonly own: Workspace;
  /** Counts the steps in a caller's encoders. Once a caller has encoded any, the host cannot know where the GPU stands. */
  private ask?: { dispatch: Dispatch; counter: Handle };
  private asked = 0;
  /** Where the GPU will stand if every encoder so far is submitted, and no step stalls. */
  private foreseen = 0;
  private alarm?: Alarm;
  private ranks?: Handle;
  private moves?: MoveSummer;
  private configuredAt: number;
  /** Rejects if the device refused the last `configure`. */
  private configured: Promise<void> = Promise.resolve();
  /** What earlier worlds have summed. */
  private earlier = { run: totalsOf(emptyTally()), impulses: new Map() as ObstacleImpulses };

  private constructor(
    /** Open to the renderer, which draws from its buffers. `reload` replaces it. */
    public world: GpuWorld,
    private stepper: Stepper,
    private readonly options: WorldOptions,
  ) {
    this.device = world.device;
    this.own = new Workspace(world.device);
    this.configuredAt = stepper.clock.step;
    world.hitLog = world.start.hitFilter && new HitLog(world.start.hitFilter);
  }

  static async open(device: GPUDevice, start: EngineStart, options: WorldOptions = {}): Promise<GpuEngine> {
    const { world, stepper } = await load(device, { ...start, clock: structuredClone(start.clock) }, options);
    return new GpuEngine(world, stepper, options);
  }

  async reload(next: Load, params: StepParameters): Promise<void> {
    const old = this.world;
    if (old.hitLog) await drainHits(old);
    const earlier = { run: (await this.totals()).run, impulses: await this.obstacleImpulses() };
    const { world, stepper } = await load(this.device, { ...old.start, ...next, params }, this.options);
    old.destroy();
    [this.world, this.stepper, this.earlier, world.hitLog] = [world, stepper, earlier, old.hitLog];
    [this.configuredAt, this.ranks] = [this.clock.step, undefined];
    if (this.own.isDestroyed) world.destroy();
    else if (this.alarm) this.watch(this.alarm);
  }

  watch(alarm: Alarm): void {
    this.stepper.watch((this.alarm = alarm), this.earlier.run);
  }

  get isHeld(): boolean {
    return this.stepper.isHeld;
  }

  get population(): Population {
    return this.world.population;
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
    if (!this.ask) {
      const bind = this.own.declare(shaders.ask, { asked: 1 });
      this.ask = { dispatch: this.own.stage(shaders.ask, [1, 1], { bind }), counter: bind.asked };
    }
    encodeDispatches(encoder, [{ ...this.ask.dispatch, workgroups: [steps, 1] }]);
    if (!live) return;
    this.stepper.schedule.planTo(this.horizon);
    // Where that guess is wrong, the GPU waits for the check with which the next encoder begins.
    const first = Math.max(this.clock.step, Math.min(this.foreseen, this.horizon));
    this.foreseen = first + steps;
    encodeDispatches(encoder, this.stepper.check);
    for (const run of this.stepper.runs(first, Math.min(steps, TICKS))) encodeDispatches(encoder, ...run);
  }

  encodeExport(encoder: GPUCommandEncoder, exports: ColumnExport[]): void {
    const { world } = this;
    const isRanked = world.start.progress !== undefined;
    const length = isRanked ? Math.ceil(world.capacity / 32) : 1;
    const ranks = (this.ranks ??= world.declare(shaders.exportDiscs, { ranks: length }).ranks);
    if (isRanked) {
      encoder.clearBuffer(ranks.buffer);
      const options = { bind: { ranks } };
      encodeDispatches(encoder, [
        world.overDiscs(shaders.markIndices, options),
        world.stage(shaders.rankIndices, [1, 1], options),
      ]);
    }
    const dispatches = exports.map(({ columns, target, ...rest }) => {
      const { type, unit } = COLUMNS[columns[0]];
      const { WHOLE, SCALED, ALONG_RIM, ARC, MISSING } = shaders.exportDiscs.constants;
      const present = type === 'u32' ? WHOLE : unit === 'spin' ? ALONG_RIM : unit === 'angle' ? ARC : SCALED;
      const [word, kind] = [
        wordOf(world.start.discs, columns[0]),
        world.start.discs[columns[0]] ? present : MISSING,
      ];
      const format = { ...rest, word, kind, columns: columns.length, is_ranked: isRanked };
      return world.overDiscs(shaders.exportDiscs, {
        bind: { exported: target, ranks },
        uniforms: { format },
      });
    });
    encodeDispatches(encoder, dispatches);
  }

  profiler(): Profiler {
    return new Profiler(this.own, (run) => this.stepThrough(run));
  }

  stepThrough(run: (dispatches: Dispatch[]) => void): Promise<Dispatch[] | undefined> {
    return this.stepper.stepThrough(run);
  }

  /** How many steps the encoders submitted by now have asked for. Calls may overlap. */
  async stepsAsked(): Promise<number> {
    if (!this.ask) return 0;
    const [asked] = new Uint32Array((await this.own.fetch([this.ask.counter]))[0]);
    const more = (asked - this.asked) | 0; // the GPU counts in 32 bits
    const total = this.asked + more;
    this.asked = Math.max(this.asked, total);
    return total;
  }

  read(): Promise<Discs> {
    return downloadDiscs(this.world);
  }

  async springs(): Promise<Int32Array | undefined> {
    return this.world.start.springs && downloadSprings(this.world);
  }

  async bonds(): Promise<Int32Array | undefined> {
    const { start, buffers } = this.world;
    return start.bonds && (await fetchWords(this.world, buffers.bonds))[0];
  }

  async pick(ids: Uint32Array): Promise<Discs> {
    return (await pickDiscs(this.world, ids)).discs;
  }

  async edit(edit: Edit): Promise<void> {
    await editDiscs(this.world, edit);
    this.configuredAt = this.clock.step;
    await checked(this.device, () => this.world.takePopulation(this.clock.step));
  }

  async takeHits(): Promise<HitRecords> {
    await drainHits(this.world);
    return this.world.hitLog!.take();
  }

  obstacleImpulses(): Promise<ObstacleImpulses> {
    return obstacleImpulses(this.world, this.earlier.impulses);
  }

  async anchors(): Promise<Positions | undefined> {
    const built = GPU_METHODS[this.world.start.method].buildList && this.clock.step > this.configuredAt;
    return built ? downloadAnchors(this.world) : undefined;
  }

  async totals(): Promise<{ run: Totals; state: Totals }> {
    const { run, state } = await totals(this.world, this.world.start.discs);
    return { run: addTotals(this.earlier.run, run), state };
  }

  pairs(): Promise<Float64Array> {
    return this.onCopy(exactMethodFor(this.world.start.method), this.options, findPairs);
  }

  countSpeeds(bins: SpeedBins, type?: number): Promise<number[]> {
    return countSpeeds(this.world, bins, choiceOf(this.world, type));
  }

  countDistances(bins: Bins, type?: number): Promise<number[]> {
    const options = { capacity: 0, margin: bins.count * bins.width };
    return this.onCopy('neighbors', options, (copy) =>
      countDistances(copy, bins, choiceOf(this.world, type)),
    );
  }

  sumFields(x: Bins, y: Bins, type?: number): Promise<FieldSums> {
    return sumFields(this.world, x, y, choiceOf(this.world, type));
  }

  sumMoves(origins: Origins, type?: number): Promise<Moves> {
    return (this.moves ??= new MoveSummer(this.own)).sum(this.world, origins, choiceOf(this.world, type));
  }

  /** For the renderer, which must not load the stages itself. */
  bondOrderSearch(owner: Workspace): BondOrderSearch {
    return new BondOrderSearch(owner);
  }

  sumBondOrder(census: Census, type?: number): Promise<Int32Array> {
    return sumBondOrder(this.world, census, choiceOf(this.world, type));
  }

  destroy(): void {
    this.world.destroy();
    this.own.destroy();
  }

  /** Searches a copy of the discs, so that asking changes neither the slots nor the counters of the run. */
  private async onCopy<T>(
    method: Method,
    options: WorldOptions,
    use: (copy: GpuWorld) => Promise<T>,
  ): Promise<T> {
    const { clock } = this;
    const start = {
      ...this.world.start,
      method,
      clock,
      hitFilter: undefined,
      springs: undefined,
      listing: undefined,
      bonds: undefined,
    };
    const params = { ...this.world.params, obstacles: undefined, bodies: [], sources: [], ranged: undefined };
    const copy = await openWorld(this.device, start, options, (copy) => {
      copy.population = this.population;
      for (const name of ['shapes', 'motions', 'carried'] as const) {
        const { buffer } = this.world.buffers[name];
        copy.submit((encoder) =>
          encoder.copyBufferToBuffer(buffer, 0, copy.buffers[name].buffer, 0, buffer.size),
        );
      }
      copy.configure(params, clock.step);
      new Schedule(copy.buffers.ticks, clock, params, start.setup.seed).planTo(clock.step + 1);
      return copy;
    });
    return use(copy).finally(() => copy.destroy());
  }
}
