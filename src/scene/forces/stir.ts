// From a thermostat and propulsion to the whole numbers of a step.
import { FASTEST, ONE } from '../../core/arithmetic.js';
import { badInput, brief } from '../../core/errors.js';
import { decay } from '../../core/portable-math.js';
import type { StepParameters } from '../../physics/parameters.js';
import type { Tuning } from '../state.js';
import { potentialsOf } from './potentials.js';

/** By default a disc forgets its velocity while its thermal speed covers ten diameters. */
const USUAL_RATE = 0.1;
/** A push is kept up to so many times too large, so that a heavy disc's share of it is not lost to rounding. */
const FINER = 1024;

/** 0 without one. At a temperature of 0, the depth of a potential or gravity gives the speed. */
export function thermostatRate({
  units,
  census,
  conditions,
}: Pick<Tuning, 'units' | 'census' | 'conditions'>): number {
  const { thermostat, interactions, gravity } = conditions;
  if (!thermostat || thermostat.rate !== undefined) return thermostat?.rate ?? 0;
  const [diameter, mass] = [
    (2 * census.meanRadius) / units.perLength,
    census.totalMass / census.count / units.perMass,
  ];
  const energy = Math.max(
    thermostat.temperature,
    ...potentialsOf(interactions).map((one) => one?.depth ?? 0),
  );
  const square = energy / mass || (Math.abs(gravity[0]) + Math.abs(gravity[1])) * diameter;
  return square > 0 ? (USUAL_RATE * Math.sqrt(square)) / diameter : USUAL_RATE;
}

/** Of `damping` and the thermostat together. */
export const dragRate = (tuning: Tuning): number => (tuning.conditions.damping ?? 0) + thermostatRate(tuning);

function tooStrong(key: string, value: number, most: number): Error {
  return badInput(
    `${key} of ${brief(value)} is too large for this dt: keep it within ${brief(0.995 * most)}, or let dt choose itself.`,
    { key, fix: { dt: 'auto' } },
  );
}

/** For a step that lasts `dt` in the user's units. */
export function stirringOf(
  tuning: Tuning,
  dt: number,
): Pick<StepParameters, 'drag' | 'noise' | 'propulsion'> {
  const { units, census, conditions } = tuning;
  const [mass, rate] = [census.lightest / units.perMass, dragRate(tuning)];
  const [kept, temperature] = [decay(rate * dt), conditions.thermostat?.temperature ?? 0];
  // It gives back just what its own drag takes, however long the step. The noise has a variance of a sixth of its square.
  const variance = rate && ((temperature / mass) * (1 - kept * kept) * thermostatRate(tuning)) / rate;
  const noise = Math.sqrt(6 * variance) * units.perSpeed;
  if (noise > FASTEST)
    throw tooStrong('thermostat.temperature', temperature, (temperature * FASTEST * FASTEST) / noise / noise);
  const propulsion = (conditions.propulsion ?? []).map(({ type, force, rotationalDiffusion = 0 }, k, all) => {
    const [key, first] = [`propulsion[${k}]`, all.findIndex((one) => one.type === type)];
    if (first < k)
      throw badInput(`propulsion[${first}] and ${key} are for the same type: join them.`, { key });
    const exact = (force / mass) * dt * units.perSpeed;
    if (Math.abs(exact) > FASTEST / 8)
      throw tooStrong(`${key}.force`, force, Math.abs((force * FASTEST) / 8 / exact));
    const push = Math.sign(exact) * Math.min(FASTEST, Math.ceil(FINER * Math.abs(exact)));
    const wobble = Math.min(1, Math.sqrt(6 * 2 * rotationalDiffusion * dt) / 8);
    return {
      type,
      push: push | 0,
      share: Math.round((ONE * exact) / push) | 0,
      wobble: Math.round(ONE * wobble) | 0,
    };
  });
  return { drag: ONE * (1 - kept), noise: Math.round(noise) | 0, propulsion };
}
