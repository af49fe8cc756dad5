// The discs in the kernels' memory: records of four words, an array for each kind. The table of columns fills them.
import { COLUMNS, columnFor, columnsOf } from '../model/columns.js';
import type { Discs, Slots } from '../model/discs.js';
import { slotColumns, type SlotColumn } from '../reference/slots.js';
import { fieldsOf, padded, type Heap } from './heap.js';

const WORDS = 4;

export class Records {
  readonly count: number;
  /** Those that kernels know by name, in their order, and then any others. */
  private readonly columns: SlotColumn[];
  private readonly changed: SlotColumn[];
  /** From one array to the next, in bytes. */
  private readonly pitch: number;
  private readonly motionsPlace: number;
  /** Of the two places that sorts move the discs between, while the memory is `viewed`. */
  private readonly views = new Map<number, Slots>();
  private viewed?: Int32Array;

  constructor(
    private readonly heap: Heap,
    world: number,
    discs: Slots,
  ) {
    const count = (this.count = discs.count);
    const known = [...fieldsOf('Motion'), ...fieldsOf('Traits')] as SlotColumn[];
    this.columns = [...new Set([...known, ...slotColumns(discs)])];
    this.changed = columnsOf(discs).filter((name) => COLUMNS[name].use === 'changed') as SlotColumn[];
    const pitch = (this.pitch = padded(4 * WORDS * count));
    const records = Math.ceil(this.columns.length / WORDS);
    const [motions, spare] = [heap.take(records * pitch), heap.take(records * pitch)];
    heap.write('World', world, { count, records, pitch, motions, spare });
    this.motionsPlace = heap.placeOf('World', world, 'motions');
    for (const name of this.columns) {
      const [column, words] = [discs[name]!, this.view(name)];
      for (let slot = 0; slot < count; slot++) words[WORDS * slot] = column[slot];
    }
  }

  /** From a disc's first word to one of its others, in bytes. */
  offsetOf(name: SlotColumn): number {
    const place = this.columns.indexOf(name);
    return Math.floor(place / WORDS) * this.pitch + 4 * (place % WORDS);
  }

  /** Slot s is at 4 s. It holds until the next sort, or until the memory grows. */
  private view(name: SlotColumn): Int32Array {
    const { words } = this.heap;
    return words.subarray(((words[this.motionsPlace] >>> 0) + this.offsetOf(name)) / 4);
  }

  /** The discs in place, for the rules of src/model. There slot s goes by the number 4 s. */
  inPlace(): Slots {
    const { words } = this.heap;
    if (words !== this.viewed) this.views.clear();
    this.viewed = words;
    const motions = words[this.motionsPlace];
    if (!this.views.has(motions)) this.views.set(motions, this.viewAll());
    return this.views.get(motions)!;
  }

  private viewAll(): Slots {
    const columns = this.columns.map((name) => {
      const words = this.view(name);
      const unsigned = name === 'index' || name === 'priority' || columnFor(name).type === 'u32';
      return [name, unsigned ? new Uint32Array(words.buffer, words.byteOffset) : words];
    });
    return Object.fromEntries([['count', this.count], ...columns]);
  }

  /** Of values that lie `stride` words apart by slot, a copy in the order of indices. */
  byIndex(words: Int32Array, stride: number): Int32Array {
    const index = this.view('index');
    const ordered = new Int32Array(this.count);
    for (let slot = 0; slot < ordered.length; slot++) ordered[index[WORDS * slot]] = words[stride * slot];
    return ordered;
  }

  /** The discs as they stand. `start` supplies the columns that steps do not change. */
  read(start: Discs): Discs {
    const columns = this.changed.map((name) => [name, this.byIndex(this.view(name), WORDS)]);
    return { ...start, ...Object.fromEntries(columns) };
  }

  /** A copy with an array for each column. */
  copy(): Slots {
    const inPlace = this.inPlace();
    const columns = this.columns.map((name) => {
      const words = inPlace[name]!;
      const column = words.slice(0, this.count);
      for (let slot = 0; slot < column.length; slot++) column[slot] = words[WORDS * slot];
      return [name, column];
    });
    return Object.fromEntries([['count', this.count], ...columns]);
  }
}
