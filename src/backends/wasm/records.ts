// The discs in the kernels' memory: records of four words, an array for each kind. The table of columns fills them.
import { columnFor, type ColumnName } from '../../core/columns.js';
import type { Discs, Carried, Slots } from '../../core/discs.js';
import { ENTRIES, STRETCHES, SpringTable, springTable } from '../../physics/soft/springs.js';
import type { World } from '../../physics/world.js';
import type { DiscMemory } from '../host/disc-store.js';
import { carriedColumns, slotColumns, type SlotColumn } from '../host/slots.js';
import { fieldsOf, padded, type Heap } from './heap.js';

const WORDS = 4;
const SPRING_RECORDS = STRETCHES / WORDS + ENTRIES;

const isUnsigned = (name: string): boolean =>
  name === 'index' || name === 'priority' || columnFor(name as ColumnName)?.type === 'u32';

export class Records implements DiscMemory {
  readonly stride = WORDS;
  /** The address of each carried column. */
  readonly addresses: Record<string, number>;
  /** The name of each of a disc's words. Those that are not among the `columns` stay 0. */
  private readonly places: string[];
  private readonly columns: SlotColumn[];
  /** From one array to the next, in bytes. */
  private readonly pitch: number;
  private readonly motionsPlace: number;
  /** Cached views of the two places that sorts move the discs between, and of the carried columns. They lie in `viewed`. */
  private readonly views = new Map<number, Slots | Carried>();
  private viewed?: Int32Array;

  /** `slots` are the same discs, in the slots where they begin. */
  constructor(
    private readonly heap: Heap,
    private readonly world: number,
    discs: Discs,
    slots: Slots,
    capacity: number,
  ) {
    const [hasSpin, hasPinned] = [discs.spin !== undefined, discs.pinned !== undefined];
    const kinds = ['Motion', 'Traits'];
    if (hasSpin || hasPinned) kinds.push('Turning');
    if (discs.sag) kinds.push('Resting');
    if (discs.forceX) kinds.push('NetForce');
    this.places = kinds.flatMap((kind) => Array.from({ length: WORDS }, (_, word) => fieldsOf(kind)[word]));
    this.columns = slotColumns(discs);
    const pitch = (this.pitch = padded(4 * WORDS * capacity));
    const records = kinds.length;
    const resting = discs.sag ? this.offsetOf('sag') : 0;
    const [motions, spare] = [heap.take(records * pitch), heap.take(records * pitch)];
    this.addresses = Object.fromEntries(
      carriedColumns(discs).map((name) => [name, heap.put(discs[name]!, capacity)]),
    );
    heap.write('World', world, {
      records,
      hasSpin,
      hasPinned,
      resting,
      netForces: discs.forceX ? this.offsetOf('forceX') : 0,
      pitch,
      motions,
      spare,
      claim: 0,
      ...this.addresses,
    });
    this.motionsPlace = heap.placeOf('World', world, 'motions');
    for (const name of this.columns) {
      const [column, words] = [slots[name]!, this.view(name)];
      for (let slot = 0; slot < discs.count; slot++) words[WORDS * slot] = column[slot];
    }
  }

  placeSprings(rows: Int32Array, ids: Uint32Array): void {
    const { heap } = this;
    const [springs, spareSprings, kicks] = [SPRING_RECORDS, SPRING_RECORDS, 1].map((records) =>
      heap.take(records * this.pitch),
    );
    heap.write('World', this.world, { springs, spareSprings, kicks });
    if (rows.length === 0) return;
    const [byIndex, { index }] = [springTable(rows, ids)!, this.slots()];
    const bySlot = this.springs()!.table;
    for (let slot = 0; slot < ids.length; slot++) bySlot.copy(slot, byIndex, index[WORDS * slot]);
  }

  /** It holds until the next sort, or until the memory grows. */
  springs(): World['springs'] {
    const address = this.heap.read('World', this.world, 'springs');
    if (!address) return undefined;
    const table = new SpringTable(this.heap.words.subarray(address / 4), WORDS, this.springOffset);
    return { table, placeOf: (slot) => slot / WORDS };
  }

  /** Springs lie in records too, and each entry's three stretches begin a new one: see kernels/soft/springs.ts. */
  private readonly springOffset = (word: number): number => {
    const place = word < STRETCHES ? word : word + Math.floor((word - STRETCHES) / 3);
    return (place >> 2) * (this.pitch / 4) + (place & 3);
  };

  /** From a disc's first word to one of its others, in bytes. */
  offsetOf(name: SlotColumn): number {
    const place = this.places.indexOf(name);
    return Math.floor(place / WORDS) * this.pitch + 4 * (place % WORDS);
  }

  /** Slot s is at 4 s. It holds until the next sort, or until the memory grows. */
  private view(name: SlotColumn): Int32Array {
    const { words } = this.heap;
    return words.subarray(((words[this.motionsPlace] >>> 0) + this.offsetOf(name)) / 4);
  }

  /** The discs in place, with no count. */
  slots(): Slots {
    return this.cached(this.heap.words[this.motionsPlace], this.columns, (name) => this.view(name)) as Slots;
  }

  carried(): Carried {
    const { addresses, heap } = this;
    return this.cached(0, Object.keys(addresses), (name) =>
      heap.words.subarray(addresses[name] / 4),
    ) as Carried;
  }

  private cached<Name extends string>(
    key: number,
    names: Name[],
    view: (name: Name) => Int32Array,
  ): Slots | Carried {
    if (this.heap.words !== this.viewed) this.views.clear();
    this.viewed = this.heap.words;
    if (!this.views.has(key)) {
      const columns = names.map((name) => {
        const words = view(name);
        return [name, isUnsigned(name) ? new Uint32Array(words.buffer, words.byteOffset) : words];
      });
      this.views.set(key, Object.fromEntries(columns));
    }
    return this.views.get(key)!;
  }
}
