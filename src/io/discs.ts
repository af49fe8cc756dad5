// From the columns that a file has to the ones that a scene takes.
import { COLUMNS, byColumn, columnsFor } from '../core/columns.js';
import { DEFAULT_RADIUS } from '../scene/particles.js';
import { rangeOf, type Particles } from '../scene/units.js';
import type { Quantity } from './columns.js';
import type { Report } from './report.js';
import type { Table } from './rows.js';

/** z may vary by this share of the discs' extent: the noise that a rotation or single precision leaves. */
const FLATNESS = 1e-6;
/** Two columns that give one thing may have been rounded apart by this much of its largest value. */
const AGREEMENT = 1e-3;

function largestSize(...columns: (Float64Array | undefined)[]): number {
  const ranges = columns.map((column) => rangeOf(column ?? [0]));
  return Math.max(...ranges.flatMap(({ least, most }) => [-least, most]));
}

function refuseDepth({ values: { x, y, z }, lines }: Table, report: Report): void {
  if (!z) return;
  const extent = Math.max(...[x, y].map(rangeOf).map(({ least, most }) => most - least));
  const i = z.findIndex((value) => Math.abs(value - z[0]) > FLATNESS * extent);
  if (i < 0) return;
  throw report.tableFault(
    lines[i],
    `z is ${z[i]} here and ${z[0]} on ${report.row} ${lines[0]}, so the file is three-dimensional, and discs need one plane`,
    'z',
  );
}

function warnOfLostMotion({ vx, vy, vz, px, py, pz, rotation }: Table['values'], report: Report): void {
  if (rotation)
    report.warn(
      'spins-ignored',
      'has rotations that are not a spin about z in radians a unit of time, which are left out',
    );
  if (largestSize(vz) > FLATNESS * largestSize(vx, vy) || largestSize(pz) > FLATNESS * largestSize(px, py))
    report.warn('z-velocity-ignored', 'is flat but has velocities along z, which are left out');
}

/** Either of two columns that give the same thing. Where a file has both, they must agree. */
function either(
  first: Float64Array | undefined,
  second: Float64Array | undefined,
  names: [string, string],
  dispensable: Quantity,
  { lines }: Table,
  report: Report,
): Float64Array | undefined {
  if (!first || !second) return first ?? second;
  const tolerance = AGREEMENT * largestSize(first);
  const i = first.findIndex((value, i) => Math.abs(value - second[i]) > tolerance);
  if (i >= 0) throw report.tableFault(lines[i], `the ${names.join(' and the ')} disagree`, dispensable);
  return first;
}

function radiiOf(table: Table, given: number | undefined, report: Report): Float64Array {
  const { radius, diameter, area, x, y } = table.values;
  const radii = either(
    radius,
    diameter?.map((value) => value / 2),
    ['radius', 'diameter'],
    'diameter',
    table,
    report,
  );
  if (radii && given !== undefined) report.unused('radius', 'has radii');
  if (radii) return radii;
  if (area && given === undefined) {
    report.assume('has areas and no radii, so each disc gets the radius of a circle with its area');
    return area.map((value) => Math.sqrt(value / Math.PI));
  }
  report.assume(`has no radii, so every disc gets radius ${given ?? DEFAULT_RADIUS}`);
  const [width, height] = [x, y].map(rangeOf).map(({ least, most }) => most - least + 2 * DEFAULT_RADIUS);
  if (given === undefined && x.length * Math.PI * DEFAULT_RADIUS ** 2 > width * height)
    report.warn(
      'radius-too-large',
      `has no radii, and its discs lie too close for radius ${DEFAULT_RADIUS}: give a radius in its own units`,
    );
  return new Float64Array(x.length).fill(given ?? DEFAULT_RADIUS);
}

function massesOf({ values: { mass, density } }: Table, radii: Float64Array, report: Report): Float64Array {
  if (mass) return mass;
  if (density) {
    report.assume('has densities and no masses, so a mass is the density times the area of the disc');
    return density.map((value, i) => value * Math.PI * radii[i] * radii[i]);
  }
  report.assume(`has no masses, so every disc gets mass ${COLUMNS.mass.default}`);
  return new Float64Array(radii.length).fill(COLUMNS.mass.default);
}

function velocitiesOf(table: Table, mass: Float64Array, report: Report): Float64Array[] {
  const { values } = table;
  const [vx, vy] = (['x', 'y'] as const).map((axis) => {
    const fromMomenta = values[`p${axis}`]?.map((momentum, i) => momentum / mass[i]);
    return either(values[`v${axis}`], fromMomenta, ['velocity', 'momentum'], `p${axis}`, table, report);
  });
  if ((values.px || values.py) && !values.mass && !values.density)
    report.warn(
      'momenta-without-masses',
      'has momenta but no masses, so its velocities are right only for mass 1: add the masses',
    );
  if (!vx && !vy)
    report.assume('has no velocities, so the discs start at rest unless they are given a temperature');
  else if (!vx || !vy) report.assume(`has no ${vx ? 'vy' : 'vx'}, so it is 0`);
  return [vx, vy].map((column) => column ?? new Float64Array(mass.length));
}

/** The rows in the order of their ids, which must all differ; nothing where they are in order. */
function orderOf(ids: Float64Array, lines: Float64Array, report: Report): Uint32Array | undefined {
  if (ids.every((id, i) => i === 0 || ids[i - 1] < id)) return undefined;
  const order = new Uint32Array(ids.length).map((_, i) => i);
  order.sort((a, b) => ids[a] - ids[b] || a - b);
  const k = order.findIndex((row, k) => k > 0 && ids[row] === ids[order[k - 1]]);
  if (k < 0) return order;
  throw report.tableFault(
    lines[order[k]],
    `the id ${ids[order[k]]} is already used on ${report.row} ${lines[order[k - 1]]}`,
    'id',
  );
}

export function discsOf(table: Table, givenRadius: number | undefined, report: Report): Particles {
  const { values, lines } = table;
  refuseDepth(table, report);
  warnOfLostMotion(values, report);
  const radius = radiiOf(table, givenRadius, report);
  const mass = massesOf(table, radius, report);
  const [vx, vy] = velocitiesOf(table, mass, report);
  const { id = values.x.map((_, i) => i) } = values;
  const known: Table['values'] = { ...values, id, vx, vy, radius, mass };
  // LAMMPS gives every sphere a spin, and a run pays for the columns that it has.
  if (!known.spin?.some(Boolean) && !known.angle?.some(Boolean)) known.spin = known.angle = undefined;
  const order = orderOf(id, lines, report);
  return byColumn(columnsFor(known), (name, column) => {
    const inRows = known[name] ?? new Float64Array(id.length).fill(column.default!);
    const sorted = order ? inRows.map((_, k) => inRows[order[k]]) : inRows;
    return column.type === 'u32' ? new Uint32Array(sorted) : sorted;
  }) as Particles;
}
