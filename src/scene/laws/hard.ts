// The constants of hard contacts: how far back they are traced, and when they come to rest.
import { ONE } from '../../core/arithmetic.js';
import { badInput } from '../../core/errors.js';
import { lowestMass, pileDt, pileLoad, springsFor } from '../../physics/hard/resting.js';
import { ROUNDING, STEPS_BACK } from '../../physics/hard/trace.js';
import { surveyOf } from '../obstacles.js';
import type { Conditions } from '../schema.js';
import { discsSettle, isInelastic } from '../state.js';
import { longestDt, userDt } from '../units.js';
import type { LawTuning, Scales, Step } from './law.js';
import { softKeyIn } from './soft.js';

/**
 * The step that resting springs are tuned for. Stiffer ones would throw a resting pile up, so a shorter `dt` keeps
 * those of the first, unless that was so long as to crush the pile. Under "auto" it is the longest that is chosen.
 */
function tunedDt({ units, setup, census }: Scales, conditions: Conditions, { fullDt, autoDt }: Step): number {
  const load = pileLoad(conditions, setup.box, census, units.perLength);
  const bearable = pileDt((2 * census.smallestRadius) / units.perLength, load) / userDt(units, 1);
  const first = units.wholeDt <= 4 * bearable ? units.wholeDt : 0;
  return Math.max(fullDt, autoDt ? Math.floor(Math.min(bearable, ONE)) : first);
}

function refuseSoftKeys({ obstacles, ...others }: Conditions): void {
  const key = softKeyIn(others) ?? surveyOf(obstacles).materials.map(softKeyIn).find(Boolean);
  if (!key) return;
  throw badInput(
    `${key} needs soft contacts, and this run began with hard ones: give its scene "contact": "soft".`,
    { key, fix: { contact: 'soft' } },
  );
}

export const hard: LawTuning = {
  parameters(scales, conditions, step) {
    refuseSoftKeys(conditions);
    const [{ units, setup, census }, { dt, fullDt }] = [scales, step];
    const perAcceleration = (dt: number): number => userDt(units, dt) * units.perSpeed;
    const load = isInelastic(conditions)
      ? pileLoad(conditions, setup.box, census, units.perLength, lowestMass(census))
      : 0;
    const tuned = tunedDt(scales, conditions, step);
    const { restingSpeed, ...springs } = springsFor(load * perAcceleration(tuned), tuned, dt);
    // Beside resting springs, going back over more than a step pumps energy into a pile.
    const lookBack = restingSpeed > 0 ? fullDt : Math.min(STEPS_BACK * fullDt, longestDt(setup.box));
    const [backX, backY] = conditions.gravity.map((g) => Math.round(g * perAcceleration(lookBack)) | 0);
    const [gainX, gainY] = conditions.gravity.map((g) => Math.abs(g * perAcceleration(dt)));
    const fall = ((gainX + gainY) * dt) / ONE;
    return {
      step: {
        ...springs,
        lookBack,
        gravityBack: [backX, backY],
        ledge: (springs.slop + Math.ceil(2 * fall) + ROUNDING) | 0,
      },
      surface: (restitution) => ({
        ...{ damping: 0, slipDamping: 0, pull: 0, friction: 0, rollingFriction: 0 },
        // An elastic wall too must hold up a pile of inelastic discs.
        restingSpeed: restitution < 1 || discsSettle(conditions) ? restingSpeed : 0,
      }),
    };
  },
};
