// The stages of shaders/pairs/, for sketches from the host or for points in a caller's buffers.
import buffers from '../../shaders/pairs/buffers.wgsl';
import load from '../../shaders/pairs/load.wgsl';
import order from '../../shaders/pairs/order.wgsl';
import scan from '../../shaders/pairs/scan.wgsl';
import search from '../../shaders/pairs/search.wgsl';
import sketch from '../../shaders/pairs/sketch.wgsl';
import sort from '../../shaders/pairs/sort.wgsl';
import { covering, encodeDispatches, type Dispatch } from '../backends/gpu/dispatch.js';
import { checked } from '../backends/gpu/faults.js';
import {
  layoutOf,
  memberOf,
  pack,
  unpack,
  wordsOf,
  type Shader,
  type Value,
} from '../backends/gpu/layout.js';
import { pipelineFor } from '../backends/gpu/pipelines.js';
import { TILE, largestBuffer, mostDiscs, tilesFor } from '../backends/gpu/sizes.js';
import { Workspace, type Handle } from '../backends/gpu/workspace.js';
import { LIMITS } from '../core/limits.js';
import type { BoundPoints } from './buffers.js';
import type { Query } from './methods.js';
import { tooManyNear, type Pairs } from './points.js';
import { FINEST_LEVEL, emptySketches, tableFor, type Search, type Sketcher } from './sketch.js';

const OUTPUT = layoutOf(buffers, 'output');
const STATE = layoutOf(buffers, 'state');
export const HEADER_BYTES = memberOf(OUTPUT, 'indices').offset;
export const PAIR_BYTES = 8;

const { FEW_TILES, GROUP } = scan.constants;
const { PARTNERS } = search.constants;
/** The checks of brute force in one submit: a fraction of a second on a laptop's GPU. */
const SLICE_CHECKS = 2 ** 32;
const GROWTH = 1.25;

/** The buffers for up to `capacity` points. */
class PairBuffers extends Workspace {
  readonly buffers: Record<string, Handle>;

  constructor(
    device: GPUDevice,
    readonly capacity: number,
    decides: boolean,
  ) {
    super(device);
    const binTiles = tilesFor(tableFor(capacity).binMask + 1);
    const [bins, points] = [TILE * binTiles, TILE * tilesFor(capacity)];
    this.buffers = {
      ...this.declare(buffers, { state: 1, sketches: capacity, sorted: capacity }),
      ...this.declare(buffers, { point_counts: bins, point_starts: bins }),
      ...this.declare(buffers, { pair_counts: points, pair_starts: points }),
      ...this.declare(buffers, { circles: decides ? capacity : 1, output: 1 }),
      ...this.declare(scan, { tile_totals: binTiles }),
    };
  }

  clear(encoder: GPUCommandEncoder): void {
    encoder.clearBuffer(this.buffers.state.buffer, 0, memberOf(STATE, 'spans').offset);
    encoder.clearBuffer(this.buffers.pair_counts.buffer);
  }

  /** `job` has more members of Job, and `given` the buffers that are not this one's. */
  stages(
    count: number,
    isBrute: boolean,
    job: Record<string, Value>,
    given: Record<string, GPUBufferBinding>,
  ): Dispatch[] {
    const { binMask, rowStride, levelStride } = tableFor(count);
    const bind: typeof given = {
      ...this.buffers,
      ...given,
      ...(isBrute && { sorted: this.buffers.sketches }),
    };
    bind.job = this.jobBuffer({
      ...{ count, is_brute: isBrute, most_pairs: LIMITS.pairs },
      ...{ bin_mask: binMask, row_stride: rowStride, level_stride: levelStride, finest_level: FINEST_LEVEL },
      ...job,
    });
    const overPoints = (shader: Shader, turn = {}): Dispatch =>
      this.stage(shader, covering(shader, Math.max(1, count)), { bind, uniforms: { turn } });
    const scanning = (counted: 'point' | 'pair', length: number): Dispatch[] => {
      const tiles = tilesFor(length);
      return (tiles > FEW_TILES ? [false, true] : [true]).map((is_last) =>
        this.stage(scan, [tiles, 1], {
          bind: { ...bind, bin_counts: bind[`${counted}_counts`], bin_starts: bind[`${counted}_starts`] },
          uniforms: { turn: { is_last } },
        }),
      );
    };
    const searching = (is_last: boolean): Dispatch[] => {
      if (!isBrute) return [overPoints(search, { is_last })];
      const [rows, each] = [Math.ceil(count / PARTNERS), Math.ceil(SLICE_CHECKS / PARTNERS / this.capacity)];
      return Array.from({ length: count && Math.ceil(rows / each) }, (_, slice) => ({
        ...this.stage(search, [Math.ceil(count / GROUP), Math.min(each, rows - slice * each)], {
          bind,
          uniforms: { turn: { is_last, first: slice * each } },
        }),
        isSlice: true,
      }));
    };
    const sorting = (): Dispatch[] => [
      overPoints(sort),
      ...scanning('point', binMask + 1),
      overPoints(sort, { is_last: true }),
    ];
    return [
      ...(given.positions ? [overPoints(load), overPoints(sketch)] : []),
      ...(isBrute ? [] : sorting()),
      ...searching(false),
      ...scanning('pair', count),
      ...searching(true),
      overPoints(order),
    ];
  }

  /** A new one each time, left to the garbage collector, as one encoder may hold several jobs. */
  private jobBuffer(job: Value): GPUBufferBinding {
    const bytes = pack(layoutOf(buffers, 'job'), job);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    const buffer = this.device.createBuffer({ label: 'job', size: bytes.byteLength, usage });
    this.device.queue.writeBuffer(buffer, 0, bytes);
    return { buffer };
  }
}

const grown = (space: PairBuffers | undefined, count: number, { limits }: GPUDevice): number =>
  Math.min(mostDiscs(limits), Math.max(1, count, 2 * (space?.capacity ?? 0)));

/** Ahead of the first search, so that no frame waits for the compiler. */
export const compileStages = (device: GPUDevice): Promise<unknown> =>
  Promise.all(
    [load, sketch, sort, scan, search, order].map((shader) => pipelineFor(device, shader, {}).compile()),
  );

/** Reads the header of an output, and then the pairs that it holds. */
export async function readOutput(
  space: Workspace,
  { buffer }: GPUBufferBinding,
  commands: () => void,
): Promise<Pairs & { missing: number }> {
  const [header] = await space.fetch([{ buffer, size: HEADER_BYTES }], commands);
  const { count, missing } = unpack(OUTPUT, header);
  const [i, j] = [new Uint32Array(count), new Uint32Array(count)];
  if (count === 0 || missing > 0) return { i, j, missing };
  const [bytes] = await space.fetch([{ buffer, offset: HEADER_BYTES, size: PAIR_BYTES * count }]);
  const indices = new Uint32Array(bytes);
  for (let k = 0; k < count; k++) {
    i[k] = indices[2 * k];
    j[k] = indices[2 * k + 1];
  }
  return { i, j, missing };
}

function recordsOf({ count, write }: Sketcher): ArrayBuffer {
  const sketches = emptySketches(count);
  write(sketches);
  const { stride, at, reach, index } = wordsOf(layoutOf(buffers, 'sketches'));
  const words = new Int32Array(stride * count);
  const floats = new Float32Array(words.buffer);
  for (let k = 0; k < count; k++) {
    words[stride * k + at] = sketches.x[k];
    words[stride * k + at + 1] = sketches.y[k];
    floats[stride * k + reach] = sketches.reach[k];
    words[stride * k + index] = k;
  }
  return words.buffer;
}

export class GpuSearch implements Search {
  private space?: PairBuffers;
  private capacity = 0;

  constructor(private readonly device: GPUDevice) {}

  async find(sketcher: Sketcher, brute: boolean): Promise<Pairs> {
    const [{ device }, { count, spans }] = [this, sketcher];
    const records = recordsOf(sketcher);
    const most = Math.min(
      LIMITS.pairs,
      Math.floor((largestBuffer(device.limits) - HEADER_BYTES) / PAIR_BYTES),
    );
    for (let wanted = 2 * count; ;) {
      const space = await this.roomFor(count, Math.min(most, wanted));
      const { sketches, state, output } = space.buffers;
      const found = await readOutput(space, output, () => {
        sketches.write(records);
        state.set({ spans });
        space.submit((encoder) => space.clear(encoder));
        space.run(space.stages(count, brute, { capacity: this.capacity }, {}));
      });
      if (found.missing === 0) return found;
      if (found.i.length + found.missing > most) throw tooManyNear(most);
      wanted = Math.ceil(GROWTH * (found.i.length + found.missing));
    }
  }

  /** If the device runs out of memory, the next call starts from no buffers. */
  private async roomFor(count: number, pairs: number): Promise<PairBuffers> {
    if (this.space && count <= this.space.capacity && pairs <= this.capacity) return this.space;
    await checked(this.device, () => {
      if (!this.space || count > this.space.capacity) {
        this.space?.destroy();
        this.space = new PairBuffers(this.device, grown(this.space, count, this.device), false);
      }
      this.capacity = Math.max(this.capacity, pairs);
      this.space.buffers.output.allocate(2 * this.capacity);
    }).catch((error: unknown) => {
      this.destroy();
      [this.space, this.capacity] = [undefined, 0];
      throw error;
    });
    return this.space!;
  }

  destroy(): void {
    this.space?.destroy();
  }
}

/** It keeps no neighbour list, which would take as many dispatches as the grid. */
export class PairEncoder {
  /** Those that were outgrown stay, since an encoder that is not yet submitted may use them. Each is twice the last. */
  private readonly spaces: PairBuffers[] = [];
  private last?: { key: unknown[]; stages: Dispatch[] };

  constructor(
    private readonly device: GPUDevice,
    private readonly query: Query,
  ) {}

  encode(encoder: GPUCommandEncoder, { count, positions, radius }: BoundPoints, output: GPUBuffer): void {
    const { device, query } = this;
    let space = this.spaces.at(-1);
    if (!space || count > space.capacity)
      this.spaces.push((space = new PairBuffers(device, grown(space, count, device), true)));

    const radii = typeof radius === 'number' ? { ...positions, stride: 0 } : radius;
    const size = Math.min(output.size, device.limits.maxStorageBufferBindingSize);
    const capacity = Math.floor((size - HEADER_BYTES) / PAIR_BYTES);
    const job = {
      ...{ decides: true, capacity, distance: query.distance, period: query.periods },
      ...{ positions_offset: positions.offset, positions_stride: positions.stride },
      ...{
        radii_offset: radii.offset,
        radii_stride: radii.stride,
        radius: typeof radius === 'number' ? radius : 0,
      },
    };
    const key = [space, count, JSON.stringify(job), positions.target.buffer, radii.target.buffer, output];
    if (!this.last?.key.every((part, k) => part === key[k])) {
      const given = { positions: positions.target, radii: radii.target };
      const bound = { buffer: output, size: HEADER_BYTES + PAIR_BYTES * capacity };
      this.last = {
        key,
        stages: space.stages(count, query.method === 'brute', job, { ...given, output: bound }),
      };
    }
    space.clear(encoder);
    encodeDispatches(encoder, this.last.stages);
  }

  destroy(): void {
    for (const space of this.spaces) space.destroy();
  }
}
