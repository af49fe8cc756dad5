// The near pairs among a run's discs, found on the host whichever back end runs them.
import type { Discs } from '../core/discs.js';
import { JostleError } from '../core/errors.js';
import type { Setup } from '../physics/parameters.js';
import { CpuSearch } from './cpu.js';
import { HostMethod } from './methods.js';
import { copyCircles, countPoints, type Pairs } from './points.js';
import { referenceSearch } from './reference.js';

/** By index. `distance` is in whole units. */
export async function pairsInBox(discs: Discs, distance: number, { x, y }: Setup['box']): Promise<Pairs> {
  const search = await CpuSearch.open().catch((error: unknown) => {
    if (error instanceof JostleError) return referenceSearch;
    throw error;
  });
  const periods = [x.periodic ? x.size : 0, y.periodic ? y.size : 0] as const;
  const method = new HostMethod(search, { method: 'grid', distance, periods });
  const circles = copyCircles(discs, periods, new Float64Array(3 * countPoints(discs)));
  return method.find(circles).finally(() => method.destroy());
}
