// A disc goes by four numbers: see "Ids, indices, slots and priorities" in docs/architecture.md.
import {
  allocateColumns,
  storedIn,
  type ColumnName,
  type Columns,
  type NamesWith,
  type HiddenName,
  type HiddenBySlot,
} from './columns.js';
import { mix } from './random.js';

type HiddenColumns = Partial<Record<HiddenName, Int32Array>>;

/** Every disc in whole numbers, in the order of their ids. */
export type Discs = Columns<Int32Array> & HiddenColumns & { count: number };

/** The columns that no sort moves, by index. A disc that has gone leaves its index unused. */
export type Carried = Columns<Int32Array, NamesWith<{ use: 'carried' }>> &
  Omit<HiddenColumns, HiddenBySlot> & { lastHit: Int32Array };

/** The discs as a step sees them: by slot, which is mostly the order of their cells. */
export type Slots = Columns<Int32Array, NamesWith<{ use: 'changed' | 'read' }>> &
  Pick<HiddenColumns, HiddenBySlot> & {
    count: number;
    index: Uint32Array;
    priority: Uint32Array;
  };

/**
 * Contacts are resolved in the order of their discs' priorities, lowest first, and random numbers are keyed by them.
 * They are the ids shuffled, since discs that are numbered row by row would form one long chain of contacts, each
 * waiting for the one before. No two discs have the same.
 */
export const priorityOf = (id: number): number => mix(id) >>> 0;

/** The discs at these places, in new arrays. */
export function pickDiscs(discs: Discs, places: ArrayLike<number>): Discs {
  const columns = storedIn(discs).map((name) => {
    const from = discs[name]!;
    const column = new (from.constructor as Int32ArrayConstructor)(places.length);
    for (let k = 0; k < column.length; k++) column[k] = from[places[k]];
    return [name, column];
  });
  return { count: places.length, ...Object.fromEntries(columns) };
}

/** With zeros for the columns that it lacks. */
export function withColumns(discs: Discs, names: ColumnName[]): Discs {
  const missing = names.filter((name) => !discs[name]);
  return { ...allocateColumns(missing, discs.count, Int32Array), ...discs };
}

/** Where an id stands among the first `count` of ids that rise, or -1. */
export function placeOfId(ids: Uint32Array, id: number, count = ids.length): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low < count && ids[low] === id ? low : -1;
}

/**
 * What a run's settings are tuned for, in whole-number units. Where discs come and go, it covers the sizes and masses
 * of all that may come, and its count is an estimate.
 */
export interface Census {
  count: number;
  smallestRadius: number;
  largestRadius: number;
  meanRadius: number;
  lightest: number;
  heaviest: number;
  /** A mass that a tenth of the discs, and at least eight, do not exceed. Of many discs, some are asked. */
  lightMass: number;
  totalMass: number;
  area: number;
}

export function takeCensus({ count, radius, mass }: Pick<Discs, 'count' | 'radius' | 'mass'>): Census {
  let [smallestRadius, largestRadius, lightest, heaviest] = [Infinity, 0, Infinity, 0];
  let [radii, squares, totalMass] = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    smallestRadius = Math.min(smallestRadius, radius[i]);
    largestRadius = Math.max(largestRadius, radius[i]);
    lightest = Math.min(lightest, mass[i]);
    heaviest = Math.max(heaviest, mass[i]);
    radii += radius[i];
    squares += radius[i] * radius[i];
    totalMass += mass[i];
  }
  const meanRadius = radii / count;
  const asked = Math.min(count, 1024);
  const masses = Int32Array.from({ length: asked }, (_, k) => mass[Math.floor((k * count) / asked)]).sort();
  const lightMass = masses[Math.min(asked, Math.max(8, Math.floor(asked / 10))) - 1];
  return {
    count,
    smallestRadius,
    largestRadius,
    meanRadius,
    lightest,
    heaviest,
    lightMass,
    totalMass,
    area: Math.PI * squares,
  };
}
