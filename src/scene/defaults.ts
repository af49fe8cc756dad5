// The settings that are chosen to suit a scene, from how fast its discs can be expected to move.
import { SIDES } from '../core/box.js';
import type { Census } from '../core/discs.js';
import type { Method } from '../core/methods.js';
import { twoDigitsBelow } from '../core/portable-math.js';
import { pileLoad } from '../physics/hard/resting.js';
import type { Setup } from '../physics/parameters.js';
import { suitableDt } from '../physics/step-size.js';
import { STEPS_A_CONTACT, stepsAContact, suitableContactTime } from './laws/soft.js';
import { surveyOf } from './obstacles.js';
import type { Scene, Surroundings } from './schema.js';
import { speedOf, suppliesOf } from './sources.js';
import { isInelastic, shortestPeriod } from './state.js';
import { stochasticDt } from './stochastic.js';
import { rangeOf } from './units.js';

/** The fastest of millions, in thermal speeds. */
const MAXWELL_TAIL = 5.5;
/** Steps that the default skin lasts at the fastest speed. */
const STEPS_A_LIST = 6;

/** In the user's units. `thermal` is sqrt(T / m) of the lightest discs. */
export interface Speeds {
  thermal: number;
  fastest: number;
}

/** How the discs lie, in whole units. */
export interface Layout {
  setup: Pick<Setup, 'box' | 'cellSize' | 'contactsAtOnce'>;
  coefficient: number | 'kinetic';
  census: Census;
  perLength: number;
  packing: number;
}

/** The thermal speed that each wall, obstacle and source may give a disc of this mass, by its heat and its motion. */
export function drivenSpeeds(conditions: Surroundings, mass: number): number[] {
  const { fastest, materials } = surveyOf(conditions.obstacles);
  const hottest = Math.max(...materials.map(({ temperature = 0 }) => temperature));
  const ofWalls = SIDES.map((side) => {
    const { temperature, velocity, oscillate, slide } = conditions.walls[side] ?? {};
    const shaking = oscillate ? (2 * Math.PI * oscillate.amplitude) / oscillate.period : 0;
    return (
      Math.sqrt((temperature ?? 0) / mass) +
      2 * (Math.abs(velocity ?? 0) + shaking) +
      Math.abs(slide ?? 0) / 2
    );
  });
  return [...ofWalls, Math.sqrt(hottest / mass) + fastest, ...suppliesOf(conditions).map(speedOf)];
}

/** What the scene's own energy, its gravity, forces and walls are likely to bring. `highest` counts Maxwell's tail too. */
export function expectedSpeeds(
  { vx, vy, mass }: Record<'vx' | 'vy' | 'mass', ArrayLike<number>>,
  box: Scene['box'],
  conditions: Surroundings,
): Speeds & { highest: number } {
  const { gravity, forces } = conditions;
  let [fastestSquare, energy, totalMass] = [0, 0, 0];
  for (let i = 0; i < mass.length; i++) {
    const square = vx[i] * vx[i] + vy[i] * vy[i];
    fastestSquare = Math.max(fastestSquare, square);
    energy += (mass[i] * square) / 2;
    totalMass += mass[i];
  }
  const fall = forces.reduce(
    (sum, { strength, radius }) => sum + (Math.abs(strength) * radius) / 2,
    Math.abs(gravity[0]) * box.width + Math.abs(gravity[1]) * box.height,
  );
  energy += totalMass * fall;

  const lightest = rangeOf(mass).least;
  const inOneDisc = (2 * energy) / lightest;
  const shared = (MAXWELL_TAIL * MAXWELL_TAIL * energy) / mass.length / lightest;
  // A heavy disc throws a light one ahead at twice its speed.
  const thrown = totalMass > 1.5 * lightest * mass.length ? 4 * fastestSquare : fastestSquare;
  const fromWalls = Math.max(...drivenSpeeds(conditions, lightest));
  const fastest = Math.sqrt(Math.min(inOneDisc, thrown + 2 * fall));
  return {
    // One heavy disc may hold much energy, and yet give no other more than twice its speed.
    thermal: Math.max(Math.min(Math.sqrt(shared) / MAXWELL_TAIL, fastest), fromWalls),
    fastest,
    highest: Math.max(Math.sqrt(Math.min(inOneDisc, Math.max(shared, thrown))), MAXWELL_TAIL * fromWalls),
  };
}

/**
 * The `dt` for these speeds, or none where nothing bounds it. If it holds for only so many `steps`, what gravity and
 * forces add in those is allowed for; otherwise the speeds have that in them.
 */
export function chooseDt(
  { setup, coefficient, census, perLength, packing }: Layout,
  conditions: Surroundings,
  speeds: Speeds,
  method: Method,
  steps = 0,
): number | undefined {
  if (conditions.contactTime) return conditions.contactTime / stepsAContact(setup.contactsAtOnce);
  const [smallestDiameter, meanDiameter] = [census.smallestRadius, census.meanRadius].map(
    (r) => (2 * r) / perLength,
  );
  const load = pileLoad(conditions, setup.box, census, perLength);
  const [inelastic, period] = [isInelastic(conditions), shortestPeriod(conditions)];
  const pulls = [...conditions.gravity, ...conditions.forces.map(({ strength }) => strength)];
  const acceleration = pulls.reduce((sum, pull) => sum + Math.abs(pull), 0);
  const gas = { ...speeds, count: census.count, smallestDiameter, meanDiameter, packing };
  const driving = { acceleration, steps, load, inelastic };
  const dt = Math.min(
    period / 50,
    method === 'stochastic'
      ? stochasticDt({ setup, coefficient, conditions }, perLength, gas, driving)
      : suitableDt(gas, driving),
  );
  // The slack keeps 0.12 from becoming 0.11 by a last bit.
  return dt < Infinity ? twoDigitsBelow(1.000001 * dt) : undefined;
}

/** It is 16 times a `dt` of two digits. */
export function chooseContactTime(
  { setup, census, perLength }: Pick<Layout, 'setup' | 'census' | 'perLength'>,
  conditions: Surroundings,
  { thermal, fastest }: Speeds,
): number {
  const diameter = (2 * census.smallestRadius) / perLength;
  const [x, y] = conditions.gravity;
  const heaviest = ((Math.abs(x) + Math.abs(y)) * census.heaviest) / census.lightest;
  const load = Math.max(pileLoad(conditions, setup.box, census, perLength), heaviest);
  // Where nothing moves or presses, one diameter in a unit of time is as good a speed as any.
  const speed = Math.max(fastest, Math.SQRT2 * thermal) || (load ? 0 : diameter);
  const dt = Math.min(
    suitableContactTime(diameter, speed, load) / STEPS_A_CONTACT,
    shortestPeriod(conditions) / 50,
  );
  return STEPS_A_CONTACT * twoDigitsBelow(dt);
}

export const defaultSkin = (meanDiameter: number, fastestMove: number): number =>
  Math.min(meanDiameter, Math.max(meanDiameter / 10, 2 * STEPS_A_LIST * fastestMove));
