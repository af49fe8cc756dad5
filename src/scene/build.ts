// From a scene to the whole-number state at step 0.
import { FASTEST, ONE } from '../core/arithmetic.js';
import type { Axis, Box } from '../core/box.js';
import { COLUMNS, allocateColumns, columnsOf } from '../core/columns.js';
import { takeCensus, type Census, type Discs } from '../core/discs.js';
import { badInput, brief, type Warning } from '../core/errors.js';
import { WIDEST_SKIN } from '../core/limits.js';
import type { Method } from '../core/methods.js';
import { defined } from '../core/parse.js';
import { startingClock } from '../physics/clock.js';
import { pileRows } from '../physics/hard/resting.js';
import { startingProgress } from '../physics/sources/exchange.js';
import { chooseContactTime, chooseDt, defaultSkin, expectedSpeeds, type Speeds } from './defaults.js';
import { densestFill, placeFills, refuseHopelessFills } from './fill/place.js';
import { STEPS_A_CONTACT, mostContactsAtOnce, contactOf, stepsAContact } from './laws/soft.js';
import {
  censusOf,
  covering,
  expectedCount,
  kindsToCome,
  mixture,
  withMassHeadroom,
  withRadiusHeadroom,
  type Kind,
} from './newcomers.js';
import { ParameterBuilder } from './parameters.js';
import { batchesOf, listedCount, particlesOf } from './particles.js';
import { roundingWarning } from './rounding.js';
import type { Scene, Surroundings } from './schema.js';
import { NO_PACE, NO_STRAIN, inOrder, type State } from './state.js';
import { DEFAULT_COEFFICIENT, defaultCell } from './stochastic.js';
import {
  lengthScale,
  massScale,
  rangeOf,
  scaleOf,
  wholeAngle,
  wholeDtFor,
  wholeSpin,
  type Particles,
  type Units,
} from './units.js';

/** Under `dt: "auto"` the speeds have this much more room to rise. */
const AUTO_HEADROOM = 4;
/** Soft discs move a small part of a radius in a step, so their speeds get a scale that is this much finer. */
const SOFT_FINENESS = 8;
/** In mean diameters. At their default step it lasts the fastest of them 32 steps. */
const SOFT_SKIN = 0.25;
/** Where nothing moves. */
const IDLE_DT = 0.1;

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
  return roundingWarning(`A ${name} of ${brief(values[worst])}`, values[worst] * per, whole[worst], advice);
}

function wholeBox({ box }: Scene, perLength: number, largestRadius: number): Box {
  const axis = (name: 'x' | 'y', side: 'width' | 'height'): Axis => {
    const size = Math.round(box[side] * perLength) | 0;
    const periodic = box[name] === 'periodic';
    if (periodic ? size >= 4 * largestRadius : size > 2 * largestRadius) return { size, periodic };
    const diameter = (2 * largestRadius) / perLength;
    throw badInput(
      periodic
        ? `box.${side} of ${box[side]} is periodic, and must be at least two diameters of the largest disc, ${2 * diameter}.`
        : `box.${side} of ${box[side]} must be more than the largest disc's diameter, ${diameter}.`,
    );
  };
  return { x: axis('x', 'width'), y: axis('y', 'height') };
}

function placeListed(scene: Scene, particles: Particles, discs: Discs, box: Box, units: Units): void {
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
        );
      }
      discs[name][i] = periodic ? Math.max(0, whole) % size : Math.min(whole, size - 1);
    }
  }
}

function checkSpeeds(
  { id, vx, vy, spin, radius }: Particles,
  units: Units,
  smallestDiameter: number,
  suitableDt: number,
): void {
  for (let i = 0; i < id.length; i++) {
    const speed = Math.max(Math.abs(vx[i]), Math.abs(vy[i]), spin ? Math.abs(spin[i]) * radius[i] : 0);
    if (speed * units.perSpeed <= FASTEST) continue;
    throw badInput(
      `Disc ${id[i]} would move ${brief((speed * units.dt) / smallestDiameter)} diameters in a step, ` +
        `which is more than can be followed: set dt to ${suitableDt}.`,
    );
  }
}

/** All but those with a way of their own: radii and masses set the scales, and positions come last. */
function roundColumns(particles: Particles, discs: Discs, units: Units): void {
  for (const name of columnsOf(particles).filter((name) => !['x', 'y', 'radius', 'mass'].includes(name))) {
    const [values, whole, { per }] = [particles[name]!, discs[name]!, scaleOf(COLUMNS[name], units)];
    for (let i = 0; i < discs.count; i++) whole[i] = Math.round(values[i] * per);
  }
  for (let i = 0; discs.spin && i < discs.count; i++) {
    discs.spin[i] = wholeSpin(particles.spin![i], discs.radius[i], units);
    discs.angle![i] = wholeAngle(particles.angle![i], discs.radius[i]);
  }
}

const isMoving = ({ vx, vy }: Particles | Discs): boolean => vx.some(Boolean) || vy.some(Boolean);

/** The mean square speed that the discs have, and that they would gain by falling into a pile. In the user's units. */
function squareToSpend({ discs, units, setup, conditions }: State, census: Census): number {
  let [energy, x, y] = [0, 0, 0];
  for (let i = 0; i < discs.count; i++) {
    energy += discs.mass[i] * (discs.vx[i] * discs.vx[i] + discs.vy[i] * discs.vy[i]);
    x += discs.mass[i] * discs.x[i];
    y += discs.mass[i] * discs.y[i];
  }
  const falls = conditions.gravity.map((g, axis) => {
    const [{ size, periodic }, centre] = axis
      ? [setup.box.y, y / census.totalMass]
      : [setup.box.x, x / census.totalMass];
    const settled = census.meanRadius * Math.max(1, pileRows(setup.box, census, axis));
    return Math.abs(g) * (periodic ? size : Math.max(0, (g < 0 ? centre : size - centre) - settled));
  });
  const pulled = conditions.forces.reduce(
    (sum, { strength, radius }) => sum + Math.abs(strength) * radius,
    0,
  );
  return (
    energy / census.totalMass / units.perSpeed / units.perSpeed +
    (2 * (falls[0] + falls[1])) / units.perLength +
    pulled
  );
}

/** The highest that the discs are expected to reach, among those that are there and each kind to come. */
function speedsAmong(
  particles: Particles,
  kinds: Kind[],
  { box }: Scene,
  surroundings: Surroundings,
): Speeds & { highest: number } {
  const samples = kinds.map(({ count, speed, mass }) => {
    const alike = (value: number): number[] =>
      new Array<number>(Math.min(64, Math.max(2, count))).fill(value);
    return { vx: alike(speed), vy: alike(speed), mass: alike(mass[0]) };
  });
  const all = [particles, ...samples]
    .filter(({ mass }) => mass.length > 0)
    .map((discs) => expectedSpeeds(discs, box, surroundings));
  const most = (key: keyof (typeof all)[0]): number => Math.max(...all.map((speeds) => speeds[key]));
  return { thermal: most('thermal'), fastest: most('fastest'), highest: most('highest') };
}

/** The scene has passed `parseScene`. The stochastic method has a default `dt` of its own, and takes any fill. */
export function buildState(scene: Scene, method: Method = 'grid'): State {
  const { seed = 1, gravity = [0, 0], restitution = 1, walls = {}, obstacles = [], forces = [] } = scene;
  const { emitters, sinks, damping, interactions, friction, rollingFriction } = scene;
  const contact = contactOf(scene);
  const soft = contact === 'soft';
  const surroundings: Surroundings = {
    gravity,
    restitution,
    walls,
    obstacles,
    forces,
    ...defined({ emitters, sinks, damping, interactions, friction, rollingFriction }),
  };
  const mayOverlap = method === 'stochastic';
  if (!mayOverlap) refuseHopelessFills(scene);
  const particles = particlesOf(scene, seed, soft);
  const count = particles.id.length;
  const discs = { count, ...allocateColumns(columnsOf(particles), count, Int32Array) };

  const kinds = kindsToCome(scene, particles);
  const [radii, masses] = (['radius', 'mass'] as const).map((name) =>
    covering(
      rangeOf(particles[name]),
      kinds.map((kind) => kind[name]),
    ),
  );
  const perLength = lengthScale(scene, kinds.length > 0 ? withRadiusHeadroom(radii) : radii, soft);
  const perMass = massScale(kinds.length > 0 ? withMassHeadroom(masses) : masses);
  const warnings = [
    ...roundInto(
      discs.radius,
      particles.radius,
      perLength,
      'radius',
      `use radii of at least ${brief(51 / perLength)}, or a smaller box`,
    ),
    ...roundInto(
      discs.mass,
      particles.mass,
      perMass,
      'mass',
      `use multiples of ${brief(1 / perMass)}, or a mass ratio under 10,000`,
    ),
  ];
  const groups = [
    ...(count > 0 ? [takeCensus(discs)] : []),
    ...kinds.map((kind) => censusOf(kind, { perLength, perMass })),
  ];
  const census = kinds.length > 0 ? mixture(groups, expectedCount(scene, kinds, count)) : groups[0];
  const box = wholeBox(scene, perLength, census.largestRadius);

  const lengthOr = (given: number | undefined, usual: number): number =>
    given === undefined ? usual : given * perLength;
  const meanDiameter = 2 * census.meanRadius;
  const coefficient = scene.stochastic?.coefficient ?? DEFAULT_COEFFICIENT;
  const meanPacking = census.area / box.x.size / box.y.size;
  const packing = Math.max(meanPacking, densestFill(scene));
  // Rounded down, so that a third of the box gives three cells.
  const cellSize =
    Math.max(
      1,
      Math.floor(
        Math.min(
          lengthOr(scene.stochastic?.cellSize, defaultCell(box, census, packing, coefficient)),
          2 ** 30,
        ) + 1e-6,
      ),
    ) | 0;

  const speeds = speedsAmong(particles, kinds, scene, surroundings);
  const contactsAtOnce = soft
    ? mostContactsAtOnce({ ...discs, pinned: particles.pinned }, census)
    : undefined;
  const layout = { setup: { box, cellSize, contactsAtOnce }, coefficient, census, perLength, packing };
  const rim =
    particles.spin?.reduce((most, spin, i) => Math.max(most, Math.abs(spin) * particles.radius[i]), 0) ?? 0;
  if (soft) {
    const usual = chooseContactTime(layout, surroundings, {
      ...speeds,
      fastest: Math.max(speeds.fastest, rim),
    });
    surroundings.contactTime =
      scene.contactTime ?? (typeof scene.dt === 'number' ? stepsAContact(contactsAtOnce) * scene.dt : usual);
  }
  const suitableDt = chooseDt(layout, surroundings, speeds, method) ?? IDLE_DT;
  const smallestDiameter = (2 * census.smallestRadius) / perLength;
  const [dt, autoDt] = [typeof scene.dt === 'number' ? scene.dt : suitableDt, scene.dt === 'auto'];
  const fastestMove = speeds.highest * dt * perLength;
  const headroom = autoDt ? AUTO_HEADROOM : 1;
  const reach =
    census.smallestRadius *
    (soft ? Math.min(1, (STEPS_A_CONTACT * dt) / surroundings.contactTime!) / SOFT_FINENESS : headroom);
  const wholeDt = wholeDtFor(box, reach, headroom * Math.max(fastestMove, rim * dt * perLength));
  const perSpeed = perLength * dt * (ONE / wholeDt);
  const units: Units = {
    origin: scene.box.origin ?? [0, 0],
    perLength,
    perSpeed,
    perMass,
    dt,
    wholeDt,
    ...(autoDt && { beganAuto: true }),
  };
  checkSpeeds(particles, units, smallestDiameter, suitableDt);
  roundColumns(particles, discs, units);
  if (dt < suitableDt / 1000 && isMoving(particles) && !isMoving(discs)) {
    const message = `Every speed is rounded to 0, as the step is so short: start with dt ${suitableDt}.`;
    warnings.push({ code: 'slow-discs', message });
  }
  if (scene.temperature !== undefined && listedCount(scene) === 0) {
    const message =
      'temperature is for listed discs, and the scene has none: give each fill its own "temperature".';
    warnings.push({ code: 'unused-option', message });
  }

  const skin = lengthOr(
    scene.neighbors?.skin,
    soft ? SOFT_SKIN * meanDiameter : defaultSkin(meanDiameter, fastestMove),
  );
  const state: State = {
    units,
    setup: {
      box,
      seed,
      skin: Math.round(Math.min(skin, WIDEST_SKIN)) | 0,
      cellSize,
      contact,
      ...(soft && { contactsAtOnce }),
    },
    coefficient,
    discs,
    census,
    ...(kinds.length > 0 && { progress: startingProgress(discs.id) }),
    ...(soft && { springs: new Int32Array(0) }),
    conditions: { dt, ...surroundings },
    autoDt,
    clock: startingClock(),
    epoch: { step: 0, time: 0 },
    carry: 0,
    strain: NO_STRAIN,
    pace: NO_PACE,
    startingSquare: 0,
    events: inOrder(scene.events ?? []),
    warnings,
  };
  new ParameterBuilder(state, census, method).check(state);

  placeListed(scene, particles, discs, box, units);
  placeFills(batchesOf(scene), listedCount(scene), state, mayOverlap);
  return {
    ...state,
    startingSquare: count > 0 ? squareToSpend(state, groups[0]) : 2 * speeds.thermal * speeds.thermal,
  };
}
