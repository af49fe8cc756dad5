// The last act of a step in an open system: discs leave, and new ones are admitted.
// shaders/sources/find-leavers.wgsl and shaders/sources/exchange.wgsl are the twins.
import { LIMITS } from '../../core/limits.js';
import type { World } from '../world.js';
import { blocks, type Candidate, type Offer } from './births.js';

/** How far a run's sources have come. A checkpoint holds it. */
export interface Progress {
  nextId: number;
  /** By the source's number: the discs that wait for a place, and those that it has made. */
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

export function hasLeft(world: World, i: number): boolean {
  if (!world.tick.removes || world.discs.pinned?.[i]) return false;
  const [x, y] = [world.discs.x[i], world.discs.y[i]];
  for (const sink of world.params.sinks)
    if (x >= sink[0] && y >= sink[1] && x <= sink[2] && y <= sink[3]) return true;
  return isPastOpenWall(world, x, y);
}

/** Adds the candidates for which slot i leaves no room to `blocked`. */
export function findBlocked(
  { discs, carried, params }: World,
  i: number,
  offers: Offer[],
  blocked: Set<Candidate>,
): void {
  const [x, y, radius] = [discs.x[i], discs.y[i], discs.radius[i]];
  for (const { zone, candidates } of offers) {
    if (x + radius < zone[0] || y + radius < zone[1] || x - radius > zone[2] || y - radius > zone[3])
      continue;
    const disc = { x, y, radius, type: carried.type[discs.index[i]] };
    for (const candidate of candidates) if (blocks(params, candidate, disc)) blocked.add(candidate);
  }
}

/** Those that become discs, in the order of their ids. */
export function admit({ owed, made }: Progress, offers: Offer[], blocked: Set<Candidate>): Candidate[] {
  return offers.flatMap(({ source: { number, limit }, isFresh, due, mostOwed, candidates }) => {
    if (isFresh) owed[number] = made[number] = 0;
    owed[number] = Math.min(owed[number] + due, mostOwed, limit - made[number]);
    const admitted = candidates.filter((candidate) => !blocked.has(candidate)).slice(0, owed[number]);
    owed[number] -= admitted.length;
    made[number] += admitted.length;
    return admitted;
  });
}
