// All the buffers of one scene and method on a device.
import { isFolded, planSearch, type GridPlan } from '../../core/grid-plan.js';
import { tooManyPairs } from '../../core/limits.js';
import { HIT_WORDS, mostHitsInStep, type HitLog } from '../../physics/hits.js';
import { exchangesDiscs, hasPistons, notesStarts, type StepParameters } from '../../physics/parameters.js';
import { SPRING_WORDS } from '../../physics/soft/springs.js';
import { startingProgress, type Population } from '../../physics/sources/exchange.js';
import { listMargin, mayTouch, planForStart, radiiToPlanFor, type EngineStart } from '../engine.js';
import { after, blocksOf } from './blocks.js';
import { covering, type Dispatch } from './dispatch.js';
import { layoutOf, type Shader } from './layout.js';
import type { Variant } from './pipelines.js';
import { RINGS, Rings } from './rings.js';
import { shaders } from './shaders.js';
import { THRESHOLDS, listSize, tallyCopiesFor, sumWords, type ListSize, type Thresholds } from './sizes.js';
import { capsulesValue, gridValue, hitFilterValue, paramsValue } from './values.js';
import { carriedWords } from './words.js';
import { Handle, Workspace, type StageOptions } from './workspace.js';

const { COUNTERS } = shaders.link.constants;
export const SUMS = layoutOf(shaders.buffers, 'tally');
const LEAST_ENTRIES = 256;
const GROWTH = 1.5;
/** Three sums. */
export const OBSTACLE_WORDS = 12;

/** Those of shaders/lib/buffers.wgsl. One that a run has no use for may still be bound, and has one element. */
// prettier-ignore
const BUFFERS = [
  'params', 'ticks', 'control', 'grid', 'lists', 'bins', 'stale', 'shapes', 'motions', 'carried', 'tally',
  'blocks', 'places', 'aside', 'bin_heads', 'bin_counts', 'tile_totals', 'bin_starts', 'priorities', 'crowds',
  'shards', 'pairs', 'heads', 'chain_sorts', 'neighbor_shards', 'neighbors', 'anchors', 'capsules', 'starts',
  'rings', 'movers', 'offers', 'candidates', 'population', 'choice', 'springs', 'tables', 'bonds', 'slots',
] as const;
type BufferName = (typeof BUFFERS)[number];
export type BufferLengths = Partial<Record<BufferName, number>>;
export type ListName = 'contacts' | 'neighbors';

/** What a method needs beside the discs. */
export interface Needs {
  buffers?(world: GpuWorld): BufferLengths;
  /** The lists that it keeps, with the entries for each disc that they start with. */
  lists: Partial<Record<ListName, number>>;
}

export interface WorldOptions {
  /** The entries that each list starts with. Tests make it tiny. */
  capacity?: number;
  /** The waves of the first step. */
  waves?: number;
  /** Makes the grid method's cells reach this far beyond the radii. */
  margin?: number;
  thresholds?: Partial<Thresholds>;
}

export class GpuWorld extends Workspace {
  /** As of the last read-back or edit. */
  population: Population;
  /** The discs that the buffers hold, and that dispatches cover. */
  readonly capacity: number;
  readonly plan: GridPlan;
  /** Coarser cells, by which the discs are sorted now and then so that those close in space are close in memory. */
  readonly blockPlan: GridPlan;
  readonly thresholds: Thresholds;
  readonly buffers: Record<BufferName, Handle>;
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
  private readBacks = 0;
  params!: StepParameters;
  rings!: Rings;
  hitLog?: HitLog;
  /** Where the records of hits begin among the tally's words, and where the claims and the obstacles' sums do. */
  readonly hitsWord: number;
  private readonly claimsWord: number;
  readonly impulsesWord: number;

  constructor(
    device: GPUDevice,
    private readonly method: Needs,
    readonly start: EngineStart,
    { capacity: entries, margin, thresholds }: WorldOptions,
  ) {
    super(device);
    const { setup, discs, clock, progress, hitFilter } = start;
    const capacity = (this.capacity = start.capacity);
    this.population = { ...(progress ?? startingProgress(discs.id)), count: discs.count, used: discs.count };
    this.thresholds = { ...THRESHOLDS, ...thresholds };
    const plan = margin ? planSearch(setup.box, radiiToPlanFor(start), margin) : planForStart(start);
    this.plan = after(this.thresholds.emptyBins, plan);
    this.blockPlan = after(this.thresholds.emptyBins, blocksOf(plan));
    this.hitsWord = sumWords(capacity);
    this.claimsWord = this.hitsWord + (hitFilter ? 2 * HIT_WORDS * mostHitsInStep(capacity) : 0);
    this.impulsesWord = this.claimsWord + (discs.claim ? capacity : 0);
    this.buffers = this.declare(shaders.buffers, {
      ...(Object.fromEntries(BUFFERS.map((name) => [name, 1])) as Record<BufferName, number>),
      shapes: capacity,
      motions: capacity,
      carried: capacity * carriedWords(discs).length,
      tally: this.impulsesWord,
      springs: start.springs ? SPRING_WORDS * capacity : 1,
      slots: start.bonds ? capacity : 1,
      heads: method.lists.contacts ? capacity : 1,
      ...method.buffers?.(this),
    });
    const keepsList = method.lists.neighbors !== undefined;
    this.buffers.grid.set(
      gridValue(this.plan, this.thresholds, margin ?? (keepsList ? listMargin(start) : 0), keepsList),
    );
    this.buffers.grid.setMember('skin', setup.skin);
    if (start.bonds) this.buffers.bonds.write(start.bonds.buffer);
    this.buffers.blocks.set(gridValue(this.blockPlan, this.thresholds, 0, false));
    this.buffers.control.set({ step: clock.step });
    for (const list of ['contacts', 'neighbors'] as const) {
      const perDisc = method.lists[list];
      this.resize(list, perDisc ? (entries ?? Math.max(LEAST_ENTRIES, perDisc * capacity)) : 0);
    }
  }

  get count(): number {
    return this.population.count;
  }

  override async fetch(sources: GPUBufferBinding[], commands?: () => void): Promise<ArrayBuffer[]> {
    if (++this.readBacks > this.thresholds.mostReadBacks) throw tooManyPairs(this.thresholds.mostPairs);
    return super.fetch(sources, commands);
  }

  /** Takes the parameters for the steps from `step` on, and outdates the neighbour list. */
  configure(params: StepParameters, step: number): void {
    const { buffers, plan, capacity } = this;
    const { discs, hitFilter, listing, bonds } = this.start;
    const variant = {
      HEATED: [...params.walls, ...params.surfaces].some(({ heated }) => heated),
      WALLS: !(params.box.x.periodic && params.box.y.periodic),
      OBSTACLES: params.obstacles !== undefined,
      KINETIC: params.sampling.kinetic,
      LEVELS: plan.levels.length > 1,
      FOLDED: isFolded(plan),
      INTERACTIONS: params.interactions.length > 0,
      HITS: hitFilter !== undefined,
      MOVERS: params.bodies.length > 0,
      OPEN: exchangesDiscs(params),
      INSTANT: params.law.isInstant,
      SPRINGS: params.law.hasSprings,
      SPIN: discs.spin !== undefined,
      PINNED: discs.pinned !== undefined,
      RESTS: discs.sag !== undefined,
      FORCES: params.forces.length > 0,
      RANGED: params.ranged !== undefined,
      TABLES: Boolean(params.ranged?.tables.length),
      COHESION: Boolean(params.ranged?.cohesionRange),
      BONDS: bonds !== undefined,
      TOUCHES: mayTouch(listing, params),
      NOISE: params.noise > 0,
      PROPELLED: params.propulsion.length > 0,
      REACTS: discs.claim !== undefined,
      PASSES: params.surfaces.some(({ passes }) => passes !== 0),
      PISTONS: hasPistons(params),
      FINISHED_LATER:
        Boolean(hitFilter ?? params.ranged ?? discs.claim) ||
        hasPistons(params) ||
        !params.law.isInstant ||
        params.bodies.length > 0 ||
        exchangesDiscs(params),
    };
    if (params.ranged && params.ranged.tables !== this.params?.ranged?.tables) {
      this.reserve('tables', params.ranged.tables.length);
      buffers.tables.writeAt(0, params.ranged.tables);
    }
    const hasNewObstacles = !this.params || params.obstacles !== this.params.obstacles;
    const before = this.params && this.outline;
    const [hadObstacles, hadMap] = [this.params && notesStarts(this.params), this.params?.obstacles];
    [this.params, this.variant, this.rings] = [params, variant, new Rings(buffers, params)];
    for (const ring of RINGS) this.reserve(ring, this.rings.steps * this.rings.room[ring]);
    if (hasNewObstacles || this.outline !== before) this.revision++;
    if (hasNewObstacles) {
      buffers.capsules.set(capsulesValue(params.obstacles));
      const starts = params.obstacles?.starts ?? Uint32Array.of(0);
      this.mostCapsules = starts.reduce(
        (most, end, cell) => Math.max(most, end - starts[cell && cell - 1]),
        0,
      );
    }
    if (notesStarts(params) && (!hadObstacles || (params.obstacles && !hadMap))) {
      buffers.starts.allocate(capacity);
      this.revision++;
    }
    this.reserve('tally', this.impulsesWord + OBSTACLE_WORDS * params.obstacleCount);
    if (variant.OPEN) this.reserve('population', this.rings.room.candidates + capacity);
    const carried = carriedWords(discs);
    buffers.params.set({
      ...paramsValue(params),
      ...(hitFilter && hitFilterValue(hitFilter)),
      ...{ capacity, tally_copies: tallyCopiesFor(capacity), impulses_word: this.impulsesWord },
      ...{ carried_words: carried.length, sector_word: carried.indexOf('sectorX') },
      ...{ spin_word: carried.indexOf('spin'), pinned_word: carried.indexOf('pinned') },
      sag_word: carried.indexOf('sag'),
      ...{ force_word: carried.indexOf('forceX'), claims_word: this.claimsWord },
      most_hits: mostHitsInStep(capacity),
    });
    // The slots of leavers lie where new rings may have the marks of their candidates.
    if (variant.OPEN) this.submit((encoder) => encoder.clearBuffer(buffers.population.buffer));
    this.takePopulation(step);
  }

  /** Tells the stages of `population`, and outdates the neighbour list. */
  takePopulation(step: number): void {
    const { count, used, nextId, owed, made } = this.population;
    this.buffers.params.setMember('count', count);
    if (this.start.progress) this.buffers.population.set({ count, used, next_id: nextId, owed, made });
    this.buffers.stale.set(step + 1);
  }

  reserve(name: BufferName, length: number): void {
    if (this.buffers[name].reserve(length)) this.revision++;
  }

  /** All that the list of a step's dispatches depends on, but for the buffers. */
  private get outline(): string {
    return JSON.stringify([this.variant, this.rings.room]);
  }

  override stage(shader: Shader, workgroups: [number, number], options: StageOptions = {}): Dispatch {
    // The lists last only through a step, and the sort's places only until it begins.
    const bind = { ...this.buffers, links: this.buffers.places, ...options.bind };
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
    const size = (this.lists[list] = listSize(
      this.capacity,
      this.thresholds,
      wanted,
      entries.layout,
      this.device.limits,
    ));
    const queues = list === 'contacts' ? 2 : 0;
    entries.allocate(size.shards * size.shard_capacity);
    shards.allocate(size.shards * (COUNTERS + queues * size.shard_capacity));
    this.buffers.lists.set({ ...this.lists, longest_chain: this.thresholds.longestChain });
    this.revision++;
  }
}
