// From a wall's pressure and mass to the whole numbers of a wall that the discs push.
import { FASTEST, ONE } from '../../core/arithmetic.js';
import type { Side } from '../../core/box.js';
import { badInput, brief } from '../../core/errors.js';
import { LAWS } from '../../physics/law.js';
import type { Wall } from '../../physics/parameters.js';
import { suppliesOf } from '../sources.js';
import type { Tuning } from '../state.js';

/** The springs of a row of soft discs would shake a wall that had under this share of their mass. */
const LEAST_SHARE = 1 / 4;

type Scales = Pick<Tuning, 'units' | 'setup' | 'census' | 'conditions'>;

const lengthOf = ({ units, setup: { box } }: Scales, side: Side): number =>
  (side === 'left' || side === 'right' ? box.y : box.x).size / units.perLength;

const massOf = ({ units, census, conditions }: Scales, side: Side): number =>
  conditions.walls[side]?.mass ?? census.totalMass / units.perMass;

/** What its pressure alone would give it. */
export const pistonAcceleration = (scales: Scales, side: Side): number =>
  ((scales.conditions.walls[side]?.pressure ?? 0) * lengthOf(scales, side)) / massOf(scales, side);

function checkPiston(tuning: Tuning, side: Side): void {
  const [{ units, setup, census, conditions }, key] = [tuning, `walls.${side}`];
  const wall = conditions.walls[side]!;
  const clash = (['velocity', 'oscillate', 'open', 'inflow'] as const).find((name) => wall[name]);
  if (clash)
    throw badInput(`${key} has a pressure, so the discs decide how it moves: leave out its "${clash}".`, {
      key: `${key}.${clash}`,
    });
  const [source] = suppliesOf(conditions);
  if (source)
    throw badInput(
      `${key} has a pressure, and ${source.key} cannot know where such a wall will stand: use add() for new discs.`,
      { key: `${key}.pressure` },
    );
  const row = Math.min(census.count, (lengthOf(tuning, side) * units.perLength) / (2 * census.meanRadius));
  const least = (LEAST_SHARE * row * census.totalMass) / census.count / units.perMass;
  if (LAWS[setup.contact].hasSprings && massOf(tuning, side) < least)
    throw badInput(
      `${key}.mass of ${brief(wall.mass!)} is too light for the soft discs that can touch it: give it at least ${brief(1.01 * least)}.`,
      { key: `${key}.mass`, fix: { walls: { [side]: { mass: null } } } },
    );
}

/** For a step that lasts `dt` in the user's units. */
export function pistonOf(
  tuning: Tuning,
  side: Side,
  dt: number,
): Pick<Wall, 'mass' | 'massShift' | 'push' | 'pushShare'> {
  const [{ units, conditions }, key] = [tuning, `walls.${side}`];
  const { pressure } = conditions.walls[side] ?? {};
  if (typeof pressure !== 'number') return { mass: 0, massShift: 0, push: 0, pushShare: 0 };
  checkPiston(tuning, side);
  let [mass, massShift] = [massOf(tuning, side) * units.perMass, 0];
  for (; mass >= 2 ** 24 && massShift < 31; massShift++) mass /= 2;
  const exact = pistonAcceleration(tuning, side) * dt * units.perSpeed;
  if (exact > FASTEST / 8) {
    throw badInput(
      `${key}.pressure of ${brief(pressure)} is too large for this dt: keep it within ${brief((0.995 * pressure * FASTEST) / 8 / exact)}, or let dt choose itself.`,
      { key: `${key}.pressure`, fix: { dt: 'auto' } },
    );
  }
  return {
    mass: Math.max(1, Math.round(Math.min(mass, 2 ** 24))) | 0,
    massShift,
    push: Math.ceil(exact) | 0,
    pushShare: Math.round((ONE * exact) / Math.ceil(exact)) | 0,
  };
}
