// The census that a run is tuned for: the discs that are there, and those that its sources will bring.
import { clamp } from '../core/arithmetic.js';
import { SIDES } from '../core/box.js';
import { takeCensus, type Census, type Discs } from '../core/discs.js';
import { LIMITS } from '../core/limits.js';
import type { Change, Vector } from './schema.js';
import { meanArea, suppliesOf } from './sources.js';
import { rangeOf, type Range, type Units } from './units.js';

type SizeScales = Pick<Units, 'perLength' | 'perMass'>;

/** With no word on how many there will be, discs are expected to cover this share of the box, and be at most so many. */
const USUAL_PACKING = 0.2;
const USUAL_COUNT = 100_000;

/** The discs of a source, in the user's units. */
export interface Kind {
  count: number;
  radius: Vector;
  mass: Vector;
  isInflow: boolean;
}

/** The longest that a disc is in the air, where gravity takes it out through an open wall. */
function flightTime({ gravity = [0, 0], walls = {} }: Change, velocity: Vector, sides: Vector): number {
  const times = gravity.map((pull, axis) => {
    if (pull === 0 || !walls[SIDES[2 * axis + Number(pull > 0)]]?.open) return Infinity;
    const [speed, size] = [Math.abs(velocity[axis]), Math.abs(pull)];
    return (speed + Math.sqrt(speed * speed + 2 * size * sides[axis])) / size;
  });
  return Math.min(...times);
}

export function kindsOf(conditions: Change, sides: Vector): Kind[] {
  const area = sides[0] * sides[1];
  return suppliesOf(conditions).map(({ given, radius, mass, velocity }) => {
    const usual = Math.min(USUAL_COUNT, (USUAL_PACKING * area) / meanArea(radius));
    const count =
      'rate' in given
        ? Math.min(
            given.limit ?? Infinity,
            usual,
            given.rate * flightTime(conditions, velocity, sides) || usual,
          )
        : given.density * area;
    return { count: Math.ceil(clamp(count, 1, LIMITS.discs)), radius, mass, isInflow: !('rate' in given) };
  });
}

/** What a census is taken of. */
export interface Sized<Column = ArrayLike<number>> {
  radius: Column;
  mass: Column;
  pinned?: ArrayLike<number>;
}

export const userSizes = (
  { radius, mass, pinned }: Discs,
  { perLength, perMass }: SizeScales,
): Sized<Float64Array> => ({
  radius: Float64Array.from(radius, (whole) => whole / perLength),
  mass: Float64Array.from(mass, (whole) => whole / perMass),
  pinned,
});

export const wholeSizes = (
  { radius, mass, pinned }: Sized,
  { perLength, perMass }: SizeScales,
): Sized<Int32Array> => ({
  radius: Int32Array.from(radius, (value) => Math.round(value * perLength)),
  mass: Int32Array.from(mass, (value) => Math.round(value * perMass)),
  pinned,
});

/** The range of all these radii, and of all these masses. */
export function sizesOf(groups: Sized[]): Record<'radius' | 'mass', Range> {
  const range = (name: 'radius' | 'mass'): Range =>
    rangeOf(groups.flatMap((group) => (group[name].length > 0 ? Object.values(rangeOf(group[name])) : [])));
  return { radius: range('radius'), mass: range('mass') };
}

export function censusOfKind({ count, radius, mass }: Kind, { perLength, perMass }: SizeScales): Census {
  const [smallestRadius, largestRadius] = radius.map((value) => Math.round(value * perLength));
  const [lightest, heaviest] = mass.map((value) => Math.round(value * perMass));
  return {
    ...{ count, smallestRadius, largestRadius, meanRadius: (smallestRadius + largestRadius) / 2 },
    ...{ lightest, heaviest, lightMass: lightest, totalMass: (count * (lightest + heaviest)) / 2 },
    area: count * meanArea([smallestRadius, largestRadius]),
  };
}

/** The same discs on average, but so many. */
export const withCount = (census: Census, count: number): Census => ({
  ...census,
  count,
  totalMass: Math.round((census.totalMass * count) / census.count),
  area: (census.area * count) / census.count,
});

/** Of several groups in one box. */
export function mixture(groups: Census[]): Census {
  const all = (name: keyof Census): number[] => groups.map((group) => group[name]);
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const count = sum(all('count'));
  return {
    count,
    smallestRadius: Math.min(...all('smallestRadius')),
    largestRadius: Math.max(...all('largestRadius')),
    meanRadius: sum(groups.map((group) => group.count * group.meanRadius)) / count,
    lightest: Math.min(...all('lightest')),
    heaviest: Math.max(...all('heaviest')),
    lightMass: Math.min(...all('lightMass')),
    totalMass: sum(all('totalMass')),
    area: sum(all('area')),
  };
}

/** There is a disc, or a kind. */
export function censusFor(sizes: Sized<Int32Array>, kinds: Kind[], scales: SizeScales): Census {
  const discs = { ...sizes, count: sizes.radius.length };
  const present = discs.count > 0 ? [takeCensus(discs)] : [];
  if (kinds.length === 0) return present[0];
  // The inflows of all walls fill the same box, and take the place of the discs that are there.
  const gas = Math.max(discs.count, ...kinds.map(({ isInflow, count }) => (isInflow ? count : 0)));
  const count = kinds.reduce((sum, { isInflow, count }) => sum + (isInflow ? 0 : count), gas);
  const groups = [...present, ...kinds.map((kind) => censusOfKind(kind, scales))];
  return withCount(mixture(groups), Math.min(LIMITS.discs, count));
}
