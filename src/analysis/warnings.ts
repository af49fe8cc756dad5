// Signs that a run cannot be trusted. Each says which setting to change, and to what.
import { FASTEST } from '../model/arithmetic.js';
import type { Clock } from '../model/clock.js';
import { brief, grouped, type Warning } from '../model/errors.js';
import type { StepParameters } from '../model/parameters.js';
import { roundNumberBelow } from '../model/portable-math.js';
import type { SumName, Totals } from '../model/tally.js';
import { pileLoad } from '../scene/parameters.js';
import type { Conditions } from '../scene/schema.js';
import { userDt } from '../scene/units.js';
import type { Scales } from './measurement.js';

/** A root-mean-square speed of fewer whole units leaves rounding errors of over 0.1% in a collision. */
const SLOWEST = 512;
/** The share of contacts that may be deep before a pile counts as crushed. */
const DEEP_SHARE = 0.1;
/** More waves than this cost the GPU more than all the rest of a step. */
const LONGEST_CHAIN = 500;

export interface Evidence {
  scales: Scales;
  conditions: Conditions;
  params: StepParameters;
  clock: Clock;
  steps: number;
  sums: Record<SumName, bigint>;
  /** The highest speed of any disc that was too fast. */
  fastest: number;
  state: Totals;
  deepestChain: number;
  /** Those from building the scene. */
  known: Warning[];
}

type Check = (evidence: Evidence, dt: number) => string | undefined;

/** A `dt` at which this speed moves a disc half its radius, which leaves room for a faster one. */
const dtFor = ({ units, census }: Scales, speed: number): number =>
  roundNumberBelow(census.smallestRadius / units.perLength / 2 / (speed / units.perSpeed));

const fastDiscs: Check = ({ scales, steps, sums, fastest, state }, dt) => {
  const { units, census } = scales;
  const speed = Math.max(fastest, state.fastest);
  const move = (speed / units.perSpeed) * dt * units.perLength;
  if (
    steps > 0 ? sums.fastMoves === 0n : (move * state.fastest) / speed <= census.largestRadius || speed === 0
  )
    return;
  return (
    `Discs move up to ${brief(move / 2 / census.smallestRadius)} diameters in a step, and can miss contacts: ` +
    `set dt to ${dtFor(scales, speed)}.`
  );
};

const speedClamped: Check = ({ scales, sums }) => {
  if (sums.clampedMoves === 0n) return;
  return (
    `Speeds were cut off at ${brief(FASTEST / scales.units.perSpeed)}, the most that this run's whole numbers hold: ` +
    `start it with dt ${dtFor(scales, FASTEST)}.`
  );
};

const slowDiscs: Check = ({ scales, conditions, params, state }) => {
  const speed = Math.sqrt(Number(state.energy) / scales.census.totalMass);
  // A pile is meant to come to rest, and gravity speeds up whatever starts slowly.
  if (speed === 0 || speed >= SLOWEST || params.discs.restingSpeed > 0 || conditions.gravity.some(Boolean))
    return;
  const dt = dtFor(scales, 10 * Math.max(state.fastest, 1));
  return `Speeds are down to ${brief(speed)} whole units, so rounding blurs them: start from this state with dt ${dt}.`;
};

const deepOverlap: Check = ({ scales, conditions, params, sums, steps }, dt) => {
  const pressed =
    conditions.gravity.some(Boolean) ||
    conditions.forces.length > 0 ||
    params.walls.some((wall) => wall.advance > 0);
  if (!pressed || Number(sums.deepContacts) <= DEEP_SHARE * Math.max(Number(sums.contacts), steps)) return;
  const { census, units, setup } = scales;
  const load = pileLoad(conditions, setup.box, census, units.perLength);
  const bearable = Math.sqrt((0.004 * census.smallestRadius) / units.perLength / load);
  return (
    `${brief((100 * Number(sums.deepContacts)) / Number(sums.contacts))}% of contacts overlap by over 6% of a diameter, ` +
    `as the discs are pressed too hard for the step: set dt to ${roundNumberBelow(Math.min(dt / 2, bearable))}.`
  );
};

const wallStopped: Check = ({ clock }) =>
  clock.blocked
    ? 'A moving wall has closed on the discs and stopped: set its velocity to 0 with an earlier event.'
    : undefined;

const nothingMoves: Check = ({ conditions, params, state, sums, known }) => {
  if (known.some(({ code }) => code === 'slow-discs')) return; // they were given speeds, which rounding took
  const driven =
    params.walls.some((wall) => wall.advance !== 0 || wall.amplitude > 0) || params.forces.length > 0;
  if (
    state.energy > 0n ||
    sums.collisions + sums.wallCollisions > 0n ||
    driven ||
    conditions.gravity.some(Boolean)
  )
    return;
  return 'Nothing moves, as every disc is at rest: give them speeds with --temperature, or a pull with --gravity.';
};

const longChains: Check = ({ deepestChain }) => {
  if (deepestChain <= LONGEST_CHAIN) return;
  return (
    `Contacts form chains of ${grouped(deepestChain)}, which the GPU must resolve one after another: ` +
    'the result is right, but the discs would run faster with their ids in random order.'
  );
};

const CHECKS: Record<string, Check> = {
  'fast-discs': fastDiscs,
  'speed-clamped': speedClamped,
  'slow-discs': slowDiscs,
  'deep-overlap': deepOverlap,
  'wall-stopped': wallStopped,
  'nothing-moves': nothingMoves,
  'long-chains': longChains,
};

export function warningsOf(evidence: Evidence): Warning[] {
  const dt = userDt(evidence.scales.units, evidence.params.dt);
  return Object.entries(CHECKS).flatMap(([code, check]) => {
    const message = check(evidence, dt);
    return message ? [{ code, message }] : [];
  });
}
