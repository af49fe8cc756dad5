// The twin of src/physics/hard/collide.ts, one pair at a time. trace.ts and rest.ts take four plain pairs at once.
import {
  ONE,
  ditheredShare,
  geometricMean,
  limitSpeed,
  magnitude,
  scale,
  scaleWithBias,
  shareOf,
  shorter,
  unitX,
  unitY,
} from '../arithmetic';
import { nearest } from '../box';
import { Chunk, addProduct } from '../chunk';
import { noteCollision } from '../forces/reactions';
import { DISC, hits, noteHit } from '../hits';
import { setWord } from '../memory';
import { pullAgainst } from '../pull';
import { GOLDEN } from '../random';
import { Motion, isPinned, motionOf, params, restingOf, tick, traitsOf, world, xAxis, yAxis } from '../world';
import { carried, fractionOf } from './look-back';
import {
  Surface,
  isBorne,
  old,
  push,
  pushAlong,
  rebound,
  respond,
  surfaceAt,
  surfaceBetween,
} from './response';
import { ROUNDING, noteSags, restingSpeed, sagAfter } from './sag';

/** What slot i takes of a push or an impulse between itself and another. */
export function shareIn(i: i32, other: i32, amount: i32): i32 {
  if (isPinned(i) || isPinned(other)) return isPinned(i) ? 0 : amount;
  return shareOf(amount, traitsOf(other).mass, traitsOf(i).mass);
}

function lighterOf(i: i32, j: i32): i32 {
  if (isPinned(i) || isPinned(j)) return isPinned(i) ? j : i;
  return traitsOf(j).mass < traitsOf(i).mass ? j : i;
}

export function countCollision(chunk: Chunk, i: i32, j: i32, impulse: i32, nx: i32, ny: i32): void {
  chunk.collisions++;
  setWord(world.lastHit, traitsOf(i).index, tick.stepNumber);
  setWord(world.lastHit, traitsOf(j).index, tick.stepNumber);
  if (world.claim) noteCollision(i, j, impulse);
  if (!hits.capacity) return;
  const light = lighterOf(i, j);
  const x = motionOf(i).x + scale(traitsOf(i).radius, nx),
    y = motionOf(i).y + scale(traitsOf(i).radius, ny);
  noteHit(DISC, i, j, x, y, traitsOf(light).mass, shareIn(light, i + j - light, impulse));
}

function shareOfChange(i: i32, j: i32, change: i32): i32 {
  if (isPinned(i) || isPinned(j)) return isPinned(i) ? 0 : change;
  return ditheredShare(change, traitsOf(j).mass, traitsOf(i).mass, tick.dither);
}

function accelerate(disc: Motion, x: i32, y: i32): void {
  disc.vx = limitSpeed(disc.vx + x);
  disc.vy = limitSpeed(disc.vy + y);
}

function shareImpulse(i: i32, j: i32, impulse: i32, nx: i32, ny: i32): void {
  const half = scaleWithBias(impulse, ONE >> 1, tick.dither);
  const changeX = 2 * scale(half, nx);
  const changeY = 2 * scale(half, ny);
  const shareX = shareOfChange(i, j, changeX);
  const shareY = shareOfChange(i, j, changeY);
  accelerate(motionOf(i), -shareX, -shareY);
  accelerate(motionOf(j), changeX - shareX, changeY - shareY);
}

export function exchangeImpulse(chunk: Chunk, i: i32, j: i32, impulse: i32, nx: i32, ny: i32): void {
  shareImpulse(i, j, impulse, nx, ny);
  countCollision(chunk, i, j, impulse, nx, ny);
}

function pushApart(i: i32, j: i32, pushI: i32, pushJ: i32, nx: i32, ny: i32): void {
  pushAlong(motionOf(i), -pushI, nx, ny);
  pushAlong(motionOf(j), pushJ, nx, ny);
}

function part(chunk: Chunk, i: i32, j: i32, push: i32, impulse: i32, nx: i32, ny: i32): void {
  if (push > 0) pushApart(i, j, shareIn(i, j, push), shareIn(j, i, push), nx, ny);
  if (impulse !== 0) shareImpulse(i, j, impulse, nx, ny);
  if (impulse <= 0) return;
  countCollision(chunk, i, j, impulse, nx, ny);
  const light = lighterOf(i, j);
  const share = shareIn(light, i + j - light, impulse);
  const reach = traitsOf(i).radius + traitsOf(j).radius;
  chunk.virial = addProduct(chunk.virial, u64(traitsOf(light).mass) * share, reach);
}

function pullOn(slot: i32, ahead: i32, nx: i32, ny: i32): i32 {
  return isPinned(slot) ? 0 : pullAgainst(motionOf(slot), ahead, nx, ny);
}

function pullBetween(i: i32, j: i32, depth: i32, nx: i32, ny: i32): i32 {
  if (!params.forceCount && !world.hasPinned) return 0;
  return limitSpeed(pullOn(i, depth >> 1, -nx, -ny) + pullOn(j, depth >> 1, nx, ny));
}

/** Answers the discs in slots i and j where they were found. The first has the lower priority. */
export function collideInPlace(chunk: Chunk, surface: Surface, i: i32, j: i32): void {
  let dx = nearest(xAxis, motionOf(j).x - motionOf(i).x);
  let dy = nearest(yAxis, motionOf(j).y - motionOf(i).y);
  const reach = traitsOf(i).radius + traitsOf(j).radius;
  const overlap = reach - magnitude(dx, dy);
  if (overlap <= 0) return;
  if ((dx | dy) === 0) {
    dx = 1 << 23;
    dy = i32((traitsOf(i).priority + traitsOf(j).priority) * GOLDEN) >> 8;
  }
  const nx = unitX(dx, dy);
  const ny = unitY(dx, dy);
  const closing = scale(motionOf(i).vx - motionOf(j).vx, nx) + scale(motionOf(i).vy - motionOf(j).vy, ny);
  const a = restingOf(i),
    b = restingOf(j);
  const arrival = surface.rests ? scale(a.flightX - b.flightX, nx) + scale(a.flightY - b.flightY, ny) : 0;
  const pressing = surface.rests ? abs(pullOn(isPinned(i) ? j : i, 0, nx, ny)) : 0;
  const impulse = respond(
    i,
    j,
    surface,
    overlap,
    closing,
    arrival,
    0,
    pullBetween(i, j, overlap, nx, ny),
    pressing,
  );
  chunk.deepContacts += i64(old > reach >> 4);
  const isEven = isBorne && !isPinned(i) && !isPinned(j);
  if (isEven && push > 0) pushApart(i, j, (push + 1) >> 1, (push + 1) >> 1, nx, ny);
  part(chunk, i, j, isEven ? 0 : push, impulse, nx, ny);
}

/** Tells whether the contact could be traced, and so is answered. */
function collideWhereTouched(chunk: Chunk, surface: Surface, i: i32, j: i32, dx: i32, dy: i32): bool {
  const reach = traitsOf(i).radius + traitsOf(j).radius;
  const ux = motionOf(i).vx - motionOf(j).vx;
  const uy = motionOf(i).vy - motionOf(j).vy;
  const limit = surface.rests ? restingSpeed(i, j) : 0;
  // A slower pair rests whatever its normal, so a pile is spared the tracing.
  if (abs(ux) + abs(uy) < limit) return false;
  const hx = unitX(ux, uy);
  const hy = unitY(ux, uy);
  const past = -scale(dx, hx) - scale(dy, hy);
  const aside = min(abs(scale(dy, hx) - scale(dx, hy)), reach);
  const chord = geometricMean(reach - aside, reach + aside);
  const since = past + chord;
  const moved = scale(magnitude(ux, uy), params.dt);
  const length = scale(magnitude(ux, uy), params.lookBack);
  const longest = past < chord ? length : moved;
  if (chord === 0 || since <= 0 || past >= moved || since > longest + ROUNDING) return false;

  const backX = scale(since, hx);
  const backY = scale(since, hy);
  const nx = unitX(dx + backX, dy + backY);
  const ny = unitY(dx + backX, dy + backY);
  const closing = scale(ux, nx) + scale(uy, ny);
  if (closing < max(1, limit)) return false;

  const found = max(0, scale(backX, nx) + scale(backY, ny));
  const pull = pullBetween(i, j, found, nx, ny);
  const lag = pull === 0 ? 0 : fractionOf(since, length);
  const gained = scale(pull, lag);
  if (gained >= closing) return false;
  const depth = max(0, found - carried(gained, lag));
  if (surface.rests) noteSags(i, j, sagAfter(i, j, depth, depth, false));
  const overSquare = closing - scale(scale(closing, (nx * nx + ny * ny) >> 2), 4);
  const push = min(rebound(surface, depth), min(xAxis.size, yAxis.size));
  part(chunk, i, j, push, rebound(surface, overSquare - gained), nx, ny);
  return true;
}

/** The whole rule, for runs whose pairs are not all plain. */
export function collide(chunk: Chunk, i: i32, j: i32): void {
  const dx = nearest(xAxis, motionOf(j).x - motionOf(i).x);
  const dy = nearest(yAxis, motionOf(j).y - motionOf(i).y);
  const place = surfaceBetween(i, j);
  if (place < 0 || !shorter(dx, dy, traitsOf(i).radius + traitsOf(j).radius)) return;
  if (!collideWhereTouched(chunk, surfaceAt(place), i, j, dx, dy))
    collideInPlace(chunk, surfaceAt(place), i, j);
}
