// Lays out one run in the kernels' memory: kernels/world.ts says what each array is.
import { hashedIn, liesBySlot } from '../../core/columns.js';
import type { Discs, Slots } from '../../core/discs.js';
import type { GridPlan } from '../../core/grid-plan.js';
import { LIMITS, LONGEST_SIDE, MOST_MOVER_IMAGES } from '../../core/limits.js';
import { SUMS, emptyTally, totalsOf, type ObstacleImpulses, type Totals } from '../../core/tally.js';
import type { Tick } from '../../physics/clock.js';
import { BOND_WORDS } from '../../physics/forces/bonds.js';
import { HIT_WORDS, mostHitsInStep, type HitFilter, type HitLog } from '../../physics/hits.js';
import {
  interactionOf,
  notesStarts,
  type CapsuleMap,
  type StepParameters,
} from '../../physics/parameters.js';
import type { Offer } from '../../physics/sources/births.js';
import type { Blocked } from '../../physics/sources/exchange.js';
import type { Mover } from '../../physics/surfaces/bodies.js';
import { mayTouch, type EngineStart } from '../engine.js';
import type { SlotColumn } from '../host/slots.js';
import { fieldsOf, sizeOf, type Heap } from './heap.js';
import type { Kernels } from './module.js';
import { PairLists } from './pair-lists.js';
import { Records } from './records.js';
import { drainObstacles, writeMovers, writeOffers } from './surfaces.js';

/** A chunk of so many discs fits a core's own cache. */
const CHUNK_DISCS = 2 ** 15;
/** Several, so that a thread that is done can take work from one that is not. */
const CHUNKS_A_THREAD = 4;

/** Around the cells that list any obstacle. */
function boundsOf({
  starts,
  columns,
  cellSize,
}: CapsuleMap): Record<'left' | 'bottom' | 'right' | 'top', number> {
  let [left, bottom, right, top] = [LONGEST_SIDE, LONGEST_SIDE, 0, 0];
  for (let cell = 0; cell + 1 < starts.length; cell++) {
    if (starts[cell] === starts[cell + 1]) continue;
    const [x, y] = [(cell % columns) * cellSize, Math.floor(cell / columns) * cellSize];
    [left, bottom] = [Math.min(left, x), Math.min(bottom, y)];
    [right, top] = [Math.max(right, x + cellSize), Math.max(top, y + cellSize)];
  }
  return { left, bottom, right, top };
}

const CHUNK_SUMS = SUMS.filter((name) => fieldsOf('Chunk').includes(name));

export class Workspace {
  readonly records: Records;
  readonly contacts: PairLists;
  readonly neighbors: PairLists;
  /** Whether `neighbors` was built for the present discs and parameters. */
  hasNeighborList = false;
  /** The address of each chunk. */
  private readonly chunks: number[];
  /** The addresses of the lists among the parameters. */
  private readonly lists: Record<
    'forces' | 'surfaces' | 'walls' | 'sinks' | 'interactions' | 'propulsion',
    number
  >;
  /** The memory ends with what changes size: the obstacles' map, the tables of forces, the neighbours, then the contacts. */
  private readonly mapStart: number;
  private neighborsStart: number;
  private contactsStart = 0;
  private map?: CapsuleMap | null = null;
  private tables?: Int32Array;
  private obstacleCount = 0;
  private readonly tickPlaces: number[];

  constructor(
    readonly heap: Heap,
    readonly kernels: Kernels,
    private readonly start: EngineStart,
    slots: Slots,
    plan: GridPlan | undefined,
    private readonly threads: number,
    /** What the obstacles have been given, but for what the kernels still hold. */
    private readonly impulses: ObstacleImpulses,
  ) {
    const { capacity, discs, setup, census, listing, bonds } = start;
    const { box, skin } = setup;
    const { WORLD, X_AXIS, Y_AXIS, TICK } = kernels;
    heap.clearFrom(kernels.HEAP);
    heap.words.fill(0, kernels.FORCES / 4, (kernels.FORCES + sizeOf('Forces')) / 4);
    this.records = new Records(heap, WORLD, discs, slots, capacity);
    const chunkCount = Math.min(
      kernels.MOST_CHUNKS,
      Math.max(Math.ceil(capacity / CHUNK_DISCS), threads > 1 ? CHUNKS_A_THREAD * threads : 1),
    );
    this.chunks = this.divide(chunkCount, discs.count, plan?.binCount ?? 0);
    const sizes = { count: capacity, chunkCount };
    this.contacts = new PairLists(heap, kernels, sizes, () => this.placeContacts());
    this.neighbors = new PairLists(heap, kernels, sizes, () => this.placeNeighbors());
    const { smallestRadius, largestRadius } = census;
    const words = (each: number): number => heap.take(4 * each * capacity);
    this.set({
      ...{ smallestRadius, largestRadius, skin, mostPairs: LIMITS.pairs, mostInCell: LIMITS.cellDiscs },
      ...{ sketches: words(1), bins: words(1), listed: words(1), marks: heap.take(capacity) },
      ...{
        anchors: words(start.method === 'neighbors' ? 2 : 1),
        origins: words(2),
      },
      ...{ chunkCount, contacts: this.contacts.address, neighbors: this.neighbors.address },
      movers: heap.take(MOST_MOVER_IMAGES * sizeOf('Mover')),
      largestFirst: !plan && !start.progress,
    });
    for (const [address, { size, periodic }] of [
      [X_AXIS, box.x],
      [Y_AXIS, box.y],
    ] as const)
      heap.write('Axis', address, { size, period: periodic ? size : 0 });
    heap.write('ThreadPool', kernels.THREAD_POOL, { threads });
    kernels.planSketches(2 * (plan?.levels.at(-1)?.largestRadius || smallestRadius));
    if (plan) this.placeCells(plan);
    kernels.setCount(discs.count);
    this.placeHashed(discs);
    if (start.springs) this.records.placeSprings(start.springs, discs.id);
    if (start.hitFilter) this.placeHits(start.hitFilter);
    heap.write('Forces', kernels.FORCES, {
      ...{ reach: listing?.reach ?? 0, isListed: listing !== undefined },
      ...(bonds ? { bonds: heap.put(bonds), bondCount: bonds.length / BOND_WORDS, slots: words(1) } : {}),
    });
    this.lists = {
      forces: heap.take(LIMITS.forces * sizeOf('Force')),
      surfaces: heap.take(LIMITS.surfaces * sizeOf('Surface')),
      walls: heap.take(4 * sizeOf('Surface')),
      sinks: heap.take(16 * LIMITS.sinks),
      interactions: heap.take(LIMITS.interactions * sizeOf('Interaction')),
      propulsion: heap.take(LIMITS.propulsion * sizeOf('Propulsion')),
    };
    this.mapStart = this.neighborsStart = heap.end;
    this.tickPlaces = [
      ...['stepNumber', 'dither', 'keyLow', 'keyHigh', 'sampled', 'countsLaps', 'drag', 'removes'].map(
        (name) => heap.placeOf('Tick', TICK, name),
      ),
      ...[X_AXIS, Y_AXIS].flatMap((axis) =>
        ['low', 'high', 'lowVelocity', 'highVelocity', 'gravity'].map((name) =>
          heap.placeOf('Axis', axis, name),
        ),
      ),
    ];
  }

  get(field: string): number {
    return this.heap.read('World', this.kernels.WORLD, field);
  }

  private set(fields: object): void {
    this.heap.write('World', this.kernels.WORLD, fields);
  }

  /** The words from one of the world's arrays on. */
  array(field: string): Int32Array {
    return this.heap.words.subarray(this.get(field) / 4);
  }

  /** Whether a kernel has raised the alarm since the last call. */
  takeAlarm(): boolean {
    if (!this.get('alarm')) return false;
    this.set({ alarm: 0 });
    return true;
  }

  configure(params: StepParameters): void {
    const { heap, kernels, lists } = this;
    const { forces, surfaces, interactions } = params;
    this.hasNeighborList = false;
    heap.write('Parameters', kernels.PARAMETERS, {
      ...params,
      ...params.discs,
      ...lists,
      forceCount: forces.length,
      sinkCount: params.sinks.length,
      interactionCount: interactions.length,
      gravityBackX: params.gravityBack[0],
      gravityBackY: params.gravityBack[1],
      isPlain: interactions.length + forces.length === 0 && !this.start.hitFilter && !this.start.discs.pinned,
      openWalls: params.walls.reduce((bits, { open }, side) => bits | (+open << side), 0),
      notesOrigins: notesStarts(params),
      isInstant: params.law.isInstant,
    });
    this.set({ moverCount: 0, offerCount: 0 });
    heap.writeAll('Surface', lists.walls, params.walls);
    heap.words.set(params.sinks.flat(), lists.sinks / 4);
    heap.write('Sampling', kernels.SAMPLING, params.sampling);
    heap.writeAll('Force', lists.forces, forces);
    heap.writeAll('Surface', lists.surfaces, surfaces);
    heap.writeAll(
      'Interaction',
      lists.interactions,
      interactions.map(({ types: [lower, higher], become: [becomeLower, becomeHigher], ...rest }) => ({
        lower,
        higher,
        becomeLower,
        becomeHigher,
        ...rest,
      })),
    );
    this.configureForces(params);
    const { obstacles, obstacleCount, ranged } = params;
    if (obstacles !== this.map || obstacleCount !== this.obstacleCount || ranged?.tables !== this.tables)
      this.placeMap(params);
  }

  private configureForces(params: StepParameters): void {
    const [{ heap, kernels, lists }, { listing }] = [this, this.start];
    const { ranged, noise, lightest, lightestRoot, propulsion, interactions } = params;
    const sole =
      listing?.soleType === undefined ? -1 : interactionOf(params, listing.soleType, listing.soleType);
    const isTabled = interactions[sole]?.cutoff > 0 && !ranged?.cohesionRange;
    heap.write('Forces', kernels.FORCES, {
      ...(ranged && {
        forceMass: ranged.forceMass,
        early: ranged.early,
        late: ranged.late,
        cohesionRange: ranged.cohesionRange,
      }),
      ...{ noise, lightest, lightestRoot, propulsion: lists.propulsion, propulsionCount: propulsion.length },
      soleTable: isTabled ? lists.interactions + sole * sizeOf('Interaction') : 0,
      mayTouch: mayTouch(listing, params),
    });
    heap.writeAll('Propulsion', lists.propulsion, propulsion);
  }

  /** As the kernels have marked them. */
  bonds(): Int32Array | undefined {
    const first = this.heap.read('Forces', this.kernels.FORCES, 'bonds') / 4;
    return this.start.bonds && this.heap.words.slice(first, first + this.start.bonds.length);
  }

  /** Writes to places that were worked out once, since `heap.write` would take longer than a small scene's step. */
  setTick(tick: Tick): void {
    const { words } = this.heap;
    const { x, y } = tick;
    const values = [
      tick.stepNumber,
      tick.dither,
      tick.key[0],
      tick.key[1],
      +tick.sampled,
      +tick.countsLaps,
      tick.drag,
      +tick.removes,
    ];
    values.push(x.low, x.high, x.lowVelocity, x.highVelocity, tick.gravityX);
    values.push(y.low, y.high, y.lowVelocity, y.highVelocity, tick.gravityY);
    for (let k = 0; k < values.length; k++) words[this.tickPlaces[k]] = values[k];
  }

  setMovers(movers: Mover[]): void {
    writeMovers(this.heap, this.get('movers'), movers);
    this.set({ moverCount: movers.length });
  }

  /** Returns the function that tells, after the last task of the step, which candidates are blocked. */
  setOffers(offers: Offer[]): () => Blocked {
    const { address, blocked } = writeOffers(this.heap, offers);
    this.set({ offers: address, offerCount: offers.length });
    return blocked;
  }

  obstacleImpulses(): ObstacleImpulses {
    drainObstacles(this.heap, this.get('obstacleSums'), this.obstacleCount, this.impulses);
    return this.impulses;
  }

  /** Moves the hits that the kernels have recorded in this step to the log. */
  drainHits(log: HitLog): void {
    const { heap, kernels } = this;
    const count = Number(heap.drain('Hits', kernels.HITS, 'count'));
    const [first, capacity] = ['records', 'capacity'].map((field) => heap.read('Hits', kernels.HITS, field));
    log.add(heap.words.subarray(first / 4, first / 4 + HIT_WORDS * Math.min(count, capacity)), count);
    log.endStep(capacity);
  }

  /** The slots that the last task listed. */
  listed(): number[] {
    const { heap } = this;
    return this.chunks.flatMap((chunk) => {
      const first = this.get('listed') / 4 + heap.read('Chunk', chunk, 'evenFirst');
      return [...heap.words.subarray(first, first + heap.read('Chunk', chunk, 'listed'))];
    });
  }

  /** Adds what the chunks have summed to `totals`, and leaves them at 0. */
  drainSums(totals: Totals = totalsOf(emptyTally()), names = CHUNK_SUMS): Totals {
    const own = names.filter((name) => CHUNK_SUMS.includes(name));
    for (const chunk of this.chunks) {
      for (const name of own) totals[name] += this.heap.drain('Chunk', chunk, name);
      totals.fastest = Math.max(totals.fastest, Number(this.heap.drain('Chunk', chunk, 'fastest')));
    }
    return totals;
  }

  private divide(chunkCount: number, count: number, binCount: number): number[] {
    const { heap, kernels } = this;
    const share = (whole: number, k: number): number => Math.floor((k * whole) / chunkCount);
    return Array.from({ length: chunkCount }, (_, number) => {
      const chunk = kernels.CHUNKS + number * kernels.CHUNK_BYTES;
      heap.write('Chunk', chunk, {
        ...{ number, first: share(count, number), end: share(count, number + 1) },
        ...{ firstBin: share(binCount, number), endBin: share(binCount, number + 1) },
      });
      return chunk;
    });
  }

  private placeHits({ types, leastImpulse }: HitFilter): void {
    const { heap, kernels } = this;
    const capacity = mostHitsInStep(this.start.capacity);
    heap.write('Hits', kernels.HITS, {
      ...{ capacity, records: heap.take(4 * HIT_WORDS * capacity), leastImpulse: BigInt(leastImpulse) },
      ...{ types: heap.put(Uint32Array.from(types)), typeCount: types.length },
    });
  }

  private placeCells({ levels, binCount }: GridPlan): void {
    const { heap, kernels } = this;
    const address = heap.take(levels.length * kernels.LEVEL_BYTES);
    for (const [depth, level] of levels.entries()) {
      const at = address + depth * kernels.LEVEL_BYTES;
      heap.write('Level', at, level);
      for (const [k, axis] of [level.x, level.y].entries()) {
        const divisors = { perWidth: kernels.divisorOf(axis.width), perBins: kernels.divisorOf(axis.bins) };
        heap.write('GridAxis', at + (k + 1) * kernels.AXIS_BYTES, { ...axis, ...divisors });
      }
    }
    this.set({ levels: address, levelCount: levels.length, binCount, starts: heap.take(4 * (binCount + 1)) });
  }

  private placeHashed(discs: Discs): void {
    const columns = hashedIn(discs).map((name) =>
      liesBySlot(name)
        ? { offset: this.records.offsetOf(name as SlotColumn) }
        : { byIndex: this.records.addresses[name] },
    );
    this.set({ hashed: this.heap.putAll('HashedColumn', columns), hashedCount: columns.length });
  }

  private placeMap({ obstacles: map, obstacleCount, ranged }: StepParameters): void {
    const { heap, kernels } = this;
    this.obstacleImpulses();
    [this.map, this.obstacleCount, this.tables] = [map, obstacleCount, ranged?.tables];
    heap.end = this.mapStart;
    const fullestCell = map?.starts.reduce(
      (most, start, k, all) => Math.max(most, start - (all[k - 1] ?? 0)),
      0,
    );
    // A soft disc may touch all of a cell, every mover and four walls.
    const touchesAThread = kernels.PLACES + 4 + (obstacleCount && (fullestCell ?? 0) + MOST_MOVER_IMAGES);
    this.set({
      obstacleSums: heap.put(new Int32Array((obstacleCount * sizeOf('ObstacleSums')) / 4)),
      touches: heap.take(this.threads * touchesAThread * kernels.TOUCH_BYTES),
      touchesAThread,
    });
    const fields = map && {
      perCell: kernels.divisorOf(map.cellSize),
      ...boundsOf(map),
      columns: map.columns,
      margin: map.margin,
      starts: heap.put(map.starts),
      entries: heap.putAll('Capsule', map.entries),
    };
    heap.write('CapsuleMap', kernels.OBSTACLES, fields ?? { entries: 0 });
    if (ranged) heap.write('Forces', kernels.FORCES, { tables: heap.put(ranged.tables) });
    this.neighborsStart = heap.end;
    this.placeNeighbors();
  }

  private placeNeighbors(): void {
    this.heap.end = this.neighborsStart;
    this.neighbors.place(this.start.discs.sag ? this.kernels.SCRATCH_BYTES : 0);
    this.contactsStart = this.heap.end;
    this.placeContacts();
  }

  private placeContacts(): void {
    this.heap.end = this.contactsStart;
    this.contacts.place(this.kernels.SCRATCH_BYTES);
  }
}
