// A run in other units. Each whole number is rounded once, which moves it by less than the new scale can show.
import { clamp, limitSpeed } from '../core/arithmetic.js';
import type { Axis } from '../core/box.js';
import type { Discs } from '../core/discs.js';
import { LARGEST_RADIUS, LIMITS, LONGEST_SIDE, SMALLEST_RADIUS, WIDEST_SKIN } from '../core/limits.js';
import { withinTurn } from '../core/turning.js';
import type { Clock } from '../physics/clock.js';
import { ROW, ROW_WORDS } from '../physics/soft/springs.js';
import type { Tuning } from './state.js';
import { perForce, type Frame, type Units } from './units.js';

/** By way of the user's units, as a census of them is taken. */
const converter =
  (per: 'perLength' | 'perSpeed' | 'perMass', from: Units, to: Units) =>
  (whole: number): number =>
    Math.round((whole / from[per]) * to[per]);

/** Its census is left as it was, so it is for other sizes only once that is taken anew. */
export function tuningIn(units: Units, tuning: Tuning): Tuning {
  const { setup, units: from } = tuning;
  if (units.perLength === from.perLength) return units === from ? tuning : { ...tuning, units };
  const length = (whole: number, most: number): number =>
    Math.min(most, converter('perLength', from, units)(whole)) | 0;
  const axis = ({ size, periodic }: Axis): Axis => ({ size: length(size, LONGEST_SIDE), periodic });
  const box = { x: axis(setup.box.x), y: axis(setup.box.y) };
  // Rounded down, so that a third of the box still gives three cells.
  const cellSize = clamp(Math.floor((setup.cellSize / from.perLength) * units.perLength), 1, 2 ** 30) | 0;
  return { ...tuning, units, setup: { ...setup, box, skin: length(setup.skin, WIDEST_SKIN), cellSize } };
}

export function clockIn({ units }: Frame, from: Units, clock: Clock): Clock {
  if (units === from) return clock;
  const longer = units.perLength / from.perLength;
  const time = (whole: number): number => Math.round((whole * longer * from.perSpeed) / units.perSpeed);
  return {
    ...clock,
    walls: clock.walls.map((wall) => ({
      ...wall,
      offset: wall.offset * longer,
      ...(wall.speed && { speed: limitSpeed(converter('perSpeed', from, units)(wall.speed)) | 0 }),
    })),
    time: time(clock.time),
    since: { bodies: clock.since.bodies.map(time), emitters: clock.since.emitters.map(time) },
  };
}

export function discsIn({ units, setup: { box } }: Frame, from: Units, discs: Discs): Discs {
  if (units === from) return discs;
  const [length, speed, mass] = (['perLength', 'perSpeed', 'perMass'] as const).map((per) =>
    converter(per, from, units),
  );
  const speeds = (column: Int32Array): Int32Array => column.map((whole) => limitSpeed(speed(whole)));
  const stronger = perForce(units) / perForce(from);
  const forces = (column: Int32Array): Int32Array =>
    column.map((whole) => clamp(Math.round(whole * stronger), -(2 ** 30), 2 ** 30));
  // A disc that does not fit the new scales is about to be changed or removed.
  const radius = discs.radius.map((whole) => clamp(length(whole), SMALLEST_RADIUS, LARGEST_RADIUS));
  return {
    ...discs,
    x: discs.x.map((whole) => Math.min(box.x.size - 1, length(whole))),
    y: discs.y.map((whole) => Math.min(box.y.size - 1, length(whole))),
    vx: speeds(discs.vx),
    vy: speeds(discs.vy),
    radius,
    mass: discs.mass.map((whole) => clamp(mass(whole), 1, LIMITS.massRatio)),
    ...(discs.sag && { sag: discs.sag.map((whole, i) => Math.min(length(whole), 2 * radius[i])) }),
    ...(discs.forceX && { forceX: forces(discs.forceX), forceY: forces(discs.forceY!) }),
    ...(discs.spin && {
      spin: speeds(discs.spin),
      angle: discs.angle!.map((arc, i) => withinTurn(length(arc), radius[i])),
    }),
  };
}

/** A spring's force is kept as the speed that it gives in a share of the contact time. */
export function springsIn(to: Tuning, from: Tuning, springs: Int32Array): Int32Array {
  const longer = to.conditions.contactTime! / from.conditions.contactTime!;
  const ratio = (longer * to.units.perSpeed) / from.units.perSpeed;
  return springs.map((word, k) => (k % ROW_WORDS >= ROW.shear ? limitSpeed(Math.round(word * ratio)) : word));
}

/** Whether the forces of pressed springs would jump by over a half, unless `springsIn` keeps them. */
export const isMuchStiffer = (to: Tuning, from: Tuning): boolean =>
  1.5 * (to.conditions.contactTime ?? 0) < (from.conditions.contactTime ?? 0);
