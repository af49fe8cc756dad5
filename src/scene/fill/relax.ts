import type { Dice } from '../../core/random.js';
import type { Crowd } from './crowd.js';
import { GAP, keepInside, placeAlong, wayOut, type Places } from './space.js';

/** Discs are parted by this much more than their overlap, and by this share of their size beyond it. */
const OVERSHOOT = 1.6;
const CLEARANCE = 0.005;
/** Rounds without progress after which the discs count as jammed. */
const PATIENCE = 300;
const RESCUE_EVERY = 40;

/** Pushes overlapping discs apart until none overlap. Mixed sizes jam a little above packing 0.8. */
export function relax(crowd: Crowd, start: Places, dice: Dice): Places | undefined {
  const { space, radii, x, y } = crowd;
  x.set(start.x);
  y.set(start.y);
  const lastMoved = new Int32Array(radii.length);
  let round = 0;

  function move(i: number, dx: number, dy: number): void {
    x[i] = keepInside(space.x, radii[i], x[i] + dx);
    y[i] = keepInside(space.y, radii[i], y[i] + dy);
    lastMoved[i] = round;
  }

  function part(i: number, j: number, dx: number, dy: number): void {
    // A little noise frees discs that stand in one line or on one point.
    const reach = radii[i] + radii[j] + GAP;
    dx += reach * CLEARANCE * dice.between(-1, 1);
    dy += reach * CLEARANCE * dice.between(-1, 1);
    const distance = Math.sqrt(dx * dx + dy * dy);
    const share = (OVERSHOOT * Math.max(0, reach - distance) + CLEARANCE * reach) / distance / 2;
    move(i, -dx * share, -dy * share);
    move(j, dx * share, dy * share);
  }

  for (let i = 0; i < radii.length; i++) move(i, 0, 0);
  for (let fewest = Infinity, improved = 0; round++ - improved < PATIENCE;) {
    crowd.clear();
    for (let i = 0; i < radii.length; i++) crowd.insert(i);
    let troubled = 0;
    for (let i = 0; i < radii.length; i++) {
      if (lastMoved[i] < round - 1) continue;
      const overlapped = crowd.overlaps(i, (j, dx, dy) => part(i, j, dx, dy));
      const out = wayOut(space, x[i], y[i], radii[i]);
      if (out && overlapped && round % RESCUE_EVERY === 0 && dice.uniform() < 0.1) {
        // It may be shut in a gap between blockers that is too small.
        const [toX, toY] = [space.x, space.y].map((extent) => placeAlong(extent, radii[i], dice.uniform()));
        move(i, toX - x[i], toY - y[i]);
      } else if (out) {
        const stretch = OVERSHOOT + (CLEARANCE * radii[i]) / (Math.abs(out[0]) + Math.abs(out[1]));
        move(i, stretch * out[0], stretch * out[1]);
      }
      if (out || overlapped) troubled++;
    }
    if (troubled === 0) return crowd;
    if (troubled < 0.95 * fewest) [fewest, improved] = [troubled, round];
  }
  return undefined;
}
