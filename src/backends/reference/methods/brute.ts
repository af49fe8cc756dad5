import { shorter } from '../../../core/arithmetic.js';
import { nearest, type Box } from '../../../core/box.js';
import type { Slots } from '../../../core/discs.js';
import type { PairSink } from '../pair-list.js';

/** Whether the discs in two slots are closer than their radii plus `margin`. */
export function within({ x, y, radius }: Slots, box: Box, i: number, j: number, margin: number): boolean {
  const dx = nearest(box.x, x[j] - x[i]);
  const dy = nearest(box.y, y[j] - y[i]);
  return shorter(dx, dy, radius[i] + radius[j] + margin);
}

/** Tests every pair. Returns the number of checks. */
export function searchAllPairs(discs: Slots, box: Box, found: PairSink): number {
  const { count, x, radius } = discs;
  const width = box.x.size;
  let checks = 0;
  for (let i = 0; i < count; i++) {
    for (let j = i + 1; j < count; j++) {
      // Nearly all pairs are far apart along x, either way round the box.
      const across = Math.abs(x[j] - x[i]);
      const reach = radius[i] + radius[j];
      if (across >= reach && width - across >= reach) continue;
      if (within(discs, box, i, j, 0)) found.add(i, j);
    }
    checks += count - i - 1;
  }
  return checks;
}
