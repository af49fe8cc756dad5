// The model's objects in the form of the WGSL structs that stand for them.
import type { Tick } from '../model/clock.js';
import type { GridPlan } from '../model/grid-plan.js';
import type { Capsule, CapsuleMap, StepParameters } from '../model/parameters.js';
import type { Value } from './layout.js';
import { stripesFor } from './sizes.js';

export function paramsValue(
  params: StepParameters,
  { count, capacity }: { count: number; capacity: number },
): Value {
  const axes = [params.box.x, params.box.y];
  return {
    size: axes.map(({ size }) => size),
    period: axes.map(({ size, periodic }) => (periodic ? size : 0)),
    count,
    capacity,
    stripes: stripesFor(capacity),
    dt: params.dt,
    restitution: params.discs.restitution,
    resting_speed: params.discs.restingSpeed,
    slop: params.slop,
    per_step: params.perStep,
    spring_share: params.springShare,
    look_back: params.lookBack,
    gravity_back: [...params.gravityBack],
    ledge: params.ledge,
    lightest_root: params.lightestRoot,
    force_count: params.forces.length,
    map_cell_size: params.obstacles?.cellSize ?? 1,
    map_columns: params.obstacles?.columns ?? 1,
    map_margin: params.obstacles?.margin ?? 1,
    rate: params.sampling.rate,
    rate_shift: params.sampling.shift,
    speed_per_hazard: params.sampling.speedPerHazard,
    largest_radius: params.sampling.largestRadius,
    share_radius: params.sampling.shareRadius,
    largest_share: params.sampling.largestShare,
    walls: params.walls.map(({ restitution, restingSpeed, heated, thermalSpeed }) => ({
      restitution,
      resting_speed: restingSpeed,
      heated,
      thermal_speed: thermalSpeed,
    })),
    forces: params.forces.map(({ x, y, ...force }) => ({ position: [x, y], ...force })),
  };
}

export function gridValue({ levels, binCount }: GridPlan, margin: number, onDemand: boolean): Value {
  return {
    level_count: levels.length,
    bin_count: binCount,
    margin,
    on_demand: onDemand,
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

export function tickValue({ gravityX, gravityY, x, y, key, stamp, dither, sampled }: Tick): Value {
  return {
    gravity: [gravityX, gravityY],
    low: [x.low, y.low],
    high: [x.high, y.high],
    low_velocity: [x.lowVelocity, y.lowVelocity],
    high_velocity: [x.highVelocity, y.highVelocity],
    key,
    stamp,
    dither,
    sampled,
    planned: true,
  };
}

/**
 * The map as linked lists, which need one buffer where `starts` and `entries` would need two. Element c is the
 * first capsule of cell c. Its others follow all the firsts, and `next` leads to them.
 */
export function capsulesValue(map: CapsuleMap | undefined): Value[] {
  const empty = { radius: -1 };
  if (!map) return [empty];
  const { starts, entries } = map;
  const values = new Array<Value>(starts.length - 1).fill(empty);
  const valueOf = ({ x, y, directionX, directionY, length, radius }: Capsule, next: number): Value => ({
    start: [x, y],
    heading: [directionX, directionY],
    length,
    radius,
    next,
  });
  for (let cell = 0; cell + 1 < starts.length; cell++) {
    for (let k = starts[cell], at = cell; k < starts[cell + 1]; k++) {
      const next = k + 1 < starts[cell + 1] ? values.push(empty) - 1 : 0;
      values[at] = valueOf(entries[k], next);
      at = next;
    }
  }
  return values;
}
