// Which discs are near each other. The search loads on demand, since most runs never ask.
import type { Discs } from '../../core/discs.js';
import type { Pairs } from '../../pairs/points.js';
import type { Setup } from '../../physics/parameters.js';
import type { Units } from '../../scene/units.js';

/** By index. `distance` is in whole units. */
export const nearPairs = async (discs: Discs, distance: number, box: Setup['box']): Promise<Pairs> =>
  (await import('../../pairs/in-box.js')).pairsInBox(discs, distance, box);

/** By id. The distance is rounded to whole units, as every length of a run is. */
export async function pairsWithin(
  distance: number,
  discs: Discs,
  { units, setup: { box } }: { units: Units; setup: Setup },
): Promise<Pairs> {
  const whole = Math.min(Math.round(distance * units.perLength), box.x.size + box.y.size);
  const { i, j } = await nearPairs(discs, whole, box);
  return { i: i.map((index) => discs.id[index]), j: j.map((index) => discs.id[index]) };
}
