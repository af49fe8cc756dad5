// Lays out one run in the kernels' memory: kernels/world.ts says what each array is.
import type { Tick } from '../model/clock.js';
import { COLUMNS, columnsOf } from '../model/columns.js';
import { takeCensus, type Discs, type Slots } from '../model/discs.js';
import type { Setup } from '../model/engine.js';
import type { GridPlan } from '../model/grid-plan.js';
import { LIMITS } from '../model/limits.js';
import type { CapsuleMap, StepParameters } from '../model/parameters.js';
import { SUMS, emptyTally, totalsOf, type Totals } from '../model/tally.js';
import type { SlotColumn } from '../reference/slots.js';
import { fieldsOf, sizeOf, type Heap } from './heap.js';
import type { Kernels } from './kernels.js';
import { PairLists } from './pair-lists.js';
import { Records } from './records.js';

/** A chunk of so many discs fits a core's own cache. */
const CHUNK_DISCS = 2 ** 15;
/** Several, so that a thread that is done can take work from one that is not. */
const CHUNKS_A_THREAD = 4;
/** Pairs between chunks are left to one thread, so chunks must not get thin. */
const MOST_CHUNKS = 256;

export class Workspace {
  readonly records: Records;
  readonly contacts: PairLists;
  readonly neighbors: PairLists;
  /** The address of each chunk. */
  private readonly chunks: number[];
  private readonly forces: number;
  /** The memory ends with what changes size: the obstacles' map, the neighbours, then the contacts. */
  private readonly mapStart: number;
  private neighborsStart: number;
  private contactsStart = 0;
  private map?: CapsuleMap | null = null;
  private readonly tickPlaces: number[];

  constructor(
    readonly heap: Heap,
    readonly kernels: Kernels,
    private readonly start: { setup: Setup; discs: Discs },
    slots: Slots,
    plan: GridPlan | undefined,
    threads: number,
  ) {
    const { count } = slots;
    const { box, skin } = start.setup;
    const { WORLD, X_AXIS, Y_AXIS, TICK } = kernels;
    heap.end = kernels.HEAP;
    this.records = new Records(heap, WORLD, slots);
    const chunkCount = Math.min(
      MOST_CHUNKS,
      Math.max(Math.ceil(count / CHUNK_DISCS), threads > 1 ? CHUNKS_A_THREAD * threads : 1),
    );
    this.chunks = this.divide(chunkCount, plan?.binCount ?? 0);
    this.contacts = new PairLists(heap, kernels, { count, chunkCount }, () => this.placeContacts());
    this.neighbors = new PairLists(heap, kernels, { count, chunkCount }, () => this.placeNeighbors());
    const { smallestRadius, largestRadius } = takeCensus(start.discs);
    const words = (each: number): number => heap.take(4 * each * count);
    this.set({
      ...{ smallestRadius, largestRadius, skin, mostPairs: LIMITS.pairs, mostInCell: LIMITS.cellDiscs },
      ...{ sketches: words(1), bins: words(1), listed: words(1), marks: heap.take(count) },
      ...{ anchors: words(2), lastHit: words(1), origins: words(2) },
      ...{
        chunks: this.chunks[0],
        chunkCount,
        contacts: this.contacts.address,
        neighbors: this.neighbors.address,
      },
    });
    for (const [address, { size, periodic }] of [
      [X_AXIS, box.x],
      [Y_AXIS, box.y],
    ] as const)
      heap.write('Axis', address, { size, period: periodic ? size : 0 });
    heap.write('Team', kernels.TEAM, { threads });
    kernels.planSketches(2 * (plan?.levels.at(-1)?.largestRadius || smallestRadius));
    if (plan) this.placeCells(plan);
    this.placeHashed();
    this.forces = heap.take(LIMITS.forces * sizeOf('Force'));
    this.mapStart = this.neighborsStart = heap.end;
    this.tickPlaces = [
      ...['stamp', 'dither', 'keyLow', 'keyHigh', 'sampled'].map((name) => heap.placeOf('Tick', TICK, name)),
      ...[X_AXIS, Y_AXIS].flatMap((axis) =>
        ['low', 'high', 'gravity'].map((name) => heap.placeOf('Axis', axis, name)),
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
    const { heap, kernels, forces } = this;
    heap.write('Parameters', kernels.PARAMETERS, {
      ...params,
      ...params.discs,
      forces,
      forceCount: params.forces.length,
    });
    heap.write('Sampling', kernels.SAMPLING, params.sampling);
    params.forces.forEach((force, k) => heap.write('Force', forces + k * sizeOf('Force'), force));
    if (params.obstacles !== this.map) this.placeMap(params.obstacles);
  }

  /** By places worked out once, since a small scene's step takes less time than `write`. */
  setTick({ stamp, dither, key, sampled, x, y, gravityX, gravityY }: Tick): void {
    const values = [
      stamp,
      dither,
      key[0],
      key[1],
      +sampled,
      x.low,
      x.high,
      gravityX,
      y.low,
      y.high,
      gravityY,
    ];
    for (let k = 0; k < values.length; k++) this.heap.words[this.tickPlaces[k]] = values[k];
  }

  /** Calls `visit` with each slot that the last task listed. */
  forListed(visit: (slot: number) => void): void {
    const { heap } = this;
    for (const chunk of this.chunks) {
      const count = heap.read('Chunk', chunk, 'listed');
      if (count === 0) continue;
      const first = this.get('listed') / 4 + heap.read('Chunk', chunk, 'evenFirst');
      for (let k = first; k < first + count; k++) visit(heap.words[k]);
    }
  }

  /** Adds what the chunks have summed to `totals`, and leaves them at 0. */
  drainSums(totals: Totals = totalsOf(emptyTally())): Totals {
    const names = SUMS.filter((name) => fieldsOf('Chunk').includes(name));
    for (const chunk of this.chunks) {
      for (const name of names) totals[name] += this.heap.drain('Chunk', chunk, name);
      totals.fastest = Math.max(totals.fastest, Number(this.heap.drain('Chunk', chunk, 'fastest')));
    }
    return totals;
  }

  private divide(chunkCount: number, binCount: number): number[] {
    const { heap, kernels, records } = this;
    const address = heap.take(chunkCount * kernels.CHUNK_BYTES);
    const slotAt = (k: number): number =>
      Math.min(records.count, 4 * Math.ceil((k * records.count) / chunkCount / 4));
    const binAt = (k: number): number => Math.floor((k * binCount) / chunkCount);
    return Array.from({ length: chunkCount }, (_, number) => {
      const chunk = address + number * kernels.CHUNK_BYTES;
      const [first, end] = [slotAt(number), slotAt(number + 1)];
      heap.write('Chunk', chunk, {
        number,
        first,
        end,
        evenFirst: first,
        evenEnd: end,
        firstBin: binAt(number),
        endBin: binAt(number + 1),
      });
      return chunk;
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

  private placeHashed(): void {
    const { discs } = this.start;
    const columns = columnsOf(discs)
      .filter((name) => COLUMNS[name].hashed)
      .map((name) =>
        COLUMNS[name].use === 'carried'
          ? { byIndex: this.heap.put(discs[name]!) }
          : { offset: this.records.offsetOf(name as SlotColumn) },
      );
    this.set({ hashed: this.heap.putAll('HashedColumn', columns), hashedCount: columns.length });
  }

  private placeMap(map: CapsuleMap | undefined): void {
    const { heap, kernels } = this;
    this.map = map;
    heap.end = this.mapStart;
    const fields = map && {
      perCell: kernels.divisorOf(map.cellSize),
      columns: map.columns,
      margin: map.margin,
      starts: heap.put(map.starts),
      entries: heap.putAll('Capsule', map.entries),
    };
    heap.write('CapsuleMap', kernels.OBSTACLES, fields ?? { entries: 0 });
    this.neighborsStart = heap.end;
    this.placeNeighbors();
  }

  private placeNeighbors(): void {
    this.heap.end = this.neighborsStart;
    this.neighbors.place(0);
    this.contactsStart = this.heap.end;
    this.placeContacts();
  }

  private placeContacts(): void {
    this.heap.end = this.contactsStart;
    this.contacts.place(this.kernels.SCRATCH_BYTES);
  }
}
