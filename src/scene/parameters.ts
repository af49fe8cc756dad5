// From the user's settings to the whole numbers that govern a step.
import { FASTEST, ONE, limitSpeed, massRoot } from '../core/arithmetic.js';
import { SIDES, type Side } from '../core/box.js';
import { badInput, brief, tooLarge, type Warning } from '../core/errors.js';
import { countLapsEvery } from '../core/laps.js';
import { LONGEST_SIDE, MOST_MOVER_IMAGES } from '../core/limits.js';
import { defined } from '../core/parse.js';
import { narrowestGap } from '../physics/clock.js';
import { LAWS } from '../physics/law.js';
import {
  type CapsuleMap,
  type Face,
  type Force,
  type StepParameters,
  type Wall,
} from '../physics/parameters.js';
import { samplingFor } from '../physics/stochastic/sampling.js';
import { mostMovers } from '../physics/surfaces/bodies.js';
import { mapObstacles } from './capsules.js';
import { interactionsOf } from './forces/interactions.js';
import { pistonOf } from './forces/pistons.js';
import { cohesionOf, rangedOf } from './forces/ranged.js';
import { stirringOf } from './forces/stir.js';
import { TUNINGS } from './laws/index.js';
import { bodiesOf, fixedShapes, surveyOf, type Material } from './obstacles.js';
import { roundingWarning } from './rounding.js';
import type { Obstacle, PointForce } from './schema.js';
import { sinksOf, sourcesOf } from './sources.js';
import { discsSettle, type Tuning } from './state.js';
import { userDt, wholePosition } from './units.js';

/** Leaves room above a gravity, force or wall for what collisions add. */
const STRONGEST = FASTEST / 8;

/** `size` in whole units stands for `value` in the user's, and may be at most `most`. */
function within(key: string, value: number, size: number, most: number): number {
  if (Math.abs(size) <= most) return size;
  const bound = brief((0.995 * Math.abs(value) * most) / Math.abs(size));
  throw badInput(
    `${key} of ${brief(value)} is too large for this dt: keep it within ${bound}, or let dt choose itself.`,
    { key, fix: { dt: 'auto' } },
  );
}

function thermalSpeedOf(
  { units, census }: Tuning,
  temperature: number,
  key: string,
  warnings: Warning[],
): number {
  const speed = Math.sqrt((temperature * units.perMass) / census.lightest) * units.perSpeed;
  within(`${key}.temperature`, temperature, speed * speed, STRONGEST * STRONGEST);
  const advice = 'raise it, or set it to 0';
  warnings.push(
    ...roundingWarning(`The thermal speed of ${key}`, speed, Math.round(speed), advice, `${key}.temperature`),
  );
  return Math.round(speed) | 0;
}

function wallOf(
  tuning: Tuning,
  side: Side,
  dt: number,
  face: (material: Material, key: string) => Face,
): Wall {
  const { units, setup, conditions } = tuning;
  const key = `walls.${side}`;
  const axisName = side === 'left' || side === 'right' ? 'x' : 'y';
  const settings = conditions.walls[side] ?? {};
  if (setup.box[axisName].periodic && Object.values(settings).some((value) => value != null)) {
    throw badInput(`${key} is set, but box.${axisName} is periodic and has no walls.`, {
      key,
      fix: { box: { [axisName]: 'wall' } },
    });
  }
  const [slide, velocity] = [settings.slide ?? 0, settings.velocity ?? 0];
  const { amplitude, period } = settings.oscillate ?? { amplitude: 0, period: Infinity };
  if (settings.inflow && settings.open === false)
    throw badInput(`${key} has an inflow, and so must be open.`, { key: `${key}.open` });

  const surface = face(
    Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null)),
    key,
  );
  const speed = within(`${key}.velocity`, velocity, velocity * units.perSpeed, STRONGEST);
  const swing = ((2 * Math.PI * amplitude) / period) * units.perSpeed;
  within(`${key}.oscillate.amplitude`, amplitude, swing, STRONGEST);
  const turnsPerStep = userDt(units, dt) / period;
  if (turnsPerStep > 1 / 4) {
    throw badInput(
      `${key}.oscillate.period must last four steps, which is ${brief(4 * userDt(units, dt))}.`,
      { key: `${key}.oscillate.period`, fix: { dt: 'auto' } },
    );
  }
  return {
    ...surface,
    open: Boolean(settings.open || settings.inflow),
    slide: Math.round(within(`${key}.slide`, slide, slide * units.perSpeed, 2 * STRONGEST)) | 0,
    advance: ((side === 'left' || side === 'bottom' ? speed : -speed) * dt) / ONE,
    amplitude: amplitude * units.perLength,
    turnsPerStep,
    ...pistonOf(tuning, side, userDt(units, dt)),
  };
}

function forceOf(
  { units, setup }: Tuning,
  { at, radius, strength }: PointForce,
  index: number,
  perAcceleration: number,
  warnings: Warning[],
): Omit<Force, 'strengthBack'> {
  const key = `forces[${index}]`;
  const [x, y] = [setup.box.x, setup.box.y].map(({ size, periodic }, axis) => {
    const position = wholePosition(units, axis ? 1 : 0, at[axis]);
    if (periodic) return ((position % size) + size) % size;
    if (position >= -LONGEST_SIDE && position <= 2 * LONGEST_SIDE) return position;
    throw badInput(`${key}.at is too far out: keep it within a box length of the box.`, { key: `${key}.at` });
  });
  const reach = Math.ceil(radius * units.perLength);
  if (reach > 2 * LONGEST_SIDE) {
    throw badInput(`${key}.radius must be at most ${brief((1.99 * LONGEST_SIDE) / units.perLength)}.`, {
      key: `${key}.radius`,
    });
  }
  const exact = within(`${key}.strength`, strength, strength * perAcceleration, STRONGEST);
  // The drift dithers, so a force of less than one unit in a step still acts, on average.
  const whole = Math.sign(exact) * Math.ceil(Math.abs(exact));
  const share = whole && (ONE * exact) / whole;
  const advice = `give it a size of at least ${brief(51 / ONE / perAcceleration)}`;
  warnings.push(...roundingWarning(`${key}.strength`, share, Math.round(share), advice));
  return { x: x | 0, y: y | 0, radius: reach | 0, strength: whole | 0, share: Math.round(share) | 0 };
}

const maps = new WeakMap<Obstacle[], { map?: CapsuleMap; margin: number; perLength: number }>();

/** It is kept while the obstacles stay the same. */
function obstacleMap(
  { units, setup, census, conditions: { obstacles } }: Tuning,
  cohesionRange = 0,
): CapsuleMap | undefined {
  // Beyond touching, so that a disc which has crossed a segment in one step still sees it.
  const [margin, { perLength }] = [census.largestRadius + 2 * census.smallestRadius + cohesionRange, units];
  const known = maps.get(obstacles);
  if (known?.margin === margin && known.perLength === perLength) return known.map;
  const shapes = fixedShapes(obstacles, units);
  const map = shapes.length > 0 ? mapObstacles(shapes, setup.box, margin) : undefined;
  maps.set(obstacles, { map, margin, perLength });
  return map;
}

export const wholeDtOf = ({ units, conditions }: Tuning): number =>
  Math.round((conditions.dt / units.dt) * units.wholeDt) | 0;

/** What a step really lasts, in the user's units. One that chooses itself is rounded to whole ones. */
export const fullDtOf = (tuning: Tuning): number => userDt(tuning.units, wholeDtOf(tuning));

/** The parameters of a step, and the warnings of values that rounding has moved. */
export interface Derived {
  params: StepParameters;
  warnings: Warning[];
}

/** Throws where a setting cannot be had. `shortDt` is the whole `dt` of a step that is cut short to end on a time. */
export function deriveParameters(tuning: Tuning, shortDt?: number): Derived {
  const { method, units, setup, coefficient, census, conditions, auto } = tuning;
  const { box } = setup;
  const fullDt = wholeDtOf(tuning);
  const dt = shortDt ?? fullDt;
  const rounded = userDt(units, fullDt);
  const warnings: Warning[] = [];

  const perAcceleration = (dt: number): number => userDt(units, dt) * units.perSpeed;
  const [gravityX, gravityY] = conditions.gravity.map((g) =>
    within('gravity', g, g * perAcceleration(dt), STRONGEST),
  );
  const contacts = TUNINGS[setup.contact].parameters(
    tuning,
    conditions,
    { dt, fullDt, autoDt: auto.dt },
    warnings,
  );
  const face = (
    { restitution = conditions.restitution, temperature, kick = 0, passes = [], ...own }: Material,
    key: string,
  ): Face => ({
    ...contacts.surface(restitution, { ...conditions, ...defined(own) }),
    restitution: Math.round(restitution * ONE) | 0,
    heated: temperature !== undefined,
    thermalSpeed: thermalSpeedOf(tuning, temperature ?? 0, key, warnings),
    ...cohesionOf(tuning, own.cohesion === undefined ? conditions.cohesion : own.cohesion),
    kick: Math.round(within('kick', kick, kick * units.perSpeed, 2 * STRONGEST)) | 0,
    passes: passes.reduce((bits, type) => bits | (1 << type), 0),
  });
  const materials = [...surveyOf(conditions.obstacles).materials];
  const interactions = interactionsOf(tuning, materials);
  const surfaces = materials.map((material, k) =>
    face(
      material,
      `obstacles[${material.temperature && surveyOf(conditions.obstacles).surfaces.indexOf(k)}]`,
    ),
  );
  const walls = SIDES.map((side) => wallOf(tuning, side, dt, face));
  const ranged = rangedOf(tuning, dt, interactions, surfaces, walls);
  const needsRoom = method !== 'stochastic';

  const params: StepParameters = {
    law: LAWS[setup.contact],
    box,
    dt,
    gravity: [gravityX, gravityY],
    ...stirringOf(tuning, userDt(units, dt)),
    discs: surfaces[0],
    surfaces,
    interactions,
    ranged,
    ...contacts.step,
    walls,
    narrowest: [narrowestGap(census, box.y.size), narrowestGap(census, box.x.size)],
    lightest: census.lightest,
    lightestRoot: massRoot(census.lightest),
    forces: conditions.forces.map((force, index) => ({
      ...forceOf(tuning, force, index, perAcceleration(dt), shortDt ? [] : warnings),
      strengthBack: limitSpeed(Math.round(force.strength * perAcceleration(contacts.step.lookBack))) | 0,
    })),
    obstacles: obstacleMap(tuning, ranged?.cohesionRange),
    bodies: bodiesOf(conditions.obstacles, units, rounded),
    obstacleCount: conditions.obstacles.length,
    largestRadius: census.largestRadius,
    sources: sourcesOf(conditions, tuning, fullDt, needsRoom),
    needsRoom,
    sinks: sinksOf(conditions.sinks ?? [], tuning),
    // Hard discs that lose energy may lose most of it in some tens of steps.
    sampleEvery: LAWS[setup.contact].isInstant && discsSettle(conditions) ? 4 : 32,
    countLapsEvery: countLapsEvery(box, fullDt),
    sampling: samplingFor(setup, coefficient, census, dt),
  };
  if (mostMovers(params) > MOST_MOVER_IMAGES)
    throw tooLarge(
      'The obstacles that move reach round the periodic box too often: use fewer or shorter ones.',
    );
  return { params, warnings };
}
