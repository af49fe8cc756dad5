// From the discs that `add`, `update` and `remove` are given to whole numbers.
import { FASTEST } from '../core/arithmetic.js';
import { COLUMN_NAMES, columnFor, type ColumnName } from '../core/columns.js';
import { badInput, brief } from '../core/errors.js';
import { parse } from '../core/parse.js';
import type { Clock } from '../physics/clock.js';
import type { Movers } from './activity.js';
import { DISC_VALUES, type Disc, type DiscColumns, type Edits } from './schema.js';
import { scaleOf, userPosition, wholeAngle, wholeMass, wholeRadius, wholeSpin, type Frame } from './units.js';

/** What is given of one disc, in the user's units or in whole ones. */
export type Row = Partial<Disc>;
export type WholeRow = Partial<Record<ColumnName, number>>;

export const listed = <T>(values: ArrayLike<T>): T[] => Array.from(values);

/** With plain arrays, as JSON holds them, and nothing that the caller can still change. */
export function plainEdits(edits: Edits): Edits {
  const plain = (given: object): object =>
    'length' in given
      ? listed(given as unknown[])
      : Object.fromEntries(
          Object.entries(given).flatMap(([key, value]) => (value ? [[key, plain(value)]] : [])),
        );
  return plain(edits);
}

export function rowsOf(discs: Row[] | Partial<DiscColumns>, key: string): Row[] {
  if (Array.isArray(discs)) return discs;
  const names = COLUMN_NAMES.filter((name) => discs[name]);
  const { length } = discs[names[0]]!;
  const odd = names.find((name) => discs[name]!.length !== length);
  if (odd)
    throw badInput(`${key}.${odd} has ${discs[odd]!.length} values, but ${key}.${names[0]} has ${length}.`);
  return Array.from({ length }, (_, k) =>
    Object.fromEntries(
      names.map((name) => [name, parse(DISC_VALUES[name], discs[name]![k], `${key}.${name}[${k}]`)]),
    ),
  );
}

export const idsOf = (ids: ArrayLike<number>): number[] =>
  listed(ids).map((id, k) => parse(DISC_VALUES.id, id, `remove[${k}]`));

function wholePlace(at: number, axis: 0 | 1, key: string, { units, setup }: Frame, clock?: Clock): number {
  const { size, periodic } = axis ? setup.box.y : setup.box.x;
  const whole = Math.round((at - units.origin[axis]) * units.perLength);
  if (periodic) return ((whole % size) + size) % size;
  const [low, taken] = [0, 1].map((side) => Math.round(clock?.walls[2 * axis + side].offset ?? 0));
  if (whole >= low && whole <= size - taken) return Math.min(whole, size - taken - 1);
  const [from, to] = [low, size - taken].map((face) => userPosition(units, axis, face));
  throw badInput(`${key} of ${at} is beyond a wall: the walls stand at ${from} and ${to}.`, { key });
}

/**
 * The values that a row has, in whole units. `radius` is the disc's own, for a density, spin or angle where the row has none.
 * With a `clock`, places are held against the walls as they stand.
 */
export function wholeRow(row: Row, key: string, frame: Frame, radius: number, clock?: Clock): WholeRow {
  const { density, ...given } = row;
  if (density !== undefined) {
    if (given.mass !== undefined)
      throw badInput(`${key} has both "mass" and "density": give one of them.`, { key });
    given.mass = density * Math.PI * (given.radius ?? radius) * (given.radius ?? radius);
  }
  const wholeOf = (name: ColumnName, value: number): number => {
    const column = columnFor(name);
    if (name === 'x' || name === 'y')
      return wholePlace(value, name === 'x' ? 0 : 1, `${key}.${name}`, frame, clock);
    if (name === 'radius') return wholeRadius(value, `${key}.radius`, frame);
    if (name === 'mass') return wholeMass(value, frame.units);
    const rim = Math.round((given.radius ?? radius) * frame.units.perLength);
    if (name === 'angle') return rim && wholeAngle(value, rim);
    const per = scaleOf(column, frame.units).per * (name === 'spin' ? rim : 1);
    if (column.type === 'u32' || Math.abs(value * per) <= FASTEST)
      return name === 'spin' ? wholeSpin(value, rim, frame.units) : Math.round(value * per);
    throw badInput(
      `${key}.${name} of ${brief(value)} would take it round the periodic box in a step: keep it within ${brief((0.995 * FASTEST) / per)}, or let dt choose itself.`,
      { key: `${key}.${name}`, fix: { dt: 'auto' } },
    );
  };
  return Object.fromEntries(
    COLUMN_NAMES.flatMap((name) =>
      given[name] === undefined ? [] : [[name, wholeOf(name, Number(given[name]))]],
    ),
  );
}

/** A new disc with its defaults, but for its id. */
export function newRow(row: Row, key: string, frame: Frame, clock?: Clock): WholeRow {
  const radius = row.radius ?? columnFor('radius').default!;
  const mass = row.mass ?? (row.density === undefined ? columnFor('mass').default : undefined);
  return wholeRow({ ...row, radius, mass }, key, frame, radius, clock);
}

/** Their sizes, masses and velocities as columns, with the defaults of new discs. */
export function moversOf(rows: Row[]): Movers {
  const column = (name: 'vx' | 'vy' | 'spin' | 'pinned'): number[] =>
    rows.map((row) => Number(row[name] ?? 0));
  const radius = rows.map((row) => row.radius ?? columnFor('radius').default!);
  const mass = rows.map(
    ({ mass, density }, k) =>
      mass ?? (density ? density * Math.PI * radius[k] * radius[k] : columnFor('mass').default!),
  );
  return { vx: column('vx'), vy: column('vy'), spin: column('spin'), pinned: column('pinned'), radius, mass };
}
