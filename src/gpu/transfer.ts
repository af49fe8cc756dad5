// The discs on their way to the GPU and back, as the table of columns describes them.
import { COLUMNS, columnsOf, type ColumnName } from '../model/columns.js';
import type { Discs, Slots } from '../model/discs.js';
import type { Positions } from '../model/engine.js';
import { prioritiesOf, type Rules } from '../model/rules.js';
import { memberOf } from './layout.js';
import { sumWords } from './sizes.js';
import type { GpuWorld } from './world.js';

type SlotColumn = Exclude<keyof Slots, 'count'>;

/** The words of a Shape and then of a Motion, in shaders/lib/structs.wgsl. Every column that a step uses needs one. */
// prettier-ignore
export const WORDS: Record<SlotColumn, number> = { x: 0, y: 1, radius: 2, priority: 3, vx: 4, vy: 5, mass: 6, index: 7 };

export const carriedColumns = (discs: Discs): ColumnName[] =>
  columnsOf(discs).filter((name) => COLUMNS[name].use === 'carried');

/** The number by which `column_of` in shaders/lib/discs.wgsl finds a column. */
export const wordOf = (discs: Discs, name: ColumnName): number =>
  WORDS[name as SlotColumn] ?? 8 + carriedColumns(discs).indexOf(name);

export function uploadDiscs({ buffers, capacity }: GpuWorld, discs: Discs, rules: Rules): void {
  const slots = { ...discs, index: discs.id.map((_, index) => index), priority: prioritiesOf(discs, rules) };
  const records = [new Int32Array(4 * discs.count), new Int32Array(4 * discs.count)];
  for (const [name, word] of Object.entries(WORDS)) {
    const [column, record] = [slots[name as SlotColumn]!, records[word >> 2]];
    for (let slot = 0; slot < discs.count; slot++) record[4 * slot + (word & 3)] = column[slot];
  }
  const carried = new Uint32Array(buffers.carried.buffer.size / 4);
  carriedColumns(discs).forEach((name, k) => carried.set(discs[name]!, k * capacity));
  buffers.shapes.write(records[0].buffer);
  buffers.motions.write(records[1].buffer);
  buffers.carried.write(carried.buffer);
}

export const indexIn = (motions: Int32Array, slot: number): number => motions[4 * slot + (WORDS.index & 3)];

/** The word `first` of records that lie by slot, `stride` words apart, brought into the order of indices. */
function byIndex(
  count: number,
  motions: Int32Array,
  records: Int32Array,
  first: number,
  stride: number,
): Int32Array {
  const column = new Int32Array(count);
  for (let slot = 0; slot < count; slot++) column[indexIn(motions, slot)] = records[first + slot * stride];
  return column;
}

export const fetchWords = async (world: GpuWorld, ...sources: GPUBufferBinding[]): Promise<Int32Array[]> =>
  (await world.fetch(sources)).map((bytes) => new Int32Array(bytes));

/** `uploaded` supplies the columns that steps do not change. */
export async function downloadDiscs(world: GpuWorld, uploaded: Discs): Promise<Discs> {
  const records = await fetchWords(world, world.buffers.shapes, world.buffers.motions);
  const changed = columnsOf(uploaded).filter((name) => COLUMNS[name].use === 'changed');
  const columns = changed.map((name) => {
    const word = wordOf(uploaded, name);
    return [name, byIndex(world.count, records[1], records[word >> 2], word & 3, 4)];
  });
  return { ...uploaded, ...Object.fromEntries(columns) };
}

export async function downloadAnchors(world: GpuWorld): Promise<Positions> {
  const [motions, anchors] = await fetchWords(world, world.buffers.motions, world.buffers.anchors);
  const [x, y] = [0, 1].map((axis) => byIndex(world.count, motions, anchors, axis, 2));
  return { x, y };
}

export async function downloadLastHits(world: GpuWorld): Promise<Uint32Array> {
  const { buffer, layout } = world.buffers.tally;
  const offset = memberOf(layout, 'words').offset + 4 * sumWords(world.capacity);
  return new Uint32Array((await world.fetch([{ buffer, offset, size: 4 * world.count }]))[0]);
}
