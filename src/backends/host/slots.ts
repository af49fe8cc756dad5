import { liesBySlot, storedIn } from '../../core/columns.js';
import { priorityOf, type Discs, type Carried, type Slots } from '../../core/discs.js';

export type SlotColumn = Exclude<keyof Slots, 'count'>;

export const slotColumns = (discs: Discs | Slots): SlotColumn[] => [
  'index',
  'priority',
  ...(storedIn(discs).filter(liesBySlot) as SlotColumn[]),
];

export const carriedColumns = (discs: Discs): (keyof Carried)[] =>
  storedIn(discs).filter((name) => !liesBySlot(name)) as (keyof Carried)[];

function withRoom<Words extends Int32Array | Uint32Array>(column: Words, capacity: number): Words {
  const copy = new (column.constructor as Int32ArrayConstructor)(capacity);
  copy.set(column);
  return copy as Words;
}

/** The discs' own arrays, with each in the slot of its index. */
export const asSlots = (discs: Discs): Slots => ({
  ...discs,
  index: discs.id.map((_, index) => index),
  priority: discs.id.map(priorityOf),
});

/** The same as a copy, with room for more. */
export function slotsOf(discs: Discs, capacity = discs.count): Slots {
  const slots = asSlots(discs);
  const copies = slotColumns(discs).map((name) => [name, withRoom(slots[name]!, capacity)]);
  return { count: discs.count, ...Object.fromEntries(copies) };
}

export const carriedOf = (discs: Discs, capacity = discs.count): Carried =>
  Object.fromEntries(
    carriedColumns(discs).map((name) => [name, withRoom(discs[name]!, capacity)]),
  ) as Carried;

/** The columns of one disc may share a cache line, so all take their turn on a few discs before the next. */
const DISCS_A_TURN = 256;

function copyFrom(from: Int32Array, places: Uint32Array, to: Int32Array, first: number): void {
  for (let k = first, end = Math.min(first + DISCS_A_TURN, to.length); k < end; k++) to[k] = from[places[k]];
}

/** Each column's values at these places, in a new array of its kind. */
export function gathered(
  columns: (Int32Array | Uint32Array)[],
  places: Uint32Array,
): (Int32Array | Uint32Array)[] {
  const sources = columns.map(({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length));
  const copies = columns.map(() => new Int32Array(places.length));
  for (let first = 0; first < places.length; first += DISCS_A_TURN)
    for (let k = 0; k < copies.length; k++) copyFrom(sources[k], places, copies[k], first);
  return copies.map((copy, k) => (columns[k] instanceof Uint32Array ? new Uint32Array(copy.buffer) : copy));
}
