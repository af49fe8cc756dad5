// From a scene to the whole-number state at step 0.
import { FASTEST, ONE } from '../model/arithmetic.js';
import type { Axis, Box } from '../model/box.js';
import { startingClock } from '../model/clock.js';
import { COLUMNS, allocateColumns, columnsOf } from '../model/columns.js';
import { takeCensus, type Discs } from '../model/discs.js';
import { badInput, brief, type Warning } from '../model/errors.js';
import { WIDEST_SKIN } from '../model/limits.js';
import { RULES } from '../model/rules.js';
import { shapesOf } from './capsules.js';
import { defaultDt, defaultSkin, expectedFastest } from './defaults.js';
import { placeFills, refuseHopelessFills } from './fill/place.js';
import { ParameterBuilder, pileLoad } from './parameters.js';
import { batchesOf, listedCount, particlesOf } from './particles.js';
import { roundingWarning } from './rounding.js';
import type { Scene } from './schema.js';
import type { State } from './state.js';
import { lengthScale, massScale, rangeOf, scaleOf, wholeDtFor, type Particles, type Units } from './units.js';

const DEFAULT_COEFFICIENT = 7.5;
const DEFAULT_CELL_DIAMETERS = 4;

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
  { id, vx, vy }: Particles,
  units: Units,
  smallestDiameter: number,
  suitableDt: number,
): void {
  for (let i = 0; i < id.length; i++) {
    const speed = Math.max(Math.abs(vx[i]), Math.abs(vy[i]));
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
}

const isMoving = ({ vx, vy }: Particles | Discs): boolean => vx.some(Boolean) || vy.some(Boolean);

/** The scene has passed `parseScene`. */
export function buildState(scene: Scene): State {
  const { seed = 1, gravity = [0, 0], restitution = 1, walls = {}, obstacles = [], forces = [] } = scene;
  const surroundings = { gravity, restitution, walls, obstacles, forces };
  refuseHopelessFills(scene);
  const particles = particlesOf(scene, seed);
  const count = particles.id.length;
  const discs = { count, ...allocateColumns(columnsOf(particles), count, Int32Array) };

  const perLength = lengthScale(scene.box, rangeOf(particles.radius));
  const perMass = massScale(rangeOf(particles.mass));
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
  const census = takeCensus(discs);
  const box = wholeBox(scene, perLength, census.largestRadius);

  const fastest = expectedFastest(particles, scene.box, surroundings);
  const smallestDiameter = (2 * census.smallestRadius) / perLength;
  const load = pileLoad(surroundings, box, census, perLength);
  const suitableDt = defaultDt(smallestDiameter, fastest, load, surroundings);
  const dt = scene.dt ?? suitableDt;
  const fastestMove = fastest * dt * perLength;
  const wholeDt = wholeDtFor(box, census.smallestRadius, fastestMove);
  const perSpeed = perLength * dt * (ONE / wholeDt);
  const units: Units = { origin: scene.box.origin ?? [0, 0], perLength, perSpeed, perMass, dt, wholeDt };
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

  const lengthOr = (given: number | undefined, usual: number): number =>
    given === undefined ? usual : given * perLength;
  const meanDiameter = 2 * census.meanRadius;
  const skin = lengthOr(scene.neighbors?.skin, defaultSkin(meanDiameter, fastestMove));
  const cellSize = lengthOr(scene.stochastic?.cellSize, DEFAULT_CELL_DIAMETERS * meanDiameter);
  const state: State = {
    rules: RULES,
    units,
    setup: {
      box,
      seed,
      skin: Math.round(Math.min(skin, WIDEST_SKIN)) | 0,
      // Rounded down, so that a third of the box gives three cells.
      cellSize: Math.max(1, Math.floor(Math.min(cellSize, 2 ** 30) + 1e-6)) | 0,
    },
    coefficient: scene.stochastic?.coefficient ?? DEFAULT_COEFFICIENT,
    discs,
    conditions: { dt, ...surroundings },
    clock: startingClock(),
    epoch: { step: 0, time: 0 },
    events: (scene.events ?? []).toSorted((a, b) => a.step - b.step),
    warnings,
  };
  new ParameterBuilder(state, census).check(state.conditions, state.events);

  placeListed(scene, particles, discs, box, units);
  placeFills(batchesOf(scene), listedCount(scene), shapesOf(obstacles, units), state);
  return state;
}
