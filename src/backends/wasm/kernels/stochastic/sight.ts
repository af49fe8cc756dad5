// The twin of src/physics/stochastic/sight.ts.
import { clamp, magnitude, scale, unitX, unitY } from '../arithmetic';
import { divide } from '../grid-plan';
import { wordAt } from '../memory';
import { Capsule, capsuleAt, lengthwise, obstacles, sideways } from '../surfaces/map';
import { moverAt } from '../surfaces/movers';
import { motionOf, traitsOf, world } from '../world';

function meetsCapsule(capsule: Capsule, seal: i32, x0: i32, y0: i32, x1: i32, y1: i32): bool {
  const length = capsule.length;
  const reach = capsule.radius + seal;
  if (min(y0, y1) > reach || max(y0, y1) < -reach) return false;
  if (min(x0, x1) - reach > length || max(x0, x1) < -reach) return false;
  if (magnitude(x1 - clamp(x1, 0, length), y1) < capsule.radius) return true;
  const backX = unitX(x0 - x1, y0 - y1);
  const backY = unitY(x0 - x1, y0 - y1);
  const distance = magnitude(x0 - x1, y0 - y1);
  let endsToTheLeft = 0;
  for (let end = 0; end < 2; end++) {
    const along = scale(x0 - end * length, backX) + scale(y0, backY);
    const aside = scale(y0, backX) - scale(x0 - end * length, backY);
    if (magnitude(along - clamp(along, 0, distance), aside) < reach) return true;
    endsToTheLeft += i32(aside < 0);
  }
  return endsToTheLeft === 1 && (y0 ^ y1) < 0;
}

function hides(capsule: Capsule, hollow: i32, slot: i32, x: i32, y: i32): bool {
  const disc = motionOf(slot);
  const x0 = lengthwise(capsule, disc.x, disc.y);
  const y0 = sideways(capsule, disc.x, disc.y);
  const x1 = lengthwise(capsule, x, y);
  const y1 = sideways(capsule, x, y);
  if (hollow && magnitude(x0, y0) < capsule.radius) return magnitude(x1, y1) >= capsule.radius;
  return meetsCapsule(capsule, 1 + (traitsOf(slot).radius >> 2), x0, y0, x1, y1);
}

export function isHidden(slot: i32, x: i32, y: i32): bool {
  const left = min(motionOf(slot).x, x);
  const right = max(motionOf(slot).x, x);
  const bottom = min(motionOf(slot).y, y);
  const top = max(motionOf(slot).y, y);
  for (let k = 0; k < world.moverCount; k++) {
    const mover = moverAt(k);
    if (right < mover.left || top < mover.bottom || left > mover.right || bottom > mover.top) continue;
    if (hides(mover, mover.hollow, slot, x, y)) return true;
  }
  if (!obstacles.entries) return false;
  const first = divide(left, obstacles.perCell);
  const last = divide(right, obstacles.perCell);
  for (let row = divide(bottom, obstacles.perCell); row <= divide(top, obstacles.perCell); row++) {
    const end = wordAt(obstacles.starts, row * obstacles.columns + last + 1);
    for (let k = wordAt(obstacles.starts, row * obstacles.columns + first); k < end; k++)
      if (hides(capsuleAt(k), 0, slot, x, y)) return true;
  }
  return false;
}
