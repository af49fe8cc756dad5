// The settings that are chosen to suit a scene, from how fast its discs can be expected to move.
import { SIDES } from '../model/box.js';
import { roundNumberBelow } from '../model/portable-math.js';
import type { Scene, Surroundings } from './schema.js';
import { rangeOf, type Particles } from './units.js';

/** The fastest of millions, in thermal speeds. */
const MAXWELL_TAIL = 5.5;
/** How far the fastest disc moves in a default step, in smallest diameters: a travel of 0.02 for a gas. */
const DEFAULT_MOVE = 0.125;
/** The default step keeps a pile's load under this many diameters, and its overlap near 0.3%. */
const DEFAULT_LOAD = 0.002;
/** Steps that the default skin lasts at the fastest speed. */
const STEPS_A_LIST = 6;

/** The highest speed that the scene's own energy, its gravity, forces and walls are likely to give a disc. */
export function expectedFastest(
  { vx, vy, mass }: Particles,
  box: Scene['box'],
  conditions: Surroundings,
): number {
  const { gravity, forces } = conditions;
  const walls = SIDES.map((side) => conditions.walls[side] ?? {});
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
  const fromWalls = walls.map(({ temperature, velocity, oscillate }) => {
    const shaking = oscillate ? (2 * Math.PI * oscillate.amplitude) / oscillate.period : 0;
    return (
      MAXWELL_TAIL * (Math.sqrt((temperature ?? 0) / lightest) + 2 * (Math.abs(velocity ?? 0) + shaking))
    );
  });
  return Math.max(Math.sqrt(Math.min(inOneDisc, Math.max(shared, thrown))), ...fromWalls);
}

/** `load` is the acceleration that the bottom of a pile would carry, or 0 where no pile forms. */
export function defaultDt(
  smallestDiameter: number,
  fastest: number,
  load: number,
  conditions: Surroundings,
): number {
  const periods = SIDES.map((side) => conditions.walls[side]?.oscillate?.period ?? Infinity);
  return roundNumberBelow(
    Math.min(
      // Where nothing moves, one diameter in a unit of time is as good a speed as any.
      (DEFAULT_MOVE * smallestDiameter) / (fastest || smallestDiameter),
      Math.sqrt((DEFAULT_LOAD * smallestDiameter) / load),
      Math.min(...periods) / 50,
    ),
  );
}

export const defaultSkin = (meanDiameter: number, fastestMove: number): number =>
  Math.min(meanDiameter, Math.max(meanDiameter / 10, 2 * STEPS_A_LIST * fastestMove));
