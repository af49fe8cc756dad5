// How the discs move and what drives them, in the user's units. The step and the scales are chosen from this.
import { SIDES, type Side } from '../core/box.js';
import type { Sized } from './census.js';
import { surveyOf } from './obstacles.js';
import type { Surroundings } from './schema.js';
import { speedOf, suppliesOf } from './sources.js';

/** As of the last review, with the discs that were added since. */
export interface Activity {
  count: number;
  /** Between the walls as they stand. */
  packing: number;
  /** sqrt(T / m) of the lightest discs, were all motion heat. */
  thermal: number;
  fastest: number;
  /** Of one component of the velocity, the root of its mean square about the flow around each disc. */
  agitation: number;
  /** Of one disc in a unit of time, in the busiest part of the box. 0 where discs lose too much energy for it to tell. */
  collisionRate: number;
  /** The mean force of lasting soft contacts, over their reduced mass. 0 with none. */
  load: number;
  /** Those that are set to move, and cannot. */
  stillWalls: Side[];
}

export type Movers = Sized & { vx: ArrayLike<number>; vy: ArrayLike<number>; spin?: ArrayLike<number> };

export const NO_ACTIVITY: Activity = {
  ...{ count: 0, packing: 0, thermal: 0, fastest: 0, agitation: 0, collisionRate: 0, load: 0 },
  stillWalls: [],
};

/** With these discs too, in a box of this area. `lightest` is the least mass of all. */
export function withDiscs(activity: Activity, discs: Movers, lightest: number, area: number): Activity {
  const { vx, vy, mass, radius, spin } = discs;
  let [fastestSquare, energy, squares, covered] = [0, 0, 0, 0];
  for (let i = 0; i < mass.length; i++) {
    const [square, rim] = [vx[i] * vx[i] + vy[i] * vy[i], spin ? spin[i] * radius[i] : 0];
    fastestSquare = Math.max(fastestSquare, square, rim * rim);
    energy += mass[i] * square;
    squares += square;
    covered += Math.PI * radius[i] * radius[i];
  }
  const count = activity.count + mass.length;
  const fastest = Math.max(activity.fastest, Math.sqrt(fastestSquare));
  const joined = (speed: number, moreSquares: number): number =>
    Math.min(fastest, Math.sqrt((activity.count * speed * speed + moreSquares / 2) / Math.max(1, count)));
  return {
    ...activity,
    count,
    packing: activity.packing + covered / area,
    thermal: joined(activity.thermal, energy / lightest),
    fastest,
    agitation: joined(activity.agitation, squares),
  };
}

/** Of the fastest wall or obstacle that moves against the discs. */
export function surfaceSpeed({ walls, obstacles }: Surroundings, stillWalls: Side[] = []): number {
  const ofWalls = SIDES.map((side) => {
    const { velocity, oscillate } = walls[side] ?? {};
    const swing = oscillate ? (2 * Math.PI * oscillate.amplitude) / oscillate.period : 0;
    return swing + (stillWalls.includes(side) ? 0 : Math.abs(velocity ?? 0));
  });
  return Math.max(...ofWalls, surveyOf(obstacles).fastest / 2);
}

/** The highest thermal speed that a wall, an obstacle, a source or the thermostat may give a disc of this mass. */
export function drivenSpeed(conditions: Surroundings, mass: number, stillWalls?: Side[]): number {
  const faces = [...Object.values(conditions.walls), ...surveyOf(conditions.obstacles).materials];
  const hottest = Math.max(...[...faces, conditions.thermostat].map((face) => face?.temperature ?? 0));
  const sliding = Math.max(0, ...Object.values(conditions.walls).map((wall) => Math.abs(wall?.slide ?? 0)));
  return Math.max(
    Math.sqrt(hottest / mass) + 2 * surfaceSpeed(conditions, stillWalls) + sliding / 2,
    ...suppliesOf(conditions).map(speedOf),
    ...surveyOf(conditions.obstacles).materials.map(({ kick = 0 }) => kick),
  );
}

/** No disc gains more speed in a unit of time from gravity and forces. */
export const accelerationOf = ({ gravity, forces }: Surroundings): number =>
  [...gravity, ...forces.map(({ strength }) => strength)].reduce((sum, pull) => sum + Math.abs(pull), 0);

/** What a disc gains by falling through a box of this size, and through every force. */
export function fallingSpeed({ gravity, forces }: Surroundings, width: number, height: number): number {
  const pulled = forces.reduce((sum, { strength, radius }) => sum + Math.abs(strength) * radius, 0);
  return Math.sqrt(2 * (Math.abs(gravity[0]) * width + Math.abs(gravity[1]) * height) + pulled);
}
