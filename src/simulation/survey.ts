// How the discs move, from a back end's whole-number sums.
import type { Engine } from '../backends/engine.js';
import { clamp } from '../core/arithmetic.js';
import { SIDES, type Box, type Side } from '../core/box.js';
import type { Totals } from '../core/tally.js';
import type { FieldSums } from '../measure/bins.js';
import { openSize, thermalEnergy } from '../measure/measurement.js';
import { tick } from '../physics/clock.js';
import { LAWS } from '../physics/law.js';
import type { StepParameters } from '../physics/parameters.js';
import { collisionsPerDiameter } from '../physics/step-size.js';
import type { Activity } from '../scene/activity.js';
import { loadedMass, meanLoad } from '../scene/laws/soft-step.js';
import { stepsAContact } from '../scene/laws/soft.js';
import { isInelastic, type Tuning } from '../scene/state.js';

/** The box is looked at in parts that hold so many discs on average, and in at most so many. */
const DISCS_A_PART = 64;
const MOST_PARTS = 4096;
/** Fewer discs tell nothing of their part. */
const FEWEST_DISCS = 16;
/** A part may be fuller by the chance of where its edges fall. A crystal's collisions are counted. */
const DENSEST_FLUID = 0.7;
/** Below it, dense parts are clusters whose discs collide without end at any step. */
const NEARLY_ELASTIC = 0.9;
/** Collisions that were counted may exceed those aimed at by this ratio, so that noise does not shorten a step. */
const COUNTED_SLACK = 1.5;
/** Soft contacts bear a load once they last so many times as long as a bounce. */
const LASTING = 3;

/** The sums over the steps since the last review. */
export type Counted = Record<'collisions' | 'contacts' | 'virial', bigint> & {
  steps: number;
  duration: number;
};

interface Parts {
  sums: FieldSums;
  area: number;
}

async function sumParts(engine: Engine, box: Box, wanted: number): Promise<Parts> {
  const parts = clamp(wanted, 1, MOST_PARTS);
  const columns = Math.round(clamp(Math.sqrt((parts * box.x.size) / box.y.size), 1, parts));
  const [x, y] = [columns, Math.max(1, Math.floor(parts / columns))].map((count, axis) => ({
    count,
    width: Math.floor((axis ? box.y : box.x).size / count),
  }));
  return { sums: await engine.sumFields(x, y), area: x.width * y.width };
}

/** Where the discs crowd into a corner of the box, its parts are smaller. */
async function partsOf(engine: Engine, box: Box, count: number): Promise<Parts> {
  const parts = await sumParts(engine, box, count / DISCS_A_PART);
  const { length } = parts.sums.count;
  const finer = Math.max(...parts.sums.count.map(Number)) / DISCS_A_PART;
  return finer > 4 && length < MOST_PARTS / 4 ? sumParts(engine, box, length * finer) : parts;
}

/** In whole units: the speed of the hottest part, the speed about each part's flow, and the highest rate of collisions. */
async function byParts(engine: Engine, { setup, census }: Tuning, count: number): Promise<number[]> {
  const { sums, area } = await partsOf(engine, setup.box, count);
  let [hottest, heat, masses, rate] = [0, 0, 0, 0];
  sums.count.forEach((whole, k) => {
    const [count, mass] = [Number(whole), Number(sums.mass[k])];
    const motion = { energy: sums.energy[k], momentumX: sums.momentumX[k], momentumY: sums.momentumY[k] };
    const own = thermalEnergy(motion, sums.mass[k]);
    [heat, masses] = [heat + own, masses + mass];
    if (count < FEWEST_DISCS) return;
    // Of thousands of parts, some are hotter and fuller by chance.
    const noise = 2 / Math.sqrt(count);
    const packing = Math.min(DENSEST_FLUID, (count * (census.area / census.count)) / area);
    const travel = Math.sqrt(own / 2 / mass) / 2 / census.meanRadius;
    hottest = Math.max(hottest, Math.sqrt(Number(motion.energy) / 2 / count / census.lightest) / (1 + noise));
    rate = Math.max(rate, (collisionsPerDiameter(packing) * travel) / (1 + 2 * noise));
  });
  return [hottest, Math.sqrt(heat / 2 / (masses || 1)), rate];
}

function loadOf(
  { units, setup, census }: Tuning,
  { contacts, collisions, virial, steps, duration }: Counted,
): number {
  const areLasting = Number(contacts) > LASTING * stepsAContact(setup.contactsAtOnce) * Number(collisions);
  if (!LAWS[setup.contact].hasSprings || !areLasting || virial <= 0n) return 0;
  // The virial is the sum of impulse times distance.
  const impulse = Number(virial) / (2 * census.meanRadius) / Number(contacts);
  const reducedMass = loadedMass(census) / 2;
  return impulse / reducedMass / units.perSpeed / (duration / steps);
}

function stillWalls({ clock }: Engine, params: StepParameters): Side[] {
  const { x, y } = tick(structuredClone(clock), params, 0);
  const velocities = [x.lowVelocity, x.highVelocity, y.lowVelocity, y.highVelocity];
  return SIDES.filter((_, side) => params.walls[side].advance !== 0 && velocities[side] === 0);
}

/** `state` has the sums over the discs as they stand. */
export async function surveyActivity(
  engine: Engine,
  tuning: Tuning,
  params: StepParameters,
  state: Totals,
  counted: Counted,
): Promise<Activity> {
  const { units, census, conditions, auto } = tuning;
  const { count } = engine.population;
  const [width, height] = openSize(tuning, engine.clock);
  const moving = Math.max(1, count - Number(state.pinnedDiscs));
  const rim = 2 * Math.sqrt(Number(state.spinEnergy) / Number(state.mass || 1n));
  const mean = Math.sqrt(Number(state.energy) / 2 / moving / census.lightest);
  // A given step needs no more than the highest speed, for the scales.
  const [hottest, agitation, busiest] = auto.dt ? await byParts(engine, tuning, count) : [mean, mean, 0];

  const bounces = [conditions, ...(conditions.interactions ?? [])].map(({ restitution }) => restitution ?? 1);
  const estimated = Math.min(...bounces) >= NEARLY_ELASTIC ? (busiest / units.perSpeed) * units.perLength : 0;
  const isCounted = counted.steps > 0 && !isInelastic(conditions);
  const rate = isCounted ? (2 * Number(counted.collisions)) / moving / counted.duration : 0;
  // A disc leaves a wall that the discs push at up to twice its speed.
  const thrown = 2 * Math.max(...engine.clock.walls.map(({ speed = 0 }) => speed));
  return {
    count,
    packing: (Math.PI * Number(state.squaredRadii)) / width / height,
    thermal: Math.min(state.fastest, Math.max(mean, hottest)) / units.perSpeed,
    fastest: Math.max(state.fastest, rim, thrown) / units.perSpeed,
    agitation: agitation / units.perSpeed,
    collisionRate: Math.max(estimated, rate / COUNTED_SLACK),
    load: meanLoad(tuning, loadOf(tuning, counted), counted.steps),
    stillWalls: stillWalls(engine, params),
  };
}
