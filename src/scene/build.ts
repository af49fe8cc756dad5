// From a scene to the whole-number state at step 0.
import type { Axis, Box } from '../core/box.js';
import { COLUMNS, allocateColumns, columnsOf } from '../core/columns.js';
import type { Discs } from '../core/discs.js';
import { badInput, type Warning } from '../core/errors.js';
import type { Method } from '../core/methods.js';
import { defined } from '../core/parse.js';
import { startingClock } from '../physics/clock.js';
import { LAWS } from '../physics/law.js';
import { startingProgress } from '../physics/sources/exchange.js';
import { NO_ACTIVITY, fallingSpeed, withDiscs } from './activity.js';
import { censusOfKind, kindsOf, sizesOf, type Kind } from './census.js';
import { checkEvents } from './check-events.js';
import { densestFill, placeFills, refuseHopelessFills } from './fill/place.js';
import { chainBonds, joinedBonds, listedBonds, surveyBonds } from './forces/bonds.js';
import { sizedInteractions } from './forces/sizes.js';
import { contactOf } from './laws/soft.js';
import { withMethod } from './method.js';
import { deriveParameters } from './parameters.js';
import { batchesOf, listedCount, particlesOf } from './particles.js';
import { bestUnits, sizeScales } from './scales.js';
import type { Conditions, Scene } from './schema.js';
import { inOrder, type Auto, type State, type Tuning } from './state.js';
import { DEFAULT_COEFFICIENT } from './stochastic.js';
import { forDiscs, sidesOf, wholeCell, wholeSkin, withCells, withStep } from './tuning.js';
import type { Particles } from './units.js';
import { checkSpeeds, placeListed, roundColumns, roundSizes } from './whole-discs.js';

/** Where nothing moves. */
const IDLE_DT = 0.1;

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
      { key: `box.${side}` },
    );
  };
  return { x: axis('x', 'width'), y: axis('y', 'height') };
}

function conditionsOf(scene: Scene, particles: Particles): Conditions {
  const { dt, gravity = [0, 0], restitution = 1, walls = {}, obstacles = [], forces = [] } = scene;
  const {
    emitters,
    sinks,
    damping,
    friction,
    rollingFriction,
    contactTime,
    cohesion,
    thermostat,
    propulsion,
  } = scene;
  const interactions =
    scene.interactions && sizedInteractions(scene.interactions, particles, scene, COLUMNS.radius.default);
  return {
    ...{ dt: typeof dt === 'number' ? dt : IDLE_DT, gravity, restitution, walls, obstacles, forces },
    ...defined({ emitters, sinks, damping, interactions, friction, rollingFriction, contactTime }),
    ...defined({ cohesion, thermostat, propulsion }),
  };
}

const autoIn = (scene: Scene, method?: Method): Auto => ({
  method: method === undefined,
  dt: typeof scene.dt !== 'number',
  contactTime: scene.contactTime === undefined,
  skin: scene.neighbors?.skin === undefined,
  cellSize: scene.stochastic?.cellSize === undefined,
});

/** What a box with no discs and no sources is tuned for, until some are added. */
function standIn({ box }: Scene): Kind {
  const radius = Math.min(box.width, box.height) / 100;
  return {
    count: 1,
    radius: [radius, radius],
    mass: [COLUMNS.mass.default, COLUMNS.mass.default],
    isInflow: false,
  };
}

/** Chooses the scales of length and mass, and rounds the radii and masses into `discs`. Speeds have no scale yet. */
function tuneSizes(
  scene: Scene,
  method: Method | undefined,
  particles: Particles,
  discs: Discs,
): [Tuning, Warning[]] {
  const { width, height, origin = [0, 0] } = scene.box;
  const [conditions, auto] = [conditionsOf(scene, particles), autoIn(scene, method)];
  const sources = kindsOf(conditions, [width, height]);
  const kinds = discs.count + sources.length > 0 ? sources : [standIn(scene)];
  const sizes = sizesOf([particles, ...kinds]);
  const scales = sizeScales(Math.max(width, height), sizes, kinds.length > 0);
  const warnings = roundSizes(particles, discs, scales);
  const { perLength } = scales;
  const tuning = {
    method: method ?? 'grid',
    units: { origin, ...scales, perSpeed: 1, dt: 1, wholeDt: 1 },
    setup: {
      box: wholeBox(scene, perLength, Math.round(sizes.radius.most * perLength)),
      seed: scene.seed ?? 1,
      skin: wholeSkin((scene.neighbors?.skin ?? 0) * perLength),
      cellSize: wholeCell((scene.stochastic?.cellSize ?? 0) * perLength),
      contact: contactOf(scene),
      ...(!auto.dt && { startingDt: conditions.dt }),
    },
    coefficient: scene.stochastic?.coefficient ?? DEFAULT_COEFFICIENT,
    census: censusOfKind(standIn(scene), scales),
    conditions,
    auto,
    activity: withDiscs(NO_ACTIVITY, particles, sizes.mass.least, width * height),
  };
  return [forDiscs(tuning, { ...discs, pinned: particles.pinned }), warnings];
}

/** The stochastic step follows from the cell, the skin from the step, and the scale of speeds from both. */
function tuneStep(sized: Tuning, packing: number): Tuning {
  const activity = { ...sized.activity, packing: Math.max(packing, sized.activity.packing) };
  const celled = withCells({ ...sized, activity }, packing);
  const tuning = withCells({ ...celled, conditions: withStep(celled, Infinity, false) }, packing);
  return withMethod(
    { ...tuning, units: bestUnits(tuning) },
    fallingSpeed(tuning.conditions, ...sidesOf(tuning)),
  );
}

function unusedTemperature(scene: Scene): Warning[] {
  if (scene.temperature === undefined || listedCount(scene) > 0) return [];
  const message =
    'temperature is for listed discs, and the scene has none: give each fill its own "temperature".';
  return [{ code: 'unused-option', message, key: 'temperature' }];
}

/** The scene has passed `parseScene`. The stochastic method has a default `dt` of its own, and takes any fill. */
export function buildState(scene: Scene, method?: Method): State {
  const [law, mayOverlap] = [LAWS[contactOf(scene)], method === 'stochastic'];
  if (!mayOverlap) refuseHopelessFills(scene);
  const particles = particlesOf(scene, scene.seed ?? 1, law.hasSprings);
  const count = particles.id.length;
  const discs = { count, ...allocateColumns(columnsOf(particles), count, Int32Array) };

  const [sized, warnings] = tuneSizes(scene, method, particles, discs);
  const chains = batchesOf(scene).map((batch) => chainBonds(batch, particles));
  const bonds = joinedBonds([listedBonds(scene.bonds ?? [], 'bonds', particles), ...chains]);
  // What the bonds hold is known only once the discs have their places. The first review then tunes for it.
  if (bonds) sized.setup.bonds = { ...surveyBonds(bonds, { ...discs, id: particles.id }, sized)!, energy: 0 };
  const tuning = tuneStep(sized, densestFill(scene));
  checkSpeeds(particles, tuning.units);
  roundColumns(particles, discs, tuning.units);
  const state: State = {
    ...tuning,
    discs,
    progress: count === 0 || scene.expect ? startingProgress(discs.id) : undefined,
    springs: law.hasSprings ? new Int32Array(0) : undefined,
    bonds,
    expected: scene.expect?.count,
    clock: startingClock(),
    epoch: { step: 0, time: 0 },
    carry: 0,
    events: inOrder(scene.events ?? []),
    warnings: [...warnings, ...unusedTemperature(scene)],
  };
  // Before the costly part.
  deriveParameters(tuning);
  checkEvents(tuning, state);

  placeListed(scene, particles, discs, tuning);
  placeFills(batchesOf(scene), listedCount(scene), state, mayOverlap);
  if (bonds) state.setup.bonds = surveyBonds(bonds, discs, state);
  return state;
}
