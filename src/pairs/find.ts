// Pairs of near points, with no simulation. The finder itself loads on demand, to keep the library's first chunk small.
import type { Discs } from '../core/discs.js';
import type { Setup } from '../physics/parameters.js';
import type { Units } from '../scene/units.js';
import type { PairFinder, PairOptions } from './finder.js';
import type { Pairs, Points } from './points.js';

/** Finds pairs frame after frame, and keeps its buffers and its neighbour list between them. */
export async function createPairFinder(options: PairOptions = {}): Promise<PairFinder> {
  return (await import('./finder.js')).PairFinder.open(options);
}

/** The indices of the points that are near each other. Leave the arrays as they are until it resolves. */
export async function findPairs(points: Points, options?: PairOptions): Promise<Pairs> {
  const finder = await createPairFinder(options);
  return finder.find(points).finally(() => finder.destroy());
}

/** By id. The distance is rounded to whole units, as every length of a run is. */
export async function pairsWithin(
  distance: number,
  discs: Discs,
  { units, setup: { box } }: { units: Units; setup: Setup },
): Promise<Pairs> {
  const [x, y] = [box.x, box.y].map(({ periodic }) => (periodic ? 'periodic' : 'wall'));
  const { i, j } = await findPairs(discs, {
    distance: Math.min(Math.round(distance * units.perLength), box.x.size + box.y.size),
    box: { width: box.x.size, height: box.y.size, x, y },
  });
  return { i: i.map((index) => discs.id[index]), j: j.map((index) => discs.id[index]) };
}
