// The constants of hard contacts: how far back they are traced, and when they come to rest.
import { ONE } from '../../core/arithmetic.js';
import { badInput } from '../../core/errors.js';
import { greatestLoad, pileDt, springsFor, strongestPull } from '../../physics/hard/resting.js';
import { ROUNDING, STEPS_BACK } from '../../physics/hard/trace.js';
import { pressingLoad } from '../forces/step.js';
import { surveyOf } from '../obstacles.js';
import type { Conditions } from '../schema.js';
import { discsSettle, isInelastic } from '../state.js';
import { longestDt, userDt } from '../units.js';
import type { LawTuning, Scales, Step } from './law.js';
import { softKeyIn } from './soft.js';

/** The greatest acceleration that a disc may have to bear. */
export const loadOn = ({ units, setup, census }: Scales, conditions: Conditions): number =>
  Math.max(
    greatestLoad(conditions, setup.box, census, units.perLength),
    pressingLoad({ units, census, conditions }),
  );

/**
 * The step that resting springs are tuned for: the longest that bears the pile, or the one that the scene gave unless
 * that crushes it. A later, shorter `dt` changes nothing, as stiffer springs would throw a resting pile up.
 */
function tunedDt({ units, setup, census }: Scales, conditions: Conditions, { fullDt, autoDt }: Step): number {
  const load = loadOn({ units, setup, census }, conditions);
  const bearable = pileDt((2 * census.smallestRadius) / units.perLength, load) / userDt(units, 1);
  const given = autoDt ? Infinity : (setup.startingDt ?? Infinity) / userDt(units, 1);
  return Math.max(fullDt, Math.floor(Math.min(given <= 4 * bearable ? given : bearable, ONE)));
}

/** An eighth of a radius in a step. Under a pull it is no faster than discs can fall into place, or they would be thrown. */
function partingFor({ units, census }: Scales, conditions: Conditions, { dt, fullDt }: Step): number {
  const diameter = (2 * census.smallestRadius) / units.perLength;
  const speed = Math.sqrt(strongestPull(conditions) * diameter) / 4 || Infinity;
  const most = ((census.smallestRadius / 8) * dt) / fullDt;
  return Math.ceil(Math.min(most, speed * userDt(units, dt) * units.perLength)) | 0;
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
    const settles = isInelastic(conditions) && loadOn(scales, conditions) > 0;
    // Beside resting springs, going back over more than a step pumps energy into a pile.
    const lookBack = settles ? fullDt : Math.min(STEPS_BACK * fullDt, longestDt(setup.box));
    const [backX, backY] = conditions.gravity.map((g) => Math.round(g * perAcceleration(lookBack)) | 0);
    const [gainX, gainY] = conditions.gravity.map((g) => Math.abs(g * perAcceleration(dt)));
    const fall = ((gainX + gainY) * dt) / ONE;
    return {
      step: {
        ...springsFor(census, tunedDt(scales, conditions, step), step),
        parting: partingFor(scales, conditions, step),
        slop: census.smallestRadius >> 4,
        lookBack,
        gravityBack: [backX, backY],
        ledge: ((settles ? census.smallestRadius >> 3 : 0) + Math.ceil(2 * fall) + ROUNDING) | 0,
      },
      surface: (restitution) => ({
        ...{ damping: 0, slipDamping: 0, pull: 0, friction: 0, rollingFriction: 0 },
        // An elastic wall too must hold up a pile of inelastic discs.
        rests: settles && (restitution < 1 || discsSettle(conditions)),
      }),
    };
  },
};
