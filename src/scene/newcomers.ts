// The discs that come after step 0. A run's scales and its census cover them from the start.
import { COLUMNS } from '../core/columns.js';
import type { Census } from '../core/discs.js';
import { LIMITS } from '../core/limits.js';
import type { Scene, Vector } from './schema.js';
import { meanArea, rangeFrom, speedOf, suppliesOf, type Supply } from './sources.js';
import type { Particles, Range, Units } from './units.js';

/** With no word on how many there will be, discs are expected to cover this share of the box, and be at most so many. */
const USUAL_PACKING = 0.2;
const USUAL_COUNT = 100_000;
/** Room that the scales leave for discs larger and heavier than any that the scene names. */
const RADIUS_HEADROOM = 8;
const MASS_HEADROOM = 100;
/** But the lightest keeps about this many units. */
const FINE_MASS = 4096;

/** Discs of one kind, in the user's units. `speed` is the root of the mean square of one component. */
export interface Kind {
  count: number;
  radius: Vector;
  mass: Vector;
  speed: number;
}

const usualCount = (area: number, radius: Vector): number =>
  Math.ceil(Math.min(USUAL_COUNT, (USUAL_PACKING * area) / meanArea(radius)));

export function kindOf(supply: Supply, area: number): Kind {
  const { given, radius, mass } = supply;
  const count =
    'rate' in given ? Math.min(given.limit ?? Infinity, usualCount(area, radius)) : given.density * area;
  return {
    count: Math.ceil(Math.min(LIMITS.discs, Math.max(1, count))),
    radius,
    mass,
    speed: speedOf(supply),
  };
}

/** None where a scene has its own discs, and tells of no others. */
export function kindsToCome(scene: Scene, { radius: radii, mass: masses }: Particles): Kind[] {
  const area = scene.box.width * scene.box.height;
  const kinds = suppliesOf(scene).map((supply) => kindOf(supply, area));
  const { expect = {} } = scene;
  const isAlone = radii.length + kinds.length === 0;
  if (!isAlone && !scene.expect) return kinds;
  const sorted = (range: number | Vector): Vector => rangeFrom(range).toSorted((a, b) => a - b) as Vector;
  const radius = sorted(expect.radius ?? radii[0] ?? kinds[0]?.radius ?? COLUMNS.radius.default);
  const mass = sorted(expect.mass ?? masses[0] ?? kinds[0]?.mass ?? COLUMNS.mass.default);
  return [
    ...kinds,
    { count: isAlone ? usualCount(area, radius) : 1, radius, mass, speed: expect.speed ?? Number(isAlone) },
  ];
}

export const covering = (range: Range, more: Vector[]): Range => ({
  least: Math.min(range.least, ...more.map(([least]) => least)),
  most: Math.max(range.most, ...more.map(([, most]) => most)),
});

export const withRadiusHeadroom = ({ least, most }: Range): Range => ({
  least,
  most: Math.min(RADIUS_HEADROOM * most, Math.max(most, 1000 * least)),
});

export const withMassHeadroom = ({ least, most }: Range): Range => ({
  least,
  most: Math.max(most, Math.min(MASS_HEADROOM * most, (LIMITS.massRatio / FINE_MASS) * least)),
});

export function censusOf(
  { count, radius, mass }: Kind,
  { perLength, perMass }: Pick<Units, 'perLength' | 'perMass'>,
): Census {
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

/** With the sizes and masses of both, and the greater count. It is the first itself if that has them all. */
export function widened(census: Census, other: Census): Census {
  const wider = {
    ...(other.count > census.count ? withCount(census, other.count) : census),
    smallestRadius: Math.min(census.smallestRadius, other.smallestRadius),
    largestRadius: Math.max(census.largestRadius, other.largestRadius),
    lightest: Math.min(census.lightest, other.lightest),
    heaviest: Math.max(census.heaviest, other.heaviest),
  };
  return Object.entries(wider).every(([key, value]) => census[key as keyof Census] === value)
    ? census
    : wider;
}

/** Of several groups in one box, which will hold so many. */
export function mixture(groups: Census[], count: number): Census {
  const sum = (value: (group: Census) => number): number =>
    groups.reduce((total, group) => total + value(group), 0);
  const all = sum((group) => group.count);
  const mixed = {
    ...groups.reduce(widened),
    count: all,
    meanRadius: sum((group) => group.count * group.meanRadius) / all,
    lightMass: Math.min(...groups.map((group) => group.lightMass)),
    totalMass: sum((group) => group.totalMass),
    area: sum((group) => group.area),
  };
  return withCount(mixed, count);
}

/** The inflows of all walls fill the same box, and take the place of the discs that are there. */
export function expectedCount(scene: Scene, kinds: Kind[], present: number): number {
  const inflows = suppliesOf({ walls: scene.walls }).length;
  const gas = Math.max(present, ...kinds.slice(0, inflows).map(({ count }) => count));
  const all = kinds.slice(inflows).reduce((sum, { count }) => sum + count, gas);
  return Math.min(LIMITS.discs, Math.max(present, scene.expect?.count ?? all));
}
