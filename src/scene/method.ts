// The method of a run that names none. The exact methods give the same bits, so only the time depends on it.
import type { Method } from '../core/methods.js';
import { LAWS } from '../physics/law.js';
import { drivenSpeed } from './activity.js';
import { potentialsOf } from './forces/potentials.js';
import { suppliesOf } from './sources.js';
import type { Tuning } from './state.js';

/** A neighbour list is taken up once it would last so many steps, and kept down to so many, as a change takes a new load. */
const [STEPS_TO_TAKE, STEPS_TO_KEEP] = [12, 3];

/** In mean diameters: the longest move in a step for which such a run's skin is made. */
export const LISTED_MOVE = 1 / 48;

/** `gained` is a speed that the discs will soon have on top of theirs. */
export function withMethod(tuning: Tuning, gained = 0): Tuning {
  const method = tuning.auto.method ? quickest(tuning, gained) : tuning.method;
  return method === tuning.method ? tuning : { ...tuning, method };
}

function quickest({ method, units, setup, census, conditions, activity }: Tuning, gained: number): Method {
  if (!LAWS[setup.contact].isInstant || potentialsOf(conditions.interactions).some(Boolean))
    return 'neighbors';
  // A hard disc may come or go in any step, and outdates the list.
  if (suppliesOf(conditions).length > 0) return 'grid';
  const speed = Math.max(activity.fastest, 3 * drivenSpeed(conditions, census.lightest / units.perMass));
  const steps = setup.skin / 2 / ((speed + gained) * conditions.dt * units.perLength);
  return steps >= (method === 'neighbors' ? STEPS_TO_KEEP : STEPS_TO_TAKE) ? 'neighbors' : 'grid';
}
