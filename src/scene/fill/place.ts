// Gives filled discs their places: without overlap, but for stochastic discs that would not fit so.
import type { Axis } from '../../core/box.js';
import type { Discs } from '../../core/discs.js';
import { JostleError, badInput, brief, grouped } from '../../core/errors.js';
import { LARGEST_RADIUS } from '../../core/limits.js';
import { Dice } from '../../core/random.js';
import type { Shape } from '../../physics/parameters.js';
import { mapShapes } from '../capsules.js';
import { ringsAround, shapesToAvoid } from '../obstacles.js';
import { DEFAULT_RADIUS, type Batch } from '../particles.js';
import type { Fill, Scene, Vector } from '../schema.js';
import type { State } from '../state.js';
import { rangeOf, wholePosition } from '../units.js';
import { layChains } from './chains.js';
import { Crowd } from './crowd.js';
import { onLattice } from './lattice.js';
import { relax } from './relax.js';
import { roomRadii } from './room.js';
import { scatter, sprinkle } from './scatter.js';
import { GAP, type Extent, type Places, type Space } from './space.js';
import { TILE_DISCS, scatterInTiles } from './tile.js';

/** The packings up to which each way of placing is tried. */
const SCATTER_UP_TO = 0.42;
const RELAX_UP_TO = 0.83;
/** In a thinner gas, few tries fail, and discs fly far enough to tell that tiles repeat. */
const TILE_FROM = 0.1;
/** A little above the densest packing of equal discs. */
const HOPELESS = 0.92;
/** So many random radii cover their expected area to well within that margin. */
const MANY = 100_000;
/** Discs are of like sizes up to this ratio of their radii. */
const LIKE_SIZES = 2.5;
/** See `roomRadii`. */
const MOST_CROWDING = 64;

type Region = Pick<Space, 'x' | 'y'>;

/** Fills of one region and of like sizes are placed as one, so that they mix and share the room evenly. */
interface Group {
  region: Region;
  batches: Batch[];
  smallestRadius: number;
  largestRadius: number;
}

const doNotFit = (count: number, keys: string[], packing: number, shared: boolean): JostleError =>
  badInput(
    `The ${grouped(count)} discs of ${keys.join(' and ')} do not fit: they would cover ` +
      `${brief(100 * packing)}% of their region${shared ? ', which holds other discs or obstacles too' : ''}, ` +
      'and even a roomy one takes only about 88% of equal discs or 75% of mixed ones.',
    { key: keys[0] },
  );

/** The share of its region that a fill is expected to cover. */
function packingOf({ count, radius = DEFAULT_RADIUS, region }: Fill, box: Scene['box']): number {
  const [low, high] = Array.isArray(radius) ? radius : [radius, radius];
  const area = region ? (region[2] - region[0]) * (region[3] - region[1]) : box.width * box.height;
  return area > 0 ? (count * Math.PI * (low * low + low * high + high * high)) / 3 / area : 0;
}

/** A few discs in a snug region say nothing about the gaps in a gas. */
export const densestFill = ({ box, fill = [] }: Scene): number =>
  Math.max(0, ...fill.filter(({ count }) => count >= 16).map((one) => packingOf(one, box)));

/** Refuses a large fill that cannot fit before any of its discs is made, which would take seconds. */
export function refuseHopelessFills({ box, fill = [], interactions = [] }: Scene): void {
  if (interactions.some(({ lennardJones, force }) => lennardJones || force)) return;
  fill.forEach((one, index) => {
    const packing = packingOf(one, box);
    if (one.count >= MANY && packing > HOPELESS)
      throw doNotFit(one.count, [`fill[${index}]`], packing, false);
  });
}

const middleOf = ({ x, y }: Region): Vector => [x.low + x.size / 2, y.low + y.size / 2];

function regionOf({ fill, index }: Batch, { units, setup, conditions }: State): Region {
  const extent = ({ size, periodic }: Axis, axis: 0 | 1): Extent => {
    const { region } = fill;
    const [low, high] = region
      ? [region[axis], region[axis + 2]].map((at) => wholePosition(units, axis, at))
      : [0, size];
    if (low >= high) throw badInput(`fill[${index}].region must have x0 below x1, and y0 below y1.`);
    // One unit of grace, for an edge that was computed rather than typed.
    if (low < -1 || high > size + 1) throw badInput(`fill[${index}].region reaches outside the box.`);
    const inside = { low: Math.max(0, low), size: Math.min(size, high) - Math.max(0, low) };
    return { ...inside, wraps: periodic && inside.size === size };
  };
  const within = (whole: Extent, from: number, to: number): Extent => {
    const low = Math.max(whole.low, from);
    return { low, size: Math.min(whole.low + whole.size, to) - low, wraps: false };
  };
  const region = { x: extent(setup.box.x, 0), y: extent(setup.box.y, 1) };
  return ringsAround(conditions.obstacles, units, middleOf(region)).reduce(
    ({ x, y }, ring) => ({ x: within(x, ring[0], ring[2]), y: within(y, ring[1], ring[3]) }),
    region,
  );
}

/**
 * The largest discs first, as small ones fit between large ones but not the reverse.
 * Chains come before discs of like sizes, and wound ones before all.
 */
function groupsOf(batches: Batch[], state: State, isWound: boolean): Group[] {
  const singles = batches.map((batch): Group => {
    const { least, most } = rangeOf(state.discs.radius.subarray(batch.start, batch.end));
    return { region: regionOf(batch, state), batches: [batch], smallestRadius: least, largestRadius: most };
  });
  const groups: Group[] = [];
  const bulkOf = ({ batches, largestRadius }: Group): number =>
    largestRadius * (batches[0].fill.chain ? (isWound ? LARGEST_RADIUS : LIKE_SIZES) : 1);
  for (const single of singles.sort((a, b) => bulkOf(b) - bulkOf(a))) {
    const like = groups.find(
      ({ region, largestRadius, batches }) =>
        !batches[0].fill.chain &&
        !single.batches[0].fill.chain &&
        JSON.stringify(region) === JSON.stringify(single.region) &&
        largestRadius <= LIKE_SIZES * single.largestRadius,
    );
    if (like) {
      like.batches.push(...single.batches);
      like.smallestRadius = Math.min(like.smallestRadius, single.smallestRadius);
    } else groups.push(single);
  }
  return groups;
}

function placedShapes(
  { x, y, radius }: Discs,
  placed: [number, number][],
  region: Region,
  state: State,
): Shape[] {
  const reaches = ({ low, size }: Extent, axis: Axis, at: number, r: number): boolean => {
    const away = Math.abs(at - low - size / 2);
    return Math.min(away, axis.periodic ? axis.size - away : away) < size / 2 + r + GAP;
  };
  const { box } = state.setup;
  const shapes = [];
  for (const [start, end] of placed) {
    for (let i = start; i < end; i++) {
      if (!reaches(region.x, box.x, x[i], radius[i]) || !reaches(region.y, box.y, y[i], radius[i])) continue;
      shapes.push({ x0: x[i], y0: y[i], x1: x[i], y1: y[i], radius: radius[i] });
    }
  }
  return shapes;
}

function findPlaces(space: Space, radii: Int32Array, packing: number, dice: Dice): Places | undefined {
  const { least, most } = rangeOf(radii);
  if (packing > 1 || Math.min(space.x.size, space.y.size) < 2 * most) return undefined;
  const crowd = (): Crowd => new Crowd(space, radii, most);
  const repeats = radii.length > 4 * TILE_DISCS && packing > TILE_FROM && least === most && !space.blockers;
  const atRandom = (): Places | undefined =>
    repeats ? scatterInTiles(space, radii.length, most, dice) : scatter(crowd(), dice);
  const places =
    (packing <= SCATTER_UP_TO ? atRandom() : undefined) ??
    onLattice(space, radii.length, most, 2 * most + GAP, dice);
  if (places || packing > RELAX_UP_TO) return places;
  const meanRadius = Math.sqrt((packing * space.x.size * space.y.size) / Math.PI / radii.length);
  const start = onLattice(space, radii.length, Math.max(least, meanRadius), 1.8 * meanRadius, dice);
  return start && relax(crowd(), start, dice);
}

/** The discs of these fills. Places come in the order of rows, so shuffling the discs mixes the fills and their sizes. */
function shuffled(batches: Batch[], dice: Dice): Uint32Array {
  const order = new Uint32Array(batches.reduce((sum, { fill }) => sum + fill.count, 0));
  let count = 0;
  for (const { start, end } of batches) {
    for (let i = start; i < end; i++, count++) {
      const other = Math.floor(dice.uniform() * (count + 1));
      order[count] = order[other];
      order[other] = i;
    }
  }
  return order;
}

function roundInto(column: Int32Array, order: Uint32Array, places: Float64Array, { size }: Axis): void {
  for (let k = 0; k < order.length; k++) {
    const whole = (places[k] + 0.5) | 0;
    column[order[k]] = whole < size ? whole : whole - size;
  }
}

function placeGroup(
  { region, batches, smallestRadius, largestRadius }: Group,
  obstacles: Shape[],
  others: Shape[],
  state: State,
  mayOverlap: boolean,
  isWound: boolean,
): void {
  const { discs, setup } = state;
  const dice = new Dice(setup.seed, 'places', batches[0].index);
  const [
    {
      fill: { count, chain },
      start,
    },
  ] = batches;
  const order = chain ? new Uint32Array(count).map((_, k) => start + k) : shuffled(batches, dice);
  const radii = new Int32Array(order.length).fill(largestRadius);
  if (smallestRadius < largestRadius)
    for (let k = 0; k < order.length; k++) radii[k] = discs.radius[order[k]];
  let squares = 0;
  for (let k = 0; k < radii.length; k++) squares += radii[k] * radii[k];
  const packing = (Math.PI * squares) / region.x.size / region.y.size;

  const margin = largestRadius + 2 * GAP;
  const mapOf = (shapes: Shape[]): Space['blockers'] =>
    shapes.length > 0 ? mapShapes(shapes, setup.box, margin, 1024 + 8 * shapes.length, Infinity) : undefined;
  const map = mapOf(obstacles.concat(others));
  const space = { ...region, blockers: map };
  const places = chain
    ? layChains(space, radii, chain.discs, (chain.length ?? 0) * state.units.perLength, dice, isWound)
    : (findPlaces(space, radii, packing, dice) ??
      (mayOverlap ? sprinkle({ ...region, blockers: mapOf(obstacles) }, radii, dice) : undefined));
  if (!places) {
    const keys = batches.map(({ index }) => `fill[${index}]`).sort();
    throw doNotFit(order.length, keys, packing, map !== undefined);
  }
  roundInto(discs.x, order, places.x, setup.box.x);
  roundInto(discs.y, order, places.y, setup.box.y);
}

function placeGroups(
  batches: Batch[],
  listed: number,
  state: State,
  mayOverlap: boolean,
  isWound: boolean,
): void {
  const placed: [number, number][] = [[0, listed]];
  for (const group of groupsOf(batches, state, isWound)) {
    const obstacles = shapesToAvoid(state.conditions.obstacles, state.units, middleOf(group.region));
    const others = placedShapes(state.discs, placed, group.region, state);
    placeGroup(group, obstacles, others, state, mayOverlap, isWound);
    for (const { start, end } of group.batches) placed.push([start, end]);
  }
}

/** The first `listed` discs have their places already, and the others keep clear of them. */
export function placeFills(batches: Batch[], listed: number, state: State, mayOverlap: boolean): void {
  // Chains that leave no room for the other fills are wound in rows.
  const windings = batches.some(({ fill }) => fill.chain) ? [false, true] : [false];
  // Discs that only repel can be pressed closer where they do not fit.
  for (let crowding = 1; ; crowding *= 4) {
    const radius = roomRadii(state, crowding);
    const withRoom = { ...state, discs: { ...state.discs, radius } };
    let refusal: JostleError | undefined;
    for (const isWound of windings) {
      try {
        return placeGroups(batches, listed, withRoom, mayOverlap, isWound);
      } catch (error) {
        if (!(error instanceof JostleError)) throw error;
        refusal = error;
      }
    }
    if (radius === state.discs.radius || crowding >= MOST_CROWDING) throw refusal;
  }
}
