import { boolean, optional } from 'valibot';
import { INDICES } from '../backends/engine.js';
import { summarise, type AdapterSummary } from '../backends/gpu/device.js';
import { MOST_ENCODED_STEPS } from '../backends/gpu/dispatch.js';
import type { GpuEngine } from '../backends/gpu/engine.js';
import { checkedEncoder, checkedExports, type ExportTargets } from '../backends/gpu/export-targets.js';
import type { StageTime } from '../backends/gpu/profile.js';
import { badInput, type JostleError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { BackendName, Method } from '../core/methods.js';
import { keys, mustBe, notNegative, objectWith, orNothing, parse, wholeNumber } from '../core/parse.js';
import { writeCheckpoint } from '../io/checkpoint.js';
import type { Displacement } from '../measure/displacement.js';
import { fieldBins, fieldsOf, parseFields, type FieldOptions, type Fields } from '../measure/fields.js';
import { parseHistogram, typeKey, type HistogramOptions, type TypeOption } from '../measure/histogram.js';
import type { Measurement } from '../measure/measurement.js';
import type { PairCorrelation } from '../measure/pair-correlation.js';
import { parseSpeeds, type SpeedOptions, type Speeds } from '../measure/speeds.js';
import { LAWS } from '../physics/law.js';
import { plainEdits } from '../scene/edits.js';
import type { Bond } from '../scene/forces/schema.js';
import {
  parseChange,
  parseEdits,
  type Change,
  type Disc,
  type DiscColumns,
  type DiscUpdates,
  type Edits,
  type SceneEvent,
} from '../scene/schema.js';
import { imagesOf, toParticles, unwrapped, type Images, type Particles } from '../scene/units.js';
import { advance } from './advance.js';
import { CallQueue } from './call-queue.js';
import { carryOut } from './events/carry-out.js';
import type { BondOrder } from './results/bond-order.js';
import { pairsWithin } from './results/near-pairs.js';
import type { Contacts } from './results/contact-forces.js';
import { DisplacementMeter } from './results/displacement.js';
import { pairCorrelation, speeds } from './results/distributions.js';
import type { Hits } from './results/hits.js';
import type { Inspection } from './results/inspect.js';
import { Meter } from './results/meter.js';
import type { Bonds } from '../scene/forces/bonds.js';
import { bondsOf } from './results/bonds.js';
import { settingsOf, type Settings } from './results/settings.js';
import type { Run } from './run.js';

const measureSchema = keys({
  since: orNothing(objectWith<Measurement>('hash', 'a measurement')),
  ...typeKey,
});

const advanceSchema = keys({ mostSteps: orNothing(wholeNumber(1, LIMITS.step)) });
const flag = optional(boolean(mustBe('true or false')));
const readSchema = keys({ unwrap: flag, images: flag });
const pairsSchema = keys({ distance: optional(notNegative) });

const runs = new WeakMap<Simulation, Run>();

/** The inside of a simulation, for the renderer. It is not part of the public API. */
export function runOf(simulation: Simulation): Run {
  const run = runs.get(simulation);
  if (!run) throw badInput('This is not a simulation from createSimulation().');
  return run;
}

export const needsGpu = (call: string, cpuReason = ''): JostleError =>
  badInput(`${call}() needs the GPU back end, and this simulation runs on the CPU. ${cpuReason}`.trim());

/**
 * One run, on any back end. Calls may overlap: they take effect in the order in which they were made,
 * each after all the steps asked for before it.
 */
export class Simulation {
  readonly backend: BackendName;
  /** How many threads it runs on, or null on a GPU. */
  readonly threads: number | null;
  /** On the GPU back end. */
  readonly device: GPUDevice | undefined;
  readonly adapter: AdapterSummary | undefined;
  readonly #run: Run;
  readonly #calls: CallQueue;
  readonly #meter: Meter;
  readonly #displacements: DisplacementMeter;

  /** @internal Use `createSimulation`. */
  constructor(
    run: Run,
    /** Why the back end "auto" chose the CPU, if it did. */
    readonly cpuReason?: string,
  ) {
    this.#run = run;
    this.#calls = new CallQueue(run);
    this.#meter = new Meter(run);
    this.#displacements = new DisplacementMeter(run);
    runs.set(this, run);
    this.backend = run.engine.backend;
    this.threads = run.engine.threads;
    this.device = run.gpu?.device;
    this.adapter = this.device && summarise(this.device.adapterInfo);
  }

  /** The one in use. Where none was named, the run changes between "grid" and "neighbors" as it goes. */
  get method(): Method {
    return this.#run.tuning.method;
  }

  /** The discs that there are, as of the last finished call. */
  get count(): number {
    return this.#run.engine.population.count;
  }

  /** The id that the next new disc gets, as of the last finished call. */
  get nextId(): number {
    return this.#run.engine.population.nextId;
  }

  /** The box, the walls and every setting in force, as of the last finished call. Nothing is read back. */
  get settings(): Settings {
    return settingsOf(this.#run);
  }

  /** The scene's events and those from `set`, `add`, `remove` and `update`, in order. With these as its `events`, the scene replays this run. */
  get events(): SceneEvent[] {
    const { history, pending } = this.#run.timeline;
    return structuredClone([...history.events, ...pending]);
  }

  /** The bytes of GPU memory in use, or 0 on the CPU. */
  get gpuBytes(): number {
    return this.#run.gpu?.bytes ?? 0;
  }

  async step(steps = 1): Promise<void> {
    await this.#calls.inTurn(() => {}, parse(wholeNumber(0, LIMITS.step), steps, 'The number of steps'));
  }

  /**
   * Runs for so much simulated time, and resolves to the steps taken. It ends on that time, unless the scene gives a
   * `dt`: then it takes whole steps, and carries the rest over to the next call. `mostSteps` ends it sooner, with nothing carried.
   */
  async advance(time: number, options: { mostSteps?: number } = {}): Promise<number> {
    parse(notNegative, time, 'The time');
    const { mostSteps = Infinity } = parse(advanceSchema, options, 'The options');
    return this.#calls.inTurn(() => advance(this.#run, time, mostSteps));
  }

  /** Changes what an event can, and records it as one. */
  async set(change: Change): Promise<void> {
    await this.#happen({ set: parseChange(change) });
  }

  /** Takes what a scene's `discs` does, and resolves to the new ids. Like `remove` and `update`, it is recorded as an event. */
  add(discs: Disc[] | DiscColumns): Promise<Uint32Array> {
    return this.#edit('add', discs);
  }

  async remove(ids: ArrayLike<number>): Promise<void> {
    await this.#edit('remove', ids);
  }

  /** Takes an `id` and the properties to change, for each disc. */
  async update(discs: DiscUpdates): Promise<void> {
    await this.#edit('update', discs);
  }

  /** Takes what a scene's `bonds` does, and adds them to those that there are. */
  async bond(bonds: Bond[]): Promise<void> {
    await this.#happen({ set: {}, ...parseEdits({ bond: bonds ?? null }) });
  }

  /** The bonds that hold, and how hard each pulls. If there are any, it reads all discs back. */
  bonds(): Promise<Bonds> {
    return this.#calls.inTurn(async () =>
      bondsOf(this.#run.tuning.setup.bonds && (await this.#run.standing())),
    );
  }

  /** Every collision since the last call. It needs the option `hits` of `createSimulation`. */
  async hits(): Promise<Hits> {
    const { hits, engine } = this.#run;
    if (!hits) throw badInput('hits() needs the option hits: true of createSimulation().');
    return this.#calls.inTurn(() => hits.take(engine, this.#run.tuning));
  }

  /**
   * The discs in the user's units, in the order of their ids. `unwrap` adds the laps that they have made of a periodic
   * box to their places, and `images` gives those laps as `imageX` and `imageY`.
   */
  async read(options: { unwrap?: boolean; images?: boolean } = {}): Promise<Particles & Partial<Images>> {
    const run = this.#run;
    const { unwrap, images } = parse(readSchema, options, 'The options');
    if (unwrap && images) throw badInput('Ask for unwrap or for images: both would count each lap twice.');
    return this.#calls.inTurn(async () => {
      const discs = await run.engine.read();
      const particles = toParticles(discs, run.tuning.units);
      if (images) return { ...particles, ...imagesOf(discs, run.tuning) };
      return unwrap ? unwrapped(particles, discs, run.tuning) : particles;
    });
  }

  /** Averages since the last `resetAverages`, or since an earlier measurement. A `type` narrows the count, energy, momentum and temperature. */
  async measure(options: { since?: Measurement; type?: number } = {}): Promise<Measurement> {
    const { since, type } = parse(measureSchema, options, 'The options');
    return this.#calls.inTurn(() => this.#meter.measure(since, type));
  }

  /** Starts the averages anew, and with them the blocks of steps that give their errors. */
  resetAverages(): Promise<void> {
    return this.#calls.inTurn(() => this.#meter.reset());
  }

  /** The ids of the pairs whose centres are nearer than their radii plus `distance`, with i < j, sorted. */
  async pairs(options: { distance?: number } = {}): Promise<{ i: Uint32Array; j: Uint32Array }> {
    const { distance = 0 } = parse(pairsSchema, options, 'The options');
    const { engine, loader } = this.#run;
    return this.#calls.inTurn(async () => {
      if (distance > 0) return pairsWithin(distance, await engine.read(), this.#run.scales);
      const packed = (await engine.pairs()).sort();
      const { id } = loader.load.progress ? await engine.read() : loader.load.discs;
      const ids = (indexOf: (pair: number) => number): Uint32Array =>
        new Uint32Array(packed.length).map((_, k) => id[indexOf(packed[k])]);
      return { i: ids((pair) => Math.floor(pair / INDICES)), j: ids((pair) => pair % INDICES) };
    });
  }

  async speeds(options: SpeedOptions = {}): Promise<Speeds> {
    const checked = parseSpeeds(options);
    return this.#calls.inTurn(() => speeds(this.#run, checked));
  }

  async fields(options: FieldOptions = {}): Promise<Fields> {
    const [{ engine }, checked] = [this.#run, parseFields(options)];
    return this.#calls.inTurn(async () => {
      const [{ scales }, { type }] = [this.#run, checked];
      const [x, y] = fieldBins(checked, scales);
      const fields = fieldsOf(await engine.sumFields(x, y, type), x, y, scales);
      return LAWS[scales.setup.contact].hasSprings || this.#run.derived.params.ranged
        ? (await import('./results/contact-forces.js')).withStress(this.#run, fields, x, y, type)
        : fields;
    });
  }

  /** The forces between the discs that touch, where contacts are soft. It reads all discs back. */
  contacts(): Promise<Contacts> {
    return this.#calls.inTurn(async () =>
      (await import('./results/contact-forces.js')).contactsOf(this.#run),
    );
  }

  async pairCorrelation(options: HistogramOptions = {}): Promise<PairCorrelation> {
    const checked = parseHistogram(options);
    return this.#calls.inTurn(() => pairCorrelation(this.#run, checked));
  }

  /** How near the discs are to a triangular lattice. */
  async bondOrder(options: TypeOption = {}): Promise<BondOrder> {
    const { type } = parse(keys(typeKey), options, 'The options');
    return this.#calls.inTurn(async () =>
      (await import('./results/bond-order.js')).bondOrderOf(this.#run, type),
    );
  }

  /** How far the discs have moved since `resetDisplacement`, or else since this simulation was made. */
  async displacement(options: TypeOption = {}): Promise<Displacement> {
    const { type } = parse(keys(typeKey), options, 'The options');
    return this.#calls.inTurn(() => this.#displacements.read(type));
  }

  /** Makes `displacement` follow the discs that are there now, from where they are. */
  resetDisplacement(): Promise<void> {
    return this.#calls.inTurn(() => this.#displacements.reset());
  }

  /** What the method sees for one disc. It reads all discs back, so it suits small scenes. */
  inspect(id: number): Promise<Inspection> {
    return this.#calls.inTurn(async () => (await import('./results/inspect.js')).inspect(this.#run, id));
  }

  /** For each disc in the order of ids, the steps since it last hit another; Infinity if it has not. */
  stepsSinceCollision(): Promise<Float64Array> {
    const { engine } = this.#run;
    return this.#calls.inTurn(async () =>
      Float64Array.from((await engine.read()).lastHit!, (stamp) =>
        stamp ? (engine.clock.step - stamp) >>> 0 : Infinity,
      ),
    );
  }

  /** A checkpoint, which `createSimulation` takes in place of a scene. */
  save(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#calls.inTurn(async () => writeCheckpoint(await this.#run.state()));
  }

  /** Adds at most `steps` steps to the caller's encoder. Submit it before awaiting anything, then call `sync`. */
  encode(encoder: GPUCommandEncoder, steps = 1): void {
    parse(wholeNumber(0, MOST_ENCODED_STEPS), steps, 'The number of steps');
    this.#gpu('encode').encode(checkedEncoder(encoder), steps, this.#calls.isFree);
  }

  /** Grows a full buffer, applies due events and takes the steps that submitted encoders still owe. */
  sync(): Promise<void> {
    return this.#calls.sync();
  }

  /** Writes 32-bit values in the order of ids into the caller's buffers, with no read-back. */
  encodeExport(encoder: GPUCommandEncoder, targets: ExportTargets): void {
    const gpu = this.#gpu('encodeExport');
    const { units } = this.#run.scales;
    gpu.encodeExport(checkedEncoder(encoder), checkedExports(targets, this.count, units, gpu.device.limits));
  }

  /** Takes `steps` steps, and tells how long each GPU stage took in them. */
  async profile(steps = 10): Promise<StageTime[]> {
    parse(wholeNumber(1, 10_000), steps, 'The number of steps');
    const [run, profiler] = [this.#run, this.#gpu('profile').profiler()];
    return this.#calls.inTurn(async () => {
      const last = run.step + steps;
      await run.runTo(() => last, { stepTo: () => profiler.step() });
      return profiler.stages;
    });
  }

  /** Frees what this simulation made. Pending and later calls reject. */
  destroy(): void {
    this.#run.destroy();
  }

  async #edit(key: keyof Edits, given: unknown): Promise<Uint32Array> {
    return this.#happen({ set: {}, ...plainEdits(parseEdits({ [key]: given ?? null })) });
  }

  #happen(event: SceneEvent): Promise<Uint32Array> {
    return this.#calls.inTurn(() => carryOut(this.#run, { step: this.#run.step, ...event }));
  }

  #gpu(call: string): GpuEngine {
    this.#run.assertUsable();
    if (!this.#run.gpu) throw needsGpu(call, this.cpuReason);
    return this.#run.gpu;
  }
}
