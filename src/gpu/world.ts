// All the buffers of one scene and method on a device.
import { planFor, type EngineStart } from '../model/engine.js';
import { isFolded, planSearch, type GridPlan } from '../model/grid-plan.js';
import { tooManyPairs } from '../model/limits.js';
import type { StepParameters } from '../model/parameters.js';
import { covering, type Dispatch } from './dispatch.js';
import { layoutOf, type Shader } from './layout.js';
import type { GpuMethod } from './methods.js';
import type { Variant } from './pipelines.js';
import { shaders } from './shaders.js';
import { listSize, sumWords, type ListSize } from './sizes.js';
import { carriedColumns } from './transfer.js';
import { capsulesValue, gridValue, paramsValue } from './values.js';
import { Handle, Workspace, type StageOptions } from './workspace.js';

const { COUNTERS } = shaders.link.constants;
export const SUMS = layoutOf(shaders.buffers, 'tally');
const LEAST_ENTRIES = 256;
const GROWTH = 1.5;

/** Those of shaders/lib/buffers.wgsl. One that a run has no use for may still be bound, and has one element. */
// prettier-ignore
const BUFFERS = [
  'params', 'ticks', 'control', 'grid', 'lists', 'bins', 'stale', 'shapes', 'motions', 'carried', 'tally', 'asked',
  'unsorted_shapes', 'unsorted_motions', 'bin_counts', 'tile_totals', 'bin_starts', 'priorities', 'crowds',
  'shards', 'pairs', 'heads', 'chain_sorts', 'neighbor_shards', 'neighbors', 'anchors', 'capsules', 'starts',
] as const;
export type ByBuffer<T> = Record<(typeof BUFFERS)[number], T>;
export type ListName = 'contacts' | 'neighbors';

export interface WorldOptions {
  /** The entries that each list starts with. Tests make it tiny. */
  capacity?: number;
  /** The waves of the first step. */
  waves?: number;
  /** Makes the grid method's cells reach this far beyond the radii. */
  margin?: number;
}

export class GpuWorld extends Workspace {
  /** The live discs. */
  readonly count: number;
  /** The discs that the buffers hold, and that dispatches cover. */
  readonly capacity: number;
  readonly plan: GridPlan;
  readonly buffers: ByBuffer<Handle>;
  /** For measurements, which allocate them. */
  readonly results = {
    sums: new Handle(this, 'sums', SUMS),
    runTotals: new Handle(this, 'run totals', SUMS),
    stateTotals: new Handle(this, 'state totals', SUMS),
  };
  readonly lists = {} as Record<ListName, ListSize>;
  variant!: Variant;
  /** The most obstacles that one disc may have to test. */
  mostCapsules = 0;
  /** Rises when a buffer of the step is replaced or the variant changes, which outdates its dispatches. */
  revision = 0;
  private params?: StepParameters;

  constructor(
    device: GPUDevice,
    readonly method: GpuMethod,
    { method: name, setup, discs, clock }: EngineStart,
    { capacity: entries, margin }: WorldOptions,
  ) {
    super(device);
    const capacity = (this.capacity = this.count = discs.count);
    this.plan = margin ? planSearch(setup.box, discs.radius, margin) : planFor(name, setup, discs);
    this.buffers = this.declare(shaders.buffers, {
      ...(Object.fromEntries(BUFFERS.map((name) => [name, 1])) as ByBuffer<number>),
      shapes: capacity,
      motions: capacity,
      carried: capacity * carriedColumns(discs).length,
      tally: sumWords(capacity) + capacity,
      ...method.buffers(capacity, this.plan.binCount),
    });
    const keepsList = method.lists.neighbors !== undefined;
    this.buffers.grid.set(gridValue(this.plan, margin ?? (keepsList ? setup.skin : 0), keepsList));
    this.buffers.control.set({ step: clock.step });
    for (const list of ['contacts', 'neighbors'] as const) {
      const perDisc = method.lists[list];
      this.resize(list, perDisc ? (entries ?? Math.max(LEAST_ENTRIES, perDisc * capacity)) : 0);
    }
  }

  /** Takes the parameters for the steps from `step` on, and outdates the neighbour list. */
  configure(params: StepParameters, step: number): void {
    const { buffers, plan } = this;
    const variant = {
      RULES: params.rules,
      HEATED: params.walls.some(({ heated }) => heated),
      OBSTACLES: params.obstacles !== undefined,
      KINETIC: params.sampling.kinetic,
      LEVELS: plan.levels.length > 1,
      FOLDED: isFolded(plan),
      BY_PRIORITY: this.method.ordersBins ?? false,
    };
    const hasNewObstacles = !this.params || params.obstacles !== this.params.obstacles;
    if (hasNewObstacles || JSON.stringify(variant) !== JSON.stringify(this.variant)) this.revision++;
    if (hasNewObstacles) {
      buffers.capsules.set(capsulesValue(params.obstacles));
      const starts = params.obstacles?.starts ?? Uint32Array.of(0);
      this.mostCapsules = starts.reduce(
        (most, end, cell) => Math.max(most, end - starts[cell && cell - 1]),
        0,
      );
    }
    if (params.obstacles && !this.params?.obstacles) buffers.starts.allocate(this.capacity);
    buffers.params.set(paramsValue(params, this));
    buffers.stale.set(step + 1);
    [this.params, this.variant] = [params, variant];
  }

  override stage(shader: Shader, workgroups: [number, number], options: StageOptions = {}): Dispatch {
    const bind = { ...this.buffers, ...options.bind };
    return super.stage(shader, workgroups, { variant: this.variant, ...options, bind });
  }

  /** One invocation for each disc. */
  overDiscs(shader: Shader, options?: StageOptions): Dispatch {
    return this.stage(shader, covering(shader, this.capacity), options);
  }

  buffersOf(list: ListName): { entries: Handle; shards: Handle } {
    const { pairs, shards, neighbors, neighbor_shards } = this.buffers;
    return list === 'contacts' ? { entries: pairs, shards } : { entries: neighbors, shards: neighbor_shards };
  }

  /** If a list has lost entries, enlarges it and forgets the search that lost them. Tells whether it had. */
  async growIfFull(list: ListName): Promise<boolean> {
    const { lost } = await this.buffersOf(list).shards.read();
    if (lost === 0) return false;
    const { shards, shard_capacity, limit } = this.lists[list];
    if (shards * shard_capacity === limit || lost > limit) throw tooManyPairs(limit);
    await this.fetch([], () => {
      this.resize(list, GROWTH * (shards * shard_capacity + lost));
      for (const { buffer } of [this.buffers.heads, this.buffers.shards])
        this.submit((encoder) => encoder.clearBuffer(buffer));
    });
    return true;
  }

  private resize(list: ListName, wanted: number): void {
    const { entries, shards } = this.buffersOf(list);
    const size = (this.lists[list] = listSize(this.capacity, wanted, entries.layout, this.device.limits));
    const queues = list === 'contacts' ? 2 : 0;
    entries.allocate(size.shards * size.shard_capacity);
    shards.allocate(size.shards * (COUNTERS + queues * size.shard_capacity));
    this.buffers.lists.set(this.lists);
    this.revision++;
  }
}
