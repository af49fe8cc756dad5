// A scene's listed and filled discs as columns in the user's units. Filled discs get their places later.
import { object } from 'valibot';
import {
  COLUMNS,
  COLUMN_NAMES,
  allocateColumns,
  byColumn,
  columnFor,
  columnsFor,
  columnsOf,
  type ColumnName,
} from '../core/columns.js';
import { badInput, grouped, tooLarge } from '../core/errors.js';
import { LARGEST_ID, LIMITS } from '../core/limits.js';
import { LARGEST_NUMBER, SMALLEST_NUMBER, mustBe, parse } from '../core/parse.js';
import { Dice } from '../core/random.js';
import type { Propulsion } from './forces/schema.js';
import { DISC_VALUES, type Disc, type DiscColumns, type Fill, type Scene, type Vector } from './schema.js';
import type { Particles } from './units.js';

export const DEFAULT_RADIUS = COLUMNS.radius.default;

/** In diameters in a unit of time. */
const FASTEST_BY_DEFAULT = 10;

/** For a fill or a source that gives none: 1, or less where its middling disc would be too fast for the scene's units. */
export function defaultTemperature([smallest, largest]: Vector, massAt: (radius: number) => number): number {
  const speed = FASTEST_BY_DEFAULT * (smallest + largest);
  return Math.min(1, (massAt((smallest + largest) / 2) * speed * speed) / 2);
}

/** The discs from `start` up to `end` come from one fill. */
export interface Batch {
  fill: Fill;
  index: number;
  start: number;
  end: number;
}

export function listedCount({ discs = [] }: Pick<Scene, 'discs'>): number {
  return Array.isArray(discs) ? discs.length : discs.x.length;
}

/** Listed and filled. */
export function countDiscs(scene: Pick<Scene, 'discs' | 'fill'>): number {
  parse(object({}, mustBe('an object')), scene, 'The scene');
  return (scene.fill ?? []).reduce((sum, fill) => sum + fill.count, listedCount(scene));
}

export function checkedCount(scene: Scene): number {
  const count = countDiscs(scene);
  if (count > LIMITS.discs) {
    throw tooLarge(`The scene has ${grouped(count)} discs, and the limit is ${grouped(LIMITS.discs)}.`);
  }
  return count;
}

export function batchesOf(scene: Scene): Batch[] {
  let end = listedCount(scene);
  const batches = (scene.fill ?? []).map((fill, index) => ({
    fill,
    index,
    start: end,
    end: (end += fill.count),
  }));
  return batches.filter(({ fill }) => fill.count > 0);
}

function massOf({ mass, density }: Disc | Fill, radius: number, key: string, index: number): number {
  if (density === undefined) return mass ?? COLUMNS.mass.default;
  if (mass !== undefined) throw badInput(`${key}[${index}] has both "mass" and "density": give one of them.`);
  return density * Math.PI * radius * radius;
}

function copyDiscs(discs: Disc[], into: Particles): void {
  for (const name of columnsOf(into)) {
    const column = into[name]!;
    discs.forEach((disc, i) => (column[i] = Number(disc[name] ?? column[i])));
  }
  discs.forEach((disc, i) => (into.mass[i] = massOf(disc, into.radius[i], 'discs', i)));
}

function copyColumns(columns: DiscColumns, into: Particles): void {
  for (const name of columnsOf(into)) {
    const values = columns[name];
    if (!values) continue;
    if (values.length !== columns.x.length) {
      throw badInput(`discs.${name} has ${values.length} values, but discs.x has ${columns.x.length}.`);
    }
    const least = columnFor(name).positive ? SMALLEST_NUMBER : -LARGEST_NUMBER;
    const [column, most] = [into[name]!, columnFor(name).unit === 'flag' ? 1 : LARGEST_NUMBER];
    for (let i = 0; i < values.length; i++) {
      if (typeof values[i] === 'number') column[i] = values[i] as number;
      // A quick test first: the schema is asked only for its sentence.
      if (column[i] === values[i] && column[i] >= least && column[i] <= most) continue;
      column[i] = Number(parse(DISC_VALUES[name], values[i], `discs.${name}[${i}]`));
    }
  }
}

function orderById(particles: Particles, count: number): void {
  const ids = particles.id.subarray(0, count);
  if (ids.every((id, i) => i === 0 || ids[i - 1] < id)) return;
  const packed = BigUint64Array.from(ids, (id, i) => (BigInt(id) << 32n) | BigInt(i)).sort();
  const order = Uint32Array.from(packed, (entry) => Number(BigInt.asUintN(32, entry)));
  for (const name of columnsOf(particles)) {
    const before = particles[name]!.slice(0, count);
    for (let i = 0; i < count; i++) particles[name]![i] = before[order[i]];
  }
  const twice = ids.find((id, i) => i > 0 && ids[i - 1] === id);
  if (twice !== undefined) throw badInput(`Two discs have the id ${twice}.`);
}

/** Maxwell velocities whose mean is exactly `mean`, and whose temperature is exactly `temperature`. */
function heat(
  { vx, vy, mass }: Particles,
  start: number,
  end: number,
  temperature: number,
  mean: Vector,
  dice: Dice,
): void {
  let [total, momentumX, momentumY, energy] = [0, 0, 0, 0];
  for (let i = start; i < end; i++) {
    const [x, y] = dice.normalPair();
    const spread = Math.sqrt(mass[start] / mass[i]);
    total += mass[i];
    momentumX += mass[i] * (vx[i] = x * spread);
    momentumY += mass[i] * (vy[i] = y * spread);
  }
  // A single disc is all mean flow, so it keeps its draw and gets the energy of one.
  const [flowX, flowY] = end - start > 1 ? [momentumX / total, momentumY / total] : [0, 0];
  for (let i = start; i < end; i++) {
    vx[i] -= flowX;
    vy[i] -= flowY;
    energy += (mass[i] * (vx[i] * vx[i] + vy[i] * vy[i])) / 2;
  }
  const stretch = Math.sqrt((temperature * (end - start)) / energy);
  for (let i = start; i < end; i++) {
    vx[i] = mean[0] + vx[i] * stretch;
    vy[i] = mean[1] + vy[i] * stretch;
  }
}

export function fillTemperature(fill: Fill, index: number): number {
  const { radius = DEFAULT_RADIUS, temperature } = fill;
  const range: Vector = Array.isArray(radius) ? radius : [radius, radius];
  return temperature ?? defaultTemperature(range, (middling) => massOf(fill, middling, 'fill', index));
}

function addBatch({ fill, index, start, end }: Batch, seed: number, into: Particles): void {
  const { radius = DEFAULT_RADIUS, velocity = [0, 0], type = 0 } = fill;
  const [smallest, largest] = Array.isArray(radius) ? radius : [radius, radius];
  if (smallest > largest) throw badInput(`fill[${index}].radius must have the smaller radius first.`);
  const firstId = start === 0 ? 0 : into.id[start - 1] + 1;
  if (firstId + fill.count - 1 > LARGEST_ID)
    throw badInput(`The ids of fill[${index}] would pass ${LARGEST_ID}.`);
  const sizes = new Dice(seed, 'radii', index);
  for (let i = start; i < end; i++) {
    into.id[i] = firstId + i - start;
    into.radius[i] = smallest === largest ? smallest : sizes.between(smallest, largest);
    into.mass[i] = massOf(fill, into.radius[i], 'fill', index);
    into.type[i] = type;
  }
  heat(into, start, end, fillTemperature(fill, index), velocity, new Dice(seed, 'velocities', index + 1));
}

/** An object with a value for each column that any of the discs has. */
export function givenIn(discs: Partial<Disc>[] | Partial<DiscColumns>): object {
  if (!Array.isArray(discs)) return discs;
  const found = (name: ColumnName): unknown => discs.find((disc) => disc[name] !== undefined);
  return byColumn(COLUMN_NAMES, found);
}

/** Discs that are propelled, now or after an event, start in random directions unless they are given one. */
function scatterAngles(scene: Scene, seed: number, { type, angle }: Particles, first: number): void {
  const types = new Set(propulsionsIn(scene).map((one) => one.type));
  const dice = new Dice(seed, 'velocities', 0, 1);
  for (let i = first; i < type.length && types.size > 0; i++)
    if (types.has(type[i])) angle![i] = dice.between(-Math.PI, Math.PI);
}

const propulsionsIn = ({ propulsion = [], events = [] }: Scene): Propulsion[] => [
  ...propulsion,
  ...events.flatMap(({ set }) => set.propulsion ?? []),
];

export function particlesOf(scene: Scene, seed: number, soft = false): Particles {
  const count = checkedCount(scene);
  const listed = listedCount(scene);
  const { discs = [], temperature } = scene;
  const given: { angle?: unknown } = givenIn(discs);
  const names = columnsFor({ ...given, ...((soft || propulsionsIn(scene).length > 0) && { spin: true }) });
  const particles = allocateColumns(names, count, Float64Array);
  for (const name of names) if (columnFor(name).default) particles[name]!.fill(columnFor(name).default!);
  for (let i = 0; i < listed; i++) particles.id[i] = i;
  if (Array.isArray(discs)) copyDiscs(discs, particles);
  else copyColumns(discs, particles);
  orderById(particles, listed);
  if (temperature !== undefined)
    heat(particles, 0, listed, temperature, [0, 0], new Dice(seed, 'velocities', 0));
  for (let i = 0; particles.pinned && i < listed; i++)
    if (particles.pinned[i]) particles.vx[i] = particles.vy[i] = 0;
  for (const batch of batchesOf(scene)) addBatch(batch, seed, particles);
  scatterAngles(scene, seed, particles, given.angle ? listed : 0);
  return particles;
}
