// From a back end's exact sums to the numbers that users see. All back ends pass through here,
// so equal sums give equal measurements.
import { SIDES, type Side } from '../core/box.js';
import type { Census } from '../core/discs.js';
import type { Warning } from '../core/errors.js';
import { hashState } from '../core/hash.js';
import type { BackendName, Method } from '../core/methods.js';
import { bySum, type SumName, type Totals } from '../core/tally.js';
import type { Clock } from '../physics/clock.js';
import { LAWS } from '../physics/law.js';
import type { Vector } from '../scene/schema.js';
import type { State } from '../scene/state.js';
import { toNumber, worthOf, type Accrued } from './amounts.js';
import type { Errors, Means } from './error-bars.js';

/** Counters and averages cover the steps since `resetAverages()`; the rest describes the last state. */
export interface Measurement extends Means {
  count: number;
  step: number;
  time: number;
  dt: number;
  gravity: Vector;
  method: Method;
  backend: BackendName;
  /** How many threads ran, or null on a GPU. */
  threads: number | null;
  /** The GPU's name, or null on the CPU. */
  adapter: string | null;
  seed: number;
  rules: number;
  hash: string;
  /** How many steps the counters and averages cover. */
  steps: number;
  checks: number;
  contacts: number;
  collisions: number;
  wallCollisions: number;
  rebuilds: number;
  /** Discs, by sources, sinks, open walls and calls alike. */
  added: number;
  removed: number;
  kineticEnergy: number;
  /** That of potentials, bonds and cohesion between the discs. Gravity and the springs of contacts are left out. */
  potentialEnergy: number;
  /** That of the spins, which `kineticEnergy` leaves out. */
  rotationalEnergy: number;
  momentum: Vector;
  /** Of the discs that are not pinned. */
  temperature: number;
  /** The discs that one touches, on average. Null unless contacts are soft. */
  coordination: number | null;
  area: number;
  packing: number;
  /** From the blocks of steps that `resetAverages()` starts. */
  errors: Errors;
  msPerStep: number;
  warnings: Warning[];
}

/** A run's running totals at one moment. */
export interface Reading {
  step: number;
  time: number;
  milliseconds: number;
  run: Totals;
  accrued: Accrued;
  sampleEvery: number;
  count: number;
  removedByEdits: number;
  /** The sums over the discs as they stood, their scales, and the `dt` of the next step. */
  state: Totals;
  scales: Scales;
  dt: number;
  /** See `openSize`. */
  open: Vector;
}

export type Scales = Pick<State, 'units' | 'setup'> & { census: Census };

export function sumsBetween(start: Reading, end: Reading): Record<SumName, bigint> {
  return bySum((name) => end.run[name] - start.run[name]);
}

/** The distances between the walls' faces, in whole units. */
export function openSize({ setup }: Pick<Scales, 'setup'>, { walls }: Clock): Vector {
  const taken = (first: number): number =>
    Math.round(walls[first].offset) + Math.round(walls[first + 1].offset);
  return [setup.box.x.size - taken(0), setup.box.y.size - taken(2)];
}

type Motion = Pick<Totals, 'energy' | 'momentumX' | 'momentumY'>;

/** Twice the kinetic energy less that of the mean flow, in whole units. Exact until the last division. */
export function thermalEnergy({ energy, momentumX, momentumY }: Motion, mass: bigint): number {
  return Number(energy * mass - momentumX * momentumX - momentumY * momentumY) / Number(mass || 1n);
}

/** What a measurement says of the last state of one type's discs. */
export function motionOf(
  sums: Motion & { count: bigint; mass: bigint },
  { units: { perMass, perSpeed } }: Scales,
): Pick<Measurement, 'count' | 'kineticEnergy' | 'momentum' | 'temperature'> {
  const count = Number(sums.count);
  const energy = (twice: number): number => twice / 2 / perMass / perSpeed / perSpeed;
  return {
    count,
    kineticEnergy: energy(Number(sums.energy)),
    momentum: [sums.momentumX, sums.momentumY].map((whole) => Number(whole) / perMass / perSpeed) as Vector,
    temperature: count && energy(thermalEnergy(sums, sums.mass)) / count,
  };
}

export type Physics = Omit<
  Measurement,
  | 'dt'
  | 'gravity'
  | 'method'
  | 'backend'
  | 'threads'
  | 'adapter'
  | 'seed'
  | 'rules'
  | 'errors'
  | 'warnings'
  | 'potentialEnergy'
>;

/** A difference of doubles that is a smaller share of them is only their rounding. */
const ROUNDING = 1e-14;

export function physicsOf(obstacleCount: number, start: Reading, end: Reading): Physics {
  const [{ state, scales }, weight] = [end, end.dt * end.sampleEvery];
  const { units, census } = scales;
  const { perLength, perSpeed, perMass } = units;
  const sums = sumsBetween(start, end);
  const [steps, duration] = [end.step - start.step, end.time - start.time];
  const momentum = (whole: bigint): number => Number(whole) / perMass / perSpeed;
  const energy = (twice: number): number => twice / 2 / perMass / perSpeed / perSpeed;
  const amount = (name: SumName): number => toNumber(end.accrued.sums[name] - start.accrued.sums[name]);

  // The last state counts as one more sample, so that even a short run has a mean temperature.
  const sampledTime = toNumber(end.accrued.sampledTime - start.accrued.sampledTime) + weight;
  const mean = (name: SumName): number =>
    (amount(name) + Number(state[name]) * worthOf(name, units) * weight) / sampledTime;
  const [meanCount, meanEnergy, meanMass] = [mean('count'), mean('energy'), mean('mass')];
  const flow = [mean('momentumX'), mean('momentumY')].reduce(
    (sum, along) => sum + along * (along / 2 / meanMass),
    0,
  );
  const meanNT = meanEnergy - flow > ROUNDING * meanEnergy ? meanEnergy - flow : 0;

  const [width, height] = end.open.map((size) => size / perLength);
  const rate = (total: number): number => (steps > 0 ? total / duration : 0);
  const byWall = (total: (side: Side) => number): Record<Side, number> =>
    Object.fromEntries(
      SIDES.map((side, k) => [side, rate(total(side)) / (k < 2 ? height : width)]),
    ) as Record<Side, number>;
  const pushed = ({ accrued }: Reading, obstacle: number, axis: number): bigint =>
    accrued.impulses.get(obstacle)?.[axis] ?? 0n;
  const force = (obstacle: number, axis: number): number =>
    rate(toNumber(pushed(end, obstacle, axis) - pushed(start, obstacle, axis)));
  const removed = Number(sums.removed) + end.removedByEdits - start.removedByEdits;

  return {
    count: census.count,
    step: end.step,
    time: end.time,
    hash: hashState(state.hashLow, state.hashHigh, end.step),
    steps,
    checks: Number(sums.checks),
    contacts: Number(sums.contacts),
    collisions: Number(sums.collisions),
    wallCollisions: Number(sums.wallCollisions),
    rebuilds: Number(sums.rebuilds),
    added: end.count - start.count + removed,
    removed,
    kineticEnergy: energy(Number(state.energy)),
    rotationalEnergy: energy(Number(state.spinEnergy)) / 2,
    momentum: [momentum(state.momentumX), momentum(state.momentumY)],
    temperature: energy(thermalEnergy(state, state.mass)) / (census.count - Number(state.pinnedDiscs) || 1),
    coordination: LAWS[scales.setup.contact].hasSprings
      ? (2 * Number(state.pairsHeld)) / (census.count || 1)
      : null,
    compressibility:
      steps > 0 && meanNT > 0
        ? 1 + (amount('virial') + amount('rangedVirial')) / (2 * meanNT * duration)
        : null,
    collisionRate: meanCount && rate(2 * Number(sums.collisions)) / meanCount,
    area: width * height,
    packing: census.area / perLength / perLength / (width * height),
    wallPressure: byWall((side) => amount(`${side}Impulse`)),
    wallShear: byWall((side) => amount(`${side}Shear`)),
    wallHeat: byWall((side) => amount(`${side}Heat`)),
    obstacleForces: Array.from({ length: obstacleCount }, (_, k) => [force(k, 0), force(k, 1)]),
    obstacleTorques: Array.from({ length: obstacleCount }, (_, k) => force(k, 2)),
    msPerStep: steps > 0 ? (end.milliseconds - start.milliseconds) / steps : 0,
  };
}
