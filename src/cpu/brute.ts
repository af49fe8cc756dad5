import { shorter } from '../model/arithmetic.js';
import { nearest, type Box } from '../model/box.js';
import type { Bodies } from '../model/discs.js';
import type { PairSink } from './pair-list.js';

/** Whether the discs in two slots are closer than their radii plus `margin`. */
export function within({ x, y, radius }: Bodies, box: Box, i: number, j: number, margin: number): boolean {
  const dx = nearest(box.x, x[j] - x[i]);
  const dy = nearest(box.y, y[j] - y[i]);
  return shorter(dx, dy, radius[i] + radius[j] + margin);
}

/** Tests every pair. Returns the number of checks. */
export function searchAllPairs(bodies: Bodies, box: Box, found: PairSink): number {
  let checks = 0;
  for (let i = 0; i < bodies.count; i++) {
    for (let j = i + 1; j < bodies.count; j++) if (within(bodies, box, i, j, 0)) found.add(i, j);
    checks += bodies.count - i - 1;
  }
  return checks;
}
