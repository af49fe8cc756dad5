// Which forces at a distance a run has, and the whole numbers that they share.
import { ONE } from '../../core/arithmetic.js';
import { badInput, brief, grouped, tooLarge, type JostleError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import type { Face, Interaction, Ranged } from '../../physics/parameters.js';
import { LAWS } from '../../physics/law.js';
import { surveyOf } from '../obstacles.js';
import type { Change, Scene, Surroundings } from '../schema.js';
import type { Tuning } from '../state.js';
import { FORCE_STEPS, perForce, wholeForceMass } from '../units.js';
import { tablesOf } from './interactions.js';
import type { Cohesion } from './schema.js';

/** Leaves room for the pulls of all the discs around. */
const STRONGEST_COHESION = 2 ** 26;
/** In smallest radii. */
const [USUAL_RANGE, LONGEST_RANGE] = [0.1, 4];

export const strongestCohesion = (conditions: Surroundings): number =>
  Math.max(
    ...[
      conditions,
      ...Object.values(conditions.walls),
      ...surveyOf(conditions.obstacles).materials,
      ...(conditions.interactions ?? []),
    ].map((one) => one?.cohesion?.force ?? 0),
  );

function potentialKeyIn({ interactions = [] }: Change): string | undefined {
  const k = interactions.findIndex(({ lennardJones, force }) => lennardJones || force);
  return k < 0 ? undefined : `interactions[${k}].${interactions[k].force ? 'force' : 'lennardJones'}`;
}

/** The key of a force at a distance, if the run has any. */
export const rangedKeyIn = ({
  conditions,
  setup,
}: Pick<Tuning, 'conditions' | 'setup'>): string | undefined =>
  potentialKeyIn(conditions) ?? (strongestCohesion(conditions) > 0 ? 'cohesion' : setup.bonds && 'bonds');

function membraneKeyIn({ obstacles = [] }: Change): string | undefined {
  const k = obstacles.findIndex(({ passes }) => passes?.length);
  return k < 0 ? undefined : `obstacles[${k}].passes`;
}

/** The key of what the stochastic method cannot follow, besides soft contacts: now, or after an event. */
export function unsampledKeyIn(scene: Omit<Scene, 'box'>): string | undefined {
  const { events = [], fill = [] } = scene;
  const keyIn = (change: Change): string | undefined =>
    potentialKeyIn(change) ?? membraneKeyIn(change) ?? (change.bonds?.length ? 'bonds' : undefined);
  const chain = fill.findIndex(({ chain }) => chain);
  if (chain >= 0) return `fill[${chain}].chain`;
  return [scene, ...events.flatMap(({ set, bond }) => [set, { bonds: bond }])].map(keyIn).find(Boolean);
}

export const cannotSample = (key: string): JostleError =>
  badInput(
    `The stochastic method cannot follow ${key}, as it does not know which discs are near each other: use "grid" or "neighbors".`,
    { key, fix: { method: 'neighbors' } },
  );

export function cohesionOf(
  { units, census }: Tuning,
  given?: Cohesion | null,
): Pick<Face, 'cohesion' | 'cohesionRange'> {
  if (!given?.force) return { cohesion: 0, cohesionRange: 0 };
  const smallest = census.smallestRadius / units.perLength;
  const { force, range = USUAL_RANGE * smallest } = given;
  if (range > LONGEST_RANGE * smallest) {
    throw badInput(
      `cohesion.range of ${brief(range)} is over two of the smallest diameters: keep it within ${brief(LONGEST_RANGE * smallest)}, or give the types a table of "force".`,
      { key: 'cohesion.range' },
    );
  }
  if (force * perForce(units) > STRONGEST_COHESION) {
    throw badInput(
      `cohesion.force of ${brief(force)} is too large for this dt: keep it within ${brief((0.995 * STRONGEST_COHESION) / perForce(units))}, or let dt choose itself.`,
      { key: 'cohesion.force', fix: { dt: 'auto' } },
    );
  }
  return {
    cohesion: Math.round(force * perForce(units)) | 0,
    cohesionRange: Math.ceil(range * units.perLength) | 0,
  };
}

/** It counts the discs that are there, as the census holds a guess of those to come. */
export function refuseMethod(tuning: Tuning, isListed: boolean): void {
  const { method, activity, conditions } = tuning;
  if (method === 'brute' && isListed && activity.count > LIMITS.bruteRangedDiscs) {
    throw tooLarge(
      `Brute force takes at most ${grouped(LIMITS.bruteRangedDiscs)} discs with forces at a distance: use the method "neighbors".`,
      { key: 'method', fix: { method: 'neighbors' } },
    );
  }
  const key = method === 'stochastic' && (rangedKeyIn(tuning) ?? membraneKeyIn(conditions));
  if (key) throw cannotSample(key);
}

/** `dt` is the whole one of this step. `faces` are those of the walls, and `surfaces` all others. */
export function rangedOf(
  tuning: Tuning,
  dt: number,
  interactions: Interaction[],
  surfaces: Face[],
  faces: Face[],
): Ranged | undefined {
  const { units, setup, census } = tuning;
  const betweenDiscs = [surfaces[0], ...interactions.map(({ surface }) => surfaces[surface])];
  const reaches = [
    ...interactions.flatMap(({ cutoff }) =>
      cutoff > 0 ? [Math.max(0, cutoff - 2 * census.smallestRadius)] : [],
    ),
    ...betweenDiscs.flatMap((surface) => (surface?.cohesion ? [surface.cohesionRange] : [])),
  ];
  refuseMethod(tuning, reaches.length > 0);
  if (!units.forceMass) return undefined;
  const share = (ONE * dt) / units.wholeDt / FORCE_STEPS;
  const [early, late] = LAWS[setup.contact].isInstant ? [share / 2, share / 2] : [0, share];
  return {
    forceMass: wholeForceMass(units),
    early: Math.round(early) | 0,
    late: Math.round(late) | 0,
    ...(reaches.length > 0 && { reach: Math.max(...reaches) }),
    tables: tablesOf(tuning, interactions),
    cohesionRange: Math.max(...[...surfaces, ...faces].map(({ cohesionRange }) => cohesionRange)),
  };
}
