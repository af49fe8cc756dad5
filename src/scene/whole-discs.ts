// A scene's discs in whole numbers.
import { FASTEST } from '../core/arithmetic.js';
import { COLUMNS, columnsOf } from '../core/columns.js';
import type { Discs } from '../core/discs.js';
import { badInput, brief, type Warning } from '../core/errors.js';
import { listedCount } from './particles.js';
import { roundingWarning } from './rounding.js';
import type { Scene } from './schema.js';
import { scaleOf, wholeAngle, wholeSpin, type Frame, type Particles, type Units } from './units.js';

/** Rounds a column into whole units, and warns of the value that moved most. */
function roundInto(
  whole: Int32Array,
  values: Float64Array,
  per: number,
  name: string,
  advice: string,
): Warning[] {
  let [worst, worstError] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const exact = values[i] * per;
    whole[i] = Math.round(exact);
    const error = Math.abs(whole[i] / exact - 1);
    if (error > worstError) [worst, worstError] = [i, error];
  }
  if (worstError === 0) return [];
  return roundingWarning(
    `A ${name} of ${brief(values[worst])}`,
    values[worst] * per,
    whole[worst],
    advice,
    name,
  );
}

export function roundSizes(
  particles: Particles,
  discs: Discs,
  { perLength, perMass }: Pick<Units, 'perLength' | 'perMass'>,
): Warning[] {
  const forRadii = `use radii of at least ${brief(51 / perLength)}, or a smaller box`;
  const forMasses = `use multiples of ${brief(1 / perMass)}, or a mass ratio under 10,000`;
  return [
    ...roundInto(discs.radius, particles.radius, perLength, 'radius', forRadii),
    ...roundInto(discs.mass, particles.mass, perMass, 'mass', forMasses),
  ];
}

/** The scales hold any speed but one that takes a disc round a periodic box in a given step. */
export function checkSpeeds({ id, vx, vy, spin, radius }: Particles, { perSpeed, dt }: Units): void {
  for (let i = 0; i < id.length; i++) {
    const speed = Math.max(Math.abs(vx[i]), Math.abs(vy[i]), spin ? Math.abs(spin[i]) * radius[i] : 0);
    if (speed * perSpeed <= FASTEST) continue;
    throw badInput(
      `Disc ${id[i]} would move ${brief((speed * dt) / (2 * radius[i]))} diameters in a step, ` +
        'which is more than can be followed: let dt choose itself.',
      { key: 'dt', fix: { dt: 'auto' } },
    );
  }
}

/** All but those with a way of their own: radii and masses set the scales, and positions come last. */
export function roundColumns(particles: Particles, discs: Discs, units: Units): void {
  for (const name of columnsOf(particles).filter((name) => !['x', 'y', 'radius', 'mass'].includes(name))) {
    const [values, whole, { per }] = [particles[name]!, discs[name]!, scaleOf(COLUMNS[name], units)];
    for (let i = 0; i < discs.count; i++) whole[i] = Math.round(values[i] * per);
  }
  for (let i = 0; discs.spin && i < discs.count; i++) {
    discs.spin[i] = wholeSpin(particles.spin![i], discs.radius[i], units);
    discs.angle![i] = wholeAngle(particles.angle![i], discs.radius[i]);
  }
}

export function placeListed(
  scene: Scene,
  particles: Particles,
  discs: Discs,
  { units, setup: { box } }: Frame,
): void {
  for (const [name, origin, length] of [
    ['x', units.origin[0], scene.box.width],
    ['y', units.origin[1], scene.box.height],
  ] as const) {
    const { size, periodic } = box[name];
    for (let i = 0, count = listedCount(scene); i < count; i++) {
      const offset = particles[name][i] - origin;
      const whole = Math.round(
        (periodic ? offset - Math.floor(offset / length) * length : offset) * units.perLength,
      );
      if (!periodic && (whole < 0 || whole > size)) {
        throw badInput(
          `Disc ${particles.id[i]} is beyond a wall: its ${name} is ${particles[name][i]}, ` +
            `and the box runs from ${origin} to ${origin + length}.`,
          { key: 'discs' },
        );
      }
      discs[name][i] = periodic ? Math.max(0, whole) % size : Math.min(whole, size - 1);
    }
  }
}
