import { SIDES } from '../core/box.js';
import type { Census, Discs } from '../core/discs.js';
import type { Warning } from '../core/errors.js';
import { defined } from '../core/parse.js';
import type { Clock } from '../physics/clock.js';
import type { Setup } from '../physics/parameters.js';
import type { Progress } from '../physics/sources/exchange.js';
import type { Method } from '../core/methods.js';
import type { Activity } from './activity.js';
import { surveyOf } from './obstacles.js';
import type { Change, Conditions, SceneEvent, Surroundings } from './schema.js';
import type { Units } from './units.js';

/** The settings that the run chooses, as the user has not. */
export type Auto = Record<'method' | 'dt' | 'contactTime' | 'skin' | 'cellSize', boolean>;

/** All that the parameters of a step follow from. It changes with events and reviews: see tuning.ts. */
export interface Tuning {
  method: Method;
  units: Units;
  setup: Setup;
  coefficient: number | 'kinetic';
  census: Census;
  /** With the `dt` and the `contactTime` that are in force. */
  conditions: Conditions;
  auto: Auto;
  activity: Activity;
}

/** The last look at the discs: see simulation/reviewer.ts. */
export interface Review {
  step: number;
  time: number;
  /** The step of the next one, and the steps that it was set ahead. */
  next: number;
  interval: number;
  /** By name, the sums since then, as decimal text. */
  counted: Record<string, string>;
  /** By name, how much a counter is expected to rise in a step. If it rises much faster, the next one comes sooner. */
  expected: Record<string, number>;
  /** The highest speed at a time since which no surface has moved a diameter. */
  reference: { time: number; speed: number };
  wasEdited: boolean;
  /** Whether closing walls were crushing discs, and whether any have been stopped for that. */
  wasCrushing: boolean;
  hasStoppedWalls: boolean;
}

/** A run at one step: all that a checkpoint holds, and all that a back end starts from. */
export interface State extends Tuning {
  discs: Discs;
  /** Once discs can come and go. */
  progress?: Progress;
  /** Where contacts are soft: the rows of physics/soft/springs.ts. */
  springs?: Int32Array;
  /** Where there are any: the rows of forces/bonds.ts. */
  bonds?: Float64Array;
  /** The count that the scene's `expect` asks room for. */
  expected?: number;
  clock: Clock;
  /** When `dt` last changed, or a step was cut short. */
  epoch: { step: number; time: number };
  /** What `advance` has been asked for beyond its last step. */
  carry: number;
  /** Without one, it is due at once. */
  review?: Review;
  /** Still to come: those at a step in order, then those at a time. */
  events: SceneEvent[];
  /** Those that hold for the rest of the run. */
  warnings: Warning[];
}

/** Lists are replaced whole, and bonds are no conditions. A wall keeps the settings that the change does not name. */
export function changed(conditions: Conditions, change: Change): Conditions {
  const walls = { ...conditions.walls };
  for (const side of SIDES) {
    if (change.walls?.[side]) walls[side] = { ...walls[side], ...defined(change.walls[side]) };
  }
  return {
    ...conditions,
    ...defined({ ...change, bonds: undefined }),
    walls,
    dt: typeof change.dt === 'number' ? change.dt : conditions.dt,
  };
}

export const autoAfter = (auto: Auto, { dt, contactTime }: Change): Auto => ({
  ...auto,
  dt: dt === undefined ? auto.dt : dt === 'auto',
  contactTime: auto.contactTime && contactTime === undefined,
});

/** Whether pairs of discs lose energy, or all discs do. Any surface must then be able to hold up a pile. */
export const discsSettle = ({
  restitution,
  interactions = [],
  damping = 0,
  thermostat,
  gravity,
  forces,
}: Surroundings): boolean =>
  damping > 0 ||
  (Boolean(thermostat) && (gravity.some(Boolean) || forces.length > 0)) ||
  [{ restitution }, ...interactions].some((one) => (one.restitution ?? 1) < 1);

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
