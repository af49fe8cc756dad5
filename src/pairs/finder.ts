import { optional } from 'valibot';
import { deviceFor, gpuOptionKeys, type GpuOptions } from '../backends/choose.js';
import { checkedEncoder } from '../backends/gpu/export-targets.js';
import { assertNotLost } from '../backends/gpu/faults.js';
import { assertFits } from '../backends/gpu/sizes.js';
import { JostleError, badInput, grouped, tooLarge, type Warning } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { BACKENDS, type BackendName } from '../core/methods.js';
import { anyNumber, keys, notNegative, numbers, oneOf, parse, positive } from '../core/parse.js';
import type { Scene, Vector } from '../scene/schema.js';
import { assertFitsFloats, checkedOutput, checkedPoints, type PointBuffers } from './buffers.js';
import type { PairEncoder } from './gpu.js';
import { EXACT_METHODS, HostMethod, type Query } from './methods.js';
import { copyCircles, countPoints, type Pairs, type Points } from './points.js';
import { referenceSearch } from './reference.js';
import { Spare } from './spare.js';

export interface PairOptions extends GpuOptions {
  /** A pair's centres are nearer than the sum of its radii plus this. The default is 0. */
  distance?: number;
  /** As in a scene. Only its periodic axes matter, and points may lie outside it. */
  box?: Partial<Scene['box']>;
  /** The default is "grid". All give the same pairs. */
  method?: 'brute' | 'grid' | 'neighbors';
  /** The neighbour list of `find` has the pairs up to so much further apart. The default is half of each pair's reach. */
  skin?: number;
  /** "auto", the default, is the CPU unless a `device` or an `adapter` is given. */
  backend?: 'auto' | BackendName;
}

const boundary = optional(oneOf(['periodic', 'wall']));
const optionsSchema = keys({
  distance: optional(notNegative, 0),
  box: optional(
    keys({
      ...{ width: optional(positive), height: optional(positive), x: boundary, y: boundary },
      origin: optional(numbers<Vector>(anyNumber, '[x, y]')),
    }),
  ),
  method: optional(oneOf(EXACT_METHODS), 'grid'),
  skin: optional(notNegative),
  backend: optional(oneOf(['auto', ...BACKENDS]), 'auto'),
  ...gpuOptionKeys,
});

function periodOf(box: NonNullable<PairOptions['box']>, axis: 'x' | 'y', side: 'width' | 'height'): number {
  if (box[axis] !== 'periodic') return 0;
  if (box[side] === undefined)
    throw badInput(`box needs the key "${side}", since ${axis} is periodic.`, { key: `box.${side}` });
  return box[side];
}

const INEXACT: Warning = {
  code: 'inexact-device',
  message:
    'This GPU failed the known-answer test of the pair finder, so its pairs may be wrong: ' +
    'update its driver, or use the CPU back end.',
};

const destroyed = (): JostleError => new JostleError('destroyed', 'The pair finder has been destroyed.');

/** Room for a copy of the points, which the next call of any finder may take. */
const spare = new Spare<ArrayBuffer>();

function takeRoom(length: number): Float64Array<ArrayBuffer> {
  const buffer = spare.take();
  return buffer && buffer.byteLength >= 8 * length
    ? new Float64Array(buffer, 0, length)
    : new Float64Array(length);
}

export class PairFinder {
  readonly method: 'brute' | 'grid' | 'neighbors';
  readonly #query: Query;
  #host?: HostMethod;
  readonly #encoder?: PairEncoder;
  #lastCall: Promise<unknown> = Promise.resolve();

  /** @internal Use `createPairFinder`. */
  static async open(given: PairOptions): Promise<PairFinder> {
    const { distance, box = {}, method, skin, backend, ...gpu } = parse(optionsSchema, given, 'The options');
    const periods = [periodOf(box, 'x', 'width'), periodOf(box, 'y', 'height')] as const;
    const query = { method, distance, periods, skin };
    if (backend === 'reference')
      return new PairFinder(query, new HostMethod(referenceSearch, query), backend);
    if (backend === 'cpu' || (backend === 'auto' && !gpu.device && !gpu.adapter)) {
      const { CpuSearch } = await import('./cpu.js');
      try {
        return new PairFinder(query, new HostMethod(await CpuSearch.open(), query), 'cpu');
      } catch (error) {
        // Plain loops find the same pairs.
        if (backend === 'cpu' || !(error instanceof JostleError)) throw error;
        return PairFinder.open({ ...given, backend: 'reference' });
      }
    }
    const device = await deviceFor(gpu);
    assertFits(1, device.limits);
    const { GpuSearch, PairEncoder, compileStages } = await import('./gpu.js');
    const { knowsAnswers } = await import('./known-answers.js');
    await compileStages(device);
    const warnings = (await knowsAnswers(device)) ? [] : [INEXACT];
    if (warnings.length > 0 && backend === 'auto') {
      console.warn(
        'jostle2d: This GPU failed the known-answer test of the pair finder, so the CPU finds the pairs.',
      );
      return PairFinder.open({ ...given, device: undefined, adapter: undefined });
    }
    for (const { message } of warnings) console.warn(`jostle2d: ${message}`);
    const host = new HostMethod(new GpuSearch(device), query);
    return new PairFinder(query, host, 'gpu', device, warnings, new PairEncoder(device, query));
  }

  private constructor(
    query: Query,
    host: HostMethod,
    readonly backend: BackendName,
    /** On the GPU back end. */
    readonly device?: GPUDevice,
    readonly warnings: readonly Warning[] = [],
    encoder?: PairEncoder,
  ) {
    this.method = query.method;
    this.#query = query;
    this.#host = host;
    this.#encoder = encoder;
  }

  /** How often `find` has built its neighbour list. */
  get rebuilds(): number {
    return this.#host?.rebuilds ?? 0;
  }

  /** The indices of the points that are near each other. It copies the points at once, and calls may overlap. */
  async find(points: Points): Promise<Pairs> {
    const count = countPoints(points);
    this.#assertTakes(count);
    const room = takeRoom(3 * count);
    const circles = copyCircles(points, this.#query.periods, room);
    const call = this.#lastCall.then(() => this.#host?.find(circles));
    this.#lastCall = call.then(
      () => spare.keep(room.buffer, room.buffer.byteLength),
      () => {},
    );
    const pairs = await call.finally(() => {
      if (!this.#host) throw destroyed();
    });
    return pairs!;
  }

  /**
   * Adds a search to the caller's encoder, with no read-back. `pairs` is a storage buffer, and gets
   * `struct { count: u32, missing: u32, skipped: u32, pairs: array<vec2u> }`.
   */
  encode(encoder: GPUCommandEncoder, points: PointBuffers, pairs: GPUBuffer): void {
    if (!this.#encoder)
      throw badInput('encode() needs the GPU back end: pass your device to createPairFinder().');
    assertFitsFloats(this.#query);
    const bound = checkedPoints(points, this.device!.limits);
    this.#assertTakes(bound.count);
    this.#encoder.encode(checkedEncoder(encoder), bound, checkedOutput(pairs, bound));
  }

  /** Frees what this finder made. Pending and later calls reject. */
  destroy(): void {
    this.#host?.destroy();
    this.#encoder?.destroy();
    this.#host = undefined;
  }

  #assertTakes(count: number): void {
    if (!this.#host) throw destroyed();
    const most = this.method === 'brute' ? LIMITS.bruteDiscs : LIMITS.discs;
    if (count > most)
      throw tooLarge(
        `The ${this.method} method takes at most ${grouped(most)} points, not ${grouped(count)}.`,
      );
    if (!this.device) return;
    assertNotLost(this.device);
    assertFits(count, this.device.limits);
  }
}
