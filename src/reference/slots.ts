import { COLUMNS, columnsOf } from '../model/columns.js';
import type { Discs, Slots } from '../model/discs.js';
import { prioritiesOf, type Rules } from '../model/rules.js';

export type SlotColumn = Exclude<keyof Slots, 'count'>;

export const slotColumns = (discs: Discs | Slots): SlotColumn[] => [
  'index',
  'priority',
  ...(columnsOf(discs).filter((name) => COLUMNS[name].use !== 'carried') as SlotColumn[]),
];

export function copySlots(discs: Slots): Slots {
  const copies = slotColumns(discs).map((name) => [name, discs[name]!.slice()]);
  return Object.fromEntries([['count', discs.count], ...copies]);
}

/** Copies of the discs, with each in the slot of its index. */
export const slotsOf = (discs: Discs, rules: Rules): Slots =>
  copySlots({ ...discs, index: discs.id.map((_, index) => index), priority: prioritiesOf(discs, rules) });

/** A column by slot, brought into the order of indices. */
export function byIndex({ count, index }: Slots, column: Int32Array): Int32Array {
  const ordered = new Int32Array(count);
  for (let slot = 0; slot < count; slot++) ordered[index[slot]] = column[slot];
  return ordered;
}

/** The discs as they stand. `start` supplies the columns that steps do not change. */
export function discsOf(slots: Slots, start: Discs): Discs {
  const changed = columnsOf(start).filter((name) => COLUMNS[name].use === 'changed') as SlotColumn[];
  const columns = changed.map((name) => [name, byIndex(slots, slots[name] as Int32Array)]);
  return { ...start, ...Object.fromEntries(columns) };
}
