// Among obstacles: of all the surfaces on a disc's path, the one that it touched first answers first.
// shaders/surfaces/sweep.wgsl is the twin.
import { Direction, ONE, clamp, scale } from '../../core/arithmetic.js';
import { place } from '../../core/box.js';
import { rebound } from '../hard/response.js';
import { restingSpeed, sagOf } from '../hard/sag.js';
import { Path, ROUNDING, carried, closingAtTouch, isBrisk, fractionOf } from '../hard/trace.js';
import type { CapsuleMap } from '../parameters.js';
import { pullAgainst, type LatePull } from '../pull.js';
import type { World } from '../world.js';
import { Touch, bounceOff, cellOfMap, lengthwise, passes, sideways, towards } from './obstacles.js';
import { lagAtWall, meetWall } from './walls.js';

/** Of one disc in one step. Any more are answered where they are found. */
const MOST_BOUNCES = 4;

class TracedTouch extends Touch {
  /** How far the disc has come since, or 0 if it did not enter the capsule on its path. */
  since = 0;
  /** Where the disc now stands. */
  overlap = 0;
}

const path = new Path();
const outward = new Direction();
const touch = new TracedTouch();
/** The earliest brisk touch on the path, and the pull against it. */
const first = new Touch();
let firstPull = 0;
/** The deepest of the others: what the disc rests or slides on. */
const support = new Touch();

/** Sets `touch`, and tells whether there is one. */
function traceCapsule(world: World, i: number, map: CapsuleMap, entry: number): boolean {
  const [x, y] = [world.discs.x[i], world.discs.y[i]];
  const capsule = map.entries[entry];
  const { directionX, directionY, length } = capsule;
  const reach = capsule.radius + world.discs.radius[i];
  const along = lengthwise(capsule, x, y);
  const across = sideways(capsule, x, y);
  const beyond = along - clamp(along, 0, length);
  if (Math.abs(beyond) >= reach + path.moved || Math.abs(across) >= reach + path.moved) return false;
  const overlap = (touch.overlap = reach - outward.along(beyond, across).length);
  if (overlap + path.moved <= 0) return false;

  const { heading } = path;
  const forward = scale(heading.x, directionX) + scale(heading.y, directionY);
  const crossing = scale(heading.y, directionX) - scale(heading.x, directionY);
  const side = crossing > 0 ? -1 : 1;
  const depth = reach - side * across;
  // Back to where the path met the plane of the face, or as far as it goes.
  const longest = overlap > 0 ? path.length : path.moved;
  const deepest = scale(longest, Math.abs(crossing));
  const back = depth > 0 ? scale(longest, fractionOf(depth, deepest)) : 0;
  const met = along - scale(back, forward);
  const end = clamp(met, 0, length);
  if (met === end && length > 0) {
    const cameFromSide = depth - reach < scale(path.moved, Math.abs(crossing));
    if (back > 0 && depth <= deepest + ROUNDING && cameFromSide) {
      touch.on(map.entries, entry, end, outward.along(0, side)).since = back;
      return true;
    }
  } else if (beyond !== 0 || length === 0 || overlap > world.params.ledge) {
    const [offsetX, offsetY] = [along - end, across];
    const since = path.sinceEntering(
      scale(offsetX, directionX) - scale(offsetY, directionY),
      scale(offsetX, directionY) + scale(offsetY, directionX),
      reach,
    );
    if (since > 0) {
      outward.along(offsetX - scale(since, forward), offsetY - scale(since, crossing));
      touch.on(map.entries, entry, end, outward).since = since;
      return true;
    }
  }
  touch.on(map.entries, entry, along - beyond, outward).since = 0;
  return overlap > 0;
}

/** Sets `first` and `support`, and returns how far the disc has come since `first`. */
function survey(world: World, i: number, map: CapsuleMap): number {
  const { params, tick } = world;
  const { x, y, vx, vy, radius } = world.discs;
  const cell = cellOfMap(map, place(params.box.x, tick.x, x[i]), place(params.box.y, tick.y, y[i]));
  let [longest, deepest] = [0, 0];
  support.entry = -1;
  for (let k = map.starts[cell]; k < map.starts[cell + 1]; k++) {
    if (passes(world, i, map.entries[k]) || !traceCapsule(world, i, map, k)) continue;
    const { since, overlap } = touch;
    const pullBack = pullAgainst(world, i, overlap, touch.nx, touch.ny);
    const limit = restingSpeed(params, sagOf(world, i, params.surfaces[touch.capsule.surface]));
    if (since > 0 && isBrisk(towards(touch, vx[i], vy[i]), limit, pullBack)) {
      if (since <= longest) continue;
      first.copy(touch);
      firstPull = pullBack;
      longest = since;
    } else if (overlap > deepest) {
      support.copy(touch);
      deepest = overlap;
    }
  }
  return longest > 0 && !support.hides(first, radius[i]) ? longest : 0;
}

/** Bounces slot i off the obstacles on its path, and off the walls that come before them. Returns its support. */
export function sweep(world: World, i: number, map: CapsuleMap, pull: LatePull): Touch {
  const { params, tick } = world;
  const { box } = params;
  const { x, y, vx, vy } = world.discs;
  /** The part of the look-back that has passed since the last bounce, in units of ONE. */
  let left = ONE;
  for (let bounces = 0; ; bounces++) {
    if (box.x.periodic) x[i] = place(box.x, tick.x, x[i]);
    if (box.y.periodic) y[i] = place(box.y, tick.y, y[i]);
    const whole = path.along(params, vx[i], vy[i]).length;
    path.length = scale(whole, left);
    path.moved = Math.min(path.moved, path.length);
    const since = survey(world, i, map);
    if (since === 0 || bounces === MOST_BOUNCES) return support;

    const lag = fractionOf(since, whole);
    const lagX = box.x.periodic ? 0 : lagAtWall(world, i, 0);
    const lagY = box.y.periodic ? 0 : lagAtWall(world, i, 1);
    left = Math.min(left, Math.max(lag, lagX, lagY));
    if (lagX > lag || lagY > lag) {
      meetWall(world, i, lagX >= lagY ? 0 : 1, pull);
      continue;
    }
    const late = towards(first, pull.x, pull.y);
    const closing = closingAtTouch(towards(first, vx[i], vy[i]), lag, late, firstPull);
    const impulse = rebound(params.surfaces[first.capsule.surface], closing);
    const [push, overlap] = [carried(params, impulse, lag), carried(params, closing, lag)];
    bounceOff(world, i, first, { push, impulse, closing, overlap, sliding: 0 });
  }
}
