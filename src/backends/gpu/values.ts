// The objects of src/physics in the form of the WGSL structs that stand for them.
import type { GridPlan } from '../../core/grid-plan.js';
import type { Tick } from '../../physics/clock.js';
import type { HitFilter } from '../../physics/hits.js';
import type { Capsule, CapsuleMap, Face, StepParameters } from '../../physics/parameters.js';
import type { Candidate, Offer } from '../../physics/sources/births.js';
import type { Mover } from '../../physics/surfaces/bodies.js';
import { layoutOf, memberOf, membersFrom, type Value } from './layout.js';
import { shaders } from './shaders.js';
import { TILE, tilesFor, type Thresholds } from './sizes.js';

const { PLANNED, SAMPLED, COUNTS_LAPS, REMOVES } = shaders.drift.constants;

const PARAMS = layoutOf(shaders.buffers, 'params');

/** For an item of one of the lists among the parameters. */
const itemValue = (list: string, item: object): Record<string, Value> =>
  membersFrom(memberOf(PARAMS, list).element!, item);

const surfaceValue = (face: Face): Value => itemValue('surfaces', face);

export const hitFilterValue = ({ types, leastImpulse }: HitFilter): Record<string, Value> => ({
  least_impulse: [leastImpulse % 2 ** 32, Math.floor(leastImpulse / 2 ** 32)],
  hit_type_count: types.length,
  hit_types: [0, 4, 8, 12].map((first) => types.slice(first, first + 4)),
});

/** All members but those that tell how the buffers are laid out. */
export function paramsValue(params: StepParameters): Record<string, Value> {
  const axes = [params.box.x, params.box.y];
  return {
    ...membersFrom(PARAMS, { ...params, ...params.sampling, ...params.ranged }),
    size: axes.map(({ size }) => size),
    period: axes.map(({ size, periodic }) => (periodic ? size : 0)),
    narrowest: params.narrowest.map((gap) => Math.min(2 ** 30, Math.ceil(gap))),
    gravity_back: params.gravityBack,
    force_count: params.forces.length,
    map_cell_size: params.obstacles?.cellSize ?? 1,
    map_columns: params.obstacles?.columns ?? 1,
    map_margin: params.obstacles?.margin ?? 1,
    rate_shift: params.sampling.shift,
    soft: membersFrom(memberOf(PARAMS, 'soft'), params.soft ?? {}),
    walls: params.walls.map((wall) => ({ ...itemValue('walls', wall), surface: surfaceValue(wall) })),
    surfaces: params.surfaces.map(surfaceValue),
    interaction_count: params.interactions.length,
    interactions: params.interactions.map((one) => ({
      ...itemValue('interactions', one),
      types: one.types,
      become_types: one.become,
    })),
    propulsion_count: params.propulsion.length,
    propulsion: params.propulsion.map(({ type, ...drive }) => ({ disc_type: type, ...drive })),
    sink_count: params.sinks.length,
    sinks: params.sinks,
    forces: params.forces.map(({ x, y, strengthBack, ...force }) => ({
      position: [x, y],
      strength_back: strengthBack,
      ...force,
    })),
  };
}

export function gridValue(
  { levels, binCount }: GridPlan,
  { crowd, mostOrdered }: Thresholds,
  margin: number,
  onDemand: boolean,
): Value {
  return {
    level_count: levels.length,
    bin_count: binCount,
    margin,
    on_demand: onDemand,
    crowd,
    most_ordered: mostOrdered,
    first_member: TILE * tilesFor(binCount),
    levels: levels.map(({ x, y, firstBin, largestRadius }) => ({
      width: [x.width, y.width],
      cells: [x.cells, y.cells],
      bins: [x.bins, y.bins],
      wraps: [x.wraps, y.wraps],
      first_bin: firstBin,
      largest_radius: largestRadius,
    })),
  };
}

export function tickValue(tick: Tick): Value {
  const { x, y, sampled, countsLaps, removes } = tick;
  return {
    gravity: [tick.gravityX, tick.gravityY],
    low: [x.low, y.low],
    high: [x.high, y.high],
    low_velocity: [x.lowVelocity, y.lowVelocity],
    high_velocity: [x.highVelocity, y.highVelocity],
    key: tick.key,
    step_number: tick.stepNumber,
    dither: tick.dither,
    drag: tick.drag,
    flags: PLANNED | (sampled ? SAMPLED : 0) | (countsLaps ? COUNTS_LAPS : 0) | (removes ? REMOVES : 0),
  };
}

const capsuleValue = (capsule: Capsule, next = 0): Value => ({
  start: [capsule.x, capsule.y],
  heading: [capsule.directionX, capsule.directionY],
  pivot: [capsule.pivotX, capsule.pivotY],
  length: capsule.length,
  radius: capsule.radius,
  next,
  owner: 256 * capsule.obstacle + capsule.surface,
});

export const moversValue = (movers: Mover[]): Value[] => [
  ...movers.map((mover) => ({
    ...{ capsule: capsuleValue(mover), zone: mover.zone, hollow: mover.hollow },
    start_before: [mover.before.x, mover.before.y],
    heading_before: [mover.before.directionX, mover.before.directionY],
    ...{ velocity: [mover.vx, mover.vy], turn: mover.turn, span: mover.span },
  })),
  { capsule: { length: -1 } },
];

export function offersValue(offers: Offer[]): Value[] {
  let end = 0;
  return offers.map(({ source, zone, isFresh, firstSize, due, mostOwed, candidates: { length } }) => ({
    ...{ zone, source: source.number, is_fresh: isFresh, due, most_owed: mostOwed },
    ...{ radius: source.radius, mass: source.mass, velocity: source.velocity },
    ...{ disc_type: source.type, first_size: firstSize },
    ...{ limit: source.limit, first: (end += length) - length, count: length },
  }));
}

export const candidateValue = ({ x, y, vx, vy }: Candidate): Value => ({
  position: [x, y],
  velocity: [vx, vy],
});

/**
 * The map as linked lists, which need one buffer where `starts` and `entries` would need two. Element c is the
 * first capsule of cell c. Its others follow all the firsts, and `next` leads to them.
 */
export function capsulesValue(map: CapsuleMap | undefined): Value[] {
  const empty = { radius: -1 };
  if (!map) return [empty];
  const { starts, entries } = map;
  const values = new Array<Value>(starts.length - 1).fill(empty);
  for (let cell = 0; cell + 1 < starts.length; cell++) {
    for (let k = starts[cell], at = cell; k < starts[cell + 1]; k++) {
      const next = k + 1 < starts[cell + 1] ? values.push(empty) - 1 : 0;
      values[at] = capsuleValue(entries[k], next);
      at = next;
    }
  }
  return values;
}
