import { shorter } from '../../core/arithmetic.js';
import { nearest, type Box } from '../../core/box.js';
import type { Slots } from '../../core/discs.js';
import { LIMITS, tooManyPairs } from '../../core/limits.js';

/** Whether discs i and j are closer than their radii plus `margin`. With no margin, whether they overlap. */
export function within({ x, y, radius }: Slots, box: Box, i: number, j: number, margin = 0): boolean {
  const dx = nearest(box.x, x[j] - x[i]);
  const dy = nearest(box.y, y[j] - y[i]);
  return shorter(dx, dy, radius[i] + radius[j] + margin);
}

export class Pairs {
  count = 0;
  /** Two discs for each pair. It doubles when it is full. */
  private discs = new Int32Array(16);

  add(i: number, j: number): void {
    if (this.count === LIMITS.pairs) throw tooManyPairs(LIMITS.pairs);
    if (2 * this.count === this.discs.length) {
      const larger = new Int32Array(2 * this.discs.length);
      larger.set(this.discs);
      this.discs = larger;
    }
    this.discs[2 * this.count] = i;
    this.discs[2 * this.count + 1] = j;
    this.count++;
  }

  forEach(visit: (i: number, j: number, k: number) => void): void {
    for (let k = 0; k < this.count; k++) visit(this.discs[2 * k], this.discs[2 * k + 1], k);
  }
}
