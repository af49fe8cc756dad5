// A run tunes itself: the step, the stiffness and the scales follow from what is in force and from how the discs move.
// All here is a function of the `Tuning` alone, so a replay chooses as the live run did.
import { clamp } from '../core/arithmetic.js';
import type { Census } from '../core/discs.js';
import { WIDEST_SKIN } from '../core/limits.js';
import { twoDigitsBelow } from '../core/portable-math.js';
import { LAWS } from '../physics/law.js';
import { drivenSpeed, fallingSpeed } from './activity.js';
import { censusFor, censusOfKind, kindsOf, sizesOf, wholeSizes, type Kind, type Sized } from './census.js';
import { withSigmas } from './forces/potentials.js';
import { forcesDt } from './forces/step.js';
import { TUNINGS } from './laws/index.js';
import { mostContactsAtOnce } from './laws/soft.js';
import { LISTED_MOVE, withMethod } from './method.js';
import { MOST_TURNS, surveyOf } from './obstacles.js';
import { tuningIn } from './rescale.js';
import { unitsForSizes, unitsForSpeeds, type Sizes } from './scales.js';
import type { Change, Conditions, Vector } from './schema.js';
import { longestDtOfSources, suppliesOf } from './sources.js';
import { autoAfter, changed, shortestPeriod, type Tuning } from './state.js';
import { defaultCell } from './stochastic.js';

/** The step stays as it is while the one that suits is within these multiples of it, so that noise does not move it. */
const [LEAST_KEPT, MOST_KEPT] = [0.87, 1.15];
/** Likewise a census stays while the discs differ from it by less than this ratio. */
const NEAR_CENSUS = 1.25;
const STEPS_A_SWING = 50;
/** A gas that cools for ever would lengthen its step beyond what doubles hold. */
const LONGEST_DT = 1e60;
/** The fastest of millions, in thermal speeds. */
const MAXWELL_TAIL = 5.5;

export const sidesOf = ({ setup: { box }, units }: Tuning): Vector => [
  box.x.size / units.perLength,
  box.y.size / units.perLength,
];

export const kindsToCome = (tuning: Tuning): Kind[] => kindsOf(tuning.conditions, sidesOf(tuning));

/** What holds under any law. */
function longestStep(tuning: Tuning): number {
  const { conditions } = tuning;
  return Math.min(
    shortestPeriod(conditions) / STEPS_A_SWING,
    (Math.PI * MOST_TURNS) / surveyOf(conditions.obstacles).fastestSpin,
    longestDtOfSources(conditions, tuning) / 1.2,
    LONGEST_DT,
  );
}

function chosenStep(tuning: Tuning, longest: number, keeps: boolean): Pick<Conditions, 'dt' | 'contactTime'> {
  const { conditions, auto, setup } = tuning;
  const chosen = TUNINGS[setup.contact].choose(tuning);
  if (!auto.dt) return { ...chosen, dt: conditions.dt };
  const allowed = Math.min(chosen.dt, forcesDt(tuning));
  const suitable = Math.min(allowed === Infinity ? conditions.dt : allowed, longest, longestStep(tuning));
  if (chosen.contactTime) {
    // Shorter steps than its contacts need are no reason to keep them soft.
    const steps = Math.round(chosen.contactTime / chosen.dt);
    const dt = Math.min(suitable, chosen.dt);
    return { dt, contactTime: auto.contactTime && dt < chosen.dt ? steps * dt : chosen.contactTime };
  }
  const isNear = keeps && suitable > LEAST_KEPT * conditions.dt && suitable < MOST_KEPT * conditions.dt;
  // The slack keeps 0.12 from becoming 0.11 by a last bit.
  return { dt: isNear ? conditions.dt : twoDigitsBelow(1.000001 * suitable) };
}

/** With the step that suits, if the run chooses it, and at most `longest`. Where nothing moves it stays as it is. */
export function withStep(tuning: Tuning, longest = Infinity, keeps = true): Conditions {
  const [{ conditions }, step] = [tuning, chosenStep(tuning, longest, keeps)];
  return step.dt === conditions.dt && step.contactTime === conditions.contactTime
    ? conditions
    : { ...conditions, ...step };
}

/** With the step and the method that suit, and with other units where the present ones do not hold it or the speeds. */
export function retuned(tuning: Tuning, longest?: number): Tuning {
  const stepped = withMethod({ ...tuning, conditions: withStep(tuning, longest) });
  return tuningIn(unitsForSpeeds(stepped), stepped);
}

const gravityOf = ({ gravity: [x, y] }: Conditions): number => Math.sqrt(x * x + y * y);

/** With the settings of an event. It has yet to be `retuned`. */
export function withChange(tuning: Tuning, change: Change): Tuning {
  const [conditions, auto] = [changed(tuning.conditions, change), autoAfter(tuning.auto, change)];
  if (change.interactions)
    conditions.interactions = withSigmas(
      change.interactions,
      () => (2 * tuning.census.meanRadius) / tuning.units.perLength,
    );
  const activity = { ...tuning.activity, ...(change.walls && { stillWalls: [] }) };
  const heavier = gravityOf(conditions) / gravityOf(tuning.conditions);
  // Springs that stiffen just as their load grows stay as they are pressed, and so throw nothing.
  if (activity.load > 0 && auto.dt && auto.contactTime && heavier > 0 && heavier < Infinity) {
    activity.load *= heavier;
    conditions.contactTime! /= Math.sqrt(heavier);
  }
  return { ...tuning, conditions, auto, activity };
}

/** Whether the run is tuned for discs of these sizes. */
export function covers({ census, units: { perLength, perMass } }: Tuning, { radius, mass }: Sizes): boolean {
  return (
    Math.round(radius.least * perLength) >= census.smallestRadius &&
    Math.round(radius.most * perLength) <= census.largestRadius &&
    Math.round(mass.least * perMass) >= census.lightest &&
    Math.round(mass.most * perMass) <= census.heaviest
  );
}

/** In units that hold these sizes. Its census is a guess, until `forDiscs` takes it. */
export function forSizes(tuning: Tuning, sizes: Sizes): Tuning {
  const units = unitsForSizes(tuning, sizes);
  const [radius, mass] = [sizes.radius, sizes.mass].map(({ least, most }): Vector => [least, most]);
  const census = censusOfKind(
    { count: Math.max(1, tuning.activity.count), radius, mass, isInflow: false },
    units,
  );
  return { ...tuningIn(units, tuning), census };
}

/** With the skin and the stochastic cell that suit, unless the scene gives them. The discs lie at this `packing`. */
export function withCells(tuning: Tuning, packing: number): Tuning {
  const { units, setup, census, conditions, auto, activity, coefficient } = tuning;
  const thermal = Math.max(activity.thermal, drivenSpeed(conditions, census.lightest / units.perMass));
  const fastest = Math.max(
    MAXWELL_TAIL * thermal,
    activity.fastest + fallingSpeed(conditions, ...sidesOf(tuning)),
  );
  const diameter = 2 * census.meanRadius;
  const move = auto.method ? LISTED_MOVE * diameter : fastest * conditions.dt * units.perLength;
  const skin = TUNINGS[setup.contact].skin(diameter, move);
  const cell = defaultCell(
    setup.box,
    census,
    Math.max(packing, census.area / setup.box.x.size / setup.box.y.size),
    coefficient,
  );
  return {
    ...tuning,
    setup: {
      ...setup,
      ...(auto.skin && { skin: wholeSkin(skin) }),
      ...(auto.cellSize && { cellSize: wholeCell(cell) }),
    },
  };
}

export const wholeSkin = (skin: number): number => Math.round(Math.min(skin, WIDEST_SKIN)) | 0;

/** Rounded down, so that a third of the box gives three cells. */
export const wholeCell = (size: number): number => clamp(Math.floor(size + 1e-6), 1, 2 ** 30) | 0;

/** With the census of these discs, which are in its units, and of those that its sources will bring. */
export function forDiscs(tuning: Tuning, discs: Sized<Int32Array>): Tuning {
  const kinds = kindsToCome(tuning);
  const census: Census =
    discs.radius.length + kinds.length > 0 ? censusFor(discs, kinds, tuning.units) : tuning.census;
  const contactsAtOnce = LAWS[tuning.setup.contact].hasSprings
    ? mostContactsAtOnce(discs, census)
    : undefined;
  return { ...tuning, census, setup: { ...tuning.setup, contactsAtOnce } };
}

/** Whether so many discs are far from the census. It allows for those that sources have yet to bring. */
export const isMiscounted = ({ census, conditions }: Tuning, count: number): boolean =>
  count > NEAR_CENSUS * census.count ||
  (count > 0 && NEAR_CENSUS * count < census.count && suppliesOf(conditions).length === 0);

/** For these discs, in the user's units. What was there before them counts for nothing. It has yet to be `retuned`. */
export function recounted(before: Tuning, discs: Sized): Tuning {
  const groups = [discs, ...kindsToCome(before)];
  if (groups.length === 1 && discs.radius.length === 0) return before;
  const sizes = sizesOf(groups);
  const sized = forSizes(before, sizes);
  const tuning = forDiscs(sized, wholeSizes(discs, sized.units));
  const isNear = (name: keyof Census): boolean =>
    tuning.census[name] <= NEAR_CENSUS * before.census[name] &&
    before.census[name] <= NEAR_CENSUS * tuning.census[name];
  const names = Object.keys(before.census) as (keyof Census)[];
  if (tuning.units === before.units && covers(before, sizes) && names.every(isNear)) return before;
  return withCells(tuning, before.activity.packing);
}
