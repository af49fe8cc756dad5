// Pairs of near points, with no simulation. The finder itself loads on demand, to keep the library's first chunk small.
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
