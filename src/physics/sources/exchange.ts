// The last act of a step in an open system: discs leave, and new ones are admitted.
// shaders/sources/find-leavers.wgsl and shaders/sources/exchange.wgsl are the twins.
import { ONE, muldiv, scale } from '../../core/arithmetic.js';
import { LIMITS } from '../../core/limits.js';
import { GOLDEN } from '../../core/random.js';
import type { Source } from '../parameters.js';
import type { World } from '../world.js';
import { NO_LIMIT, intrusion, type Candidate, type NewDisc, type Offer } from './births.js';
import { hasMetSink, isInSink } from './sinks.js';

/** How far a run's sources have come. A checkpoint holds it. */
export interface Progress {
  nextId: number;
  /** By the source's number: the discs that it is behind, or was on reaching its limit, and those that it has made. */
  owed: number[];
  made: number[];
}

export interface Population extends Progress {
  count: number;
  /** The indices that have been given out. */
  used: number;
}

export const SOURCES = 4 + LIMITS.emitters;

/** For discs whose ids rise, and that no source has added to. */
export const startingProgress = (ids: Uint32Array): Progress => ({
  nextId: (ids.at(-1) ?? -1) + 1,
  owed: new Array<number>(SOURCES).fill(0),
  made: new Array<number>(SOURCES).fill(0),
});

/** A centre that passes a wall is kept on its face, so one that lies on an open wall's has passed it. */
export const isPastOpenWall = ({ params: { walls }, tick }: World, x: number, y: number): boolean =>
  (walls[0].open && x <= tick.x.low) ||
  (walls[1].open && x >= tick.x.high - 1) ||
  (walls[2].open && y <= tick.y.low) ||
  (walls[3].open && y >= tick.y.high - 1);

/** `starts` has x and y for each index: where the disc began the step. */
export function hasLeft(world: World, i: number, starts: Int32Array): boolean {
  const { discs, params, tick } = world;
  if (discs.pinned?.[i]) return false;
  const [x, y] = [discs.x[i], discs.y[i]];
  // Only a disc that is still there can wait for a step that removes.
  if (isPastOpenWall(world, x, y) || isInSink(params, x, y)) return tick.removes;
  const at = 2 * discs.index[i];
  return params.sinks.length > 0 && hasMetSink(world, i, starts[at], starts[at + 1]);
}

/** For each candidate that is blocked, the deepest `intrusion`. */
export type Blocked = Map<Candidate, number>;

/** Notes the candidates whose room slot i takes. */
export function findBlocked(
  { discs, carried, params }: World,
  i: number,
  offers: Offer[],
  blocked: Blocked,
): void {
  const [x, y, radius] = [discs.x[i], discs.y[i], discs.radius[i]];
  for (const { zone, candidates } of offers) {
    if (x + radius < zone[0] || y + radius < zone[1] || x - radius > zone[2] || y - radius > zone[3])
      continue;
    const disc = { x, y, radius, type: carried.type[discs.index[i]] };
    for (const candidate of candidates) {
      const depth = intrusion(params, candidate, disc);
      if (depth > 0) blocked.set(candidate, Math.max(depth, blocked.get(candidate) ?? 0));
    }
  }
}

/**
 * The radius of the disc that a source makes after so many. It waits until that has room: were each try to draw a size,
 * a crowded source would make only small discs. Any run of these sizes covers the range evenly.
 */
export const radiusAfter = (made: number, firstSize: number, [smallest, largest]: Source['radius']): number =>
  smallest + scale(largest - smallest, (firstSize + Math.imul(made, GOLDEN)) >>> 10);

/** Where the mass goes with the area, the thermal speed goes against the radius. */
function discAt(candidate: Candidate, radius: number, source: Source): NewDisc {
  const [[lightest, heaviest], [smallest, largest], [meanX, meanY]] = [
    source.mass,
    source.radius,
    source.velocity,
  ];
  if (lightest === heaviest) return { ...candidate, radius, mass: lightest };
  const [size, slowing] = [muldiv(ONE, radius, largest), muldiv(ONE, smallest, radius)];
  const mass = scale(scale(heaviest, size), size);
  return {
    ...candidate,
    vx: meanX + scale(candidate.vx - meanX, slowing),
    vy: meanY + scale(candidate.vy - meanY, slowing),
    radius,
    mass: Math.max(lightest, mass),
  };
}

/** The new discs, in the order of their ids. */
export function admit({ owed, made }: Progress, offers: Offer[], blocked: Blocked): NewDisc[] {
  const born: NewDisc[] = [];
  for (const { source, isFresh, firstSize, due, mostOwed, candidates } of offers) {
    const { number, limit } = source;
    if (isFresh) owed[number] = 0;
    if (isFresh && limit < NO_LIMIT) made[number] = 0;
    if (made[number] < limit) owed[number] = Math.min(owed[number] + due, mostOwed);
    for (const candidate of candidates) {
      if (owed[number] === 0 || made[number] >= limit) break;
      const radius = radiusAfter(made[number], firstSize, source.radius);
      if (radius + (blocked.get(candidate) ?? 0) > candidate.radius) continue;
      born.push(discAt(candidate, radius, source));
      owed[number]--;
      made[number]++;
    }
  }
  return born;
}
