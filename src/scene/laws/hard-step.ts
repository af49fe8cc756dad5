// The step of hard contacts.
import { clamp } from '../../core/arithmetic.js';
import { suitableDt } from '../../physics/step-size.js';
import { accelerationOf, drivenSpeed } from '../activity.js';
import { suppliesOf } from '../sources.js';
import { isInelastic } from '../state.js';
import { stochasticDt } from '../stochastic.js';
import { loadOn } from './hard.js';
import type { LawStep } from './law.js';

/** What gravity and forces add to the speeds in so many steps is allowed for: a review comes no later than that. */
const STEPS_AHEAD = 32;
/** Steps that the default skin lasts at the fastest speed. */
const STEPS_A_LIST = 6;

export const hardStep: LawStep = {
  choose(tuning) {
    const { method, units, setup, census, conditions, activity } = tuning;
    const driven = drivenSpeed(conditions, census.lightest / units.perMass, activity.stillWalls);
    const gas = {
      ...activity,
      // Sources will soon have brought their discs.
      count: suppliesOf(conditions).length > 0 ? Math.max(census.count, activity.count) : activity.count,
      // An empty box is tuned for one disc.
      packing: Math.max(activity.packing, census.area / census.count / setup.box.x.size / setup.box.y.size),
      smallestDiameter: (2 * census.smallestRadius) / units.perLength,
      meanDiameter: (2 * census.meanRadius) / units.perLength,
      thermal: Math.max(activity.thermal, driven),
    };
    const driving = {
      acceleration: accelerationOf(conditions),
      steps: STEPS_AHEAD,
      load: loadOn(tuning, conditions),
      inelastic: isInelastic(conditions),
    };
    const isSampled = method === 'stochastic';
    return { dt: isSampled ? stochasticDt(tuning, units.perLength, gas, driving) : suitableDt(gas, driving) };
  },

  reach: () => 4,

  skin: (meanDiameter, fastestMove) => clamp(2 * STEPS_A_LIST * fastestMove, meanDiameter / 10, meanDiameter),
};
