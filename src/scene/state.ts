import { SIDES } from '../core/box.js';
import type { Census, Discs } from '../core/discs.js';
import type { Warning } from '../core/errors.js';
import { defined } from '../core/parse.js';
import type { Clock } from '../physics/clock.js';
import type { Setup } from '../physics/parameters.js';
import type { Progress } from '../physics/sources/exchange.js';
import { surveyOf } from './obstacles.js';
import type { Change, Conditions, SceneEvent, Surroundings } from './schema.js';
import type { Units } from './units.js';

/** Signs that a wall is crushing discs: see simulation/tuner.ts. */
export interface Strain {
  /** Since the last review. */
  count: number;
  /** Whether there were many before that one. */
  high: boolean;
  /** Whether walls have been stopped for it. */
  stopped: boolean;
}

/** The collisions `since` the time of the last review, and those of one disc in a unit of time before it. */
export interface CollisionPace {
  collisions: number;
  since: number;
  rate: number;
}

export const NO_PACE: CollisionPace = { collisions: 0, since: 0, rate: 0 };
export const NO_STRAIN: Strain = { count: 0, high: false, stopped: false };

/** A run at one step: all that a checkpoint holds, and all that a back end starts from. */
export interface State {
  units: Units;
  setup: Setup;
  coefficient: number | 'kinetic';
  discs: Discs;
  census: Census;
  /** Once discs can come and go. */
  progress?: Progress;
  /** Where contacts are soft: the rows of physics/soft/springs.ts. */
  springs?: Int32Array;
  conditions: Conditions;
  /** Whether `conditions.dt` is chosen as the run goes. */
  autoDt: boolean;
  clock: Clock;
  /** When `dt` last changed. */
  epoch: { step: number; time: number };
  /** What `advance` has been asked for beyond its last step. */
  carry: number;
  strain: Strain;
  pace: CollisionPace;
  /** The mean square speed that the discs had, or could gain by falling, at step 0. */
  startingSquare: number;
  /** Still to come: those at a step in order, then those at a time. */
  events: SceneEvent[];
  /** Those that hold for the rest of the run. */
  warnings: Warning[];
}

/** Lists are replaced whole. A wall keeps the settings that the change does not name. */
export function changed(conditions: Conditions, change: Change): Conditions {
  const walls = { ...conditions.walls };
  for (const side of SIDES) {
    if (change.walls?.[side]) walls[side] = { ...walls[side], ...defined(change.walls[side]) };
  }
  return {
    ...conditions,
    ...defined(change),
    walls,
    dt: typeof change.dt === 'number' ? change.dt : conditions.dt,
  };
}

export const isAutoAfter = (autoDt: boolean, { dt }: Change): boolean =>
  dt === undefined ? autoDt : dt === 'auto';

/** Whether pairs of discs lose energy, or all discs do. Any surface must then be able to hold up a pile. */
export const discsSettle = ({ restitution, interactions = [], damping = 0 }: Surroundings): boolean =>
  damping > 0 || [{ restitution }, ...interactions].some((one) => (one.restitution ?? 1) < 1);

export const isInelastic = (conditions: Surroundings): boolean =>
  discsSettle(conditions) ||
  [...Object.values(conditions.walls), ...surveyOf(conditions.obstacles).materials].some(
    (one) => (one?.restitution ?? 1) < 1,
  );

export const shortestPeriod = ({ walls = {}, obstacles }: Change): number =>
  Math.min(
    surveyOf(obstacles).shortestPeriod,
    ...SIDES.map((side) => walls[side]?.oscillate?.period ?? Infinity),
  );

/** For the plain data of a scene. */
export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const [first, second] = [a, b] as Record<string, unknown>[];
  return [...Object.keys(a), ...Object.keys(b)].every((key) => isSame(first[key], second[key]));
}

/** Events in the order of a `State`. Those of one step or time keep theirs. */
export const inOrder = (events: SceneEvent[]): SceneEvent[] =>
  (['step', 'time'] as const).flatMap((key) =>
    events.filter((event) => event[key] !== undefined).sort((a, b) => a[key]! - b[key]!),
  );
