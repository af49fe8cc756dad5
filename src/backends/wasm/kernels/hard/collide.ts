// The twin of src/physics/hard/response.ts, one pair at a time. trace.ts takes four plain pairs at once.
import {
  ONE,
  clamp,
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
import { nearest, place } from '../box';
import { Chunk, addProduct } from '../chunk';
import { hits, noteHit } from '../hits';
import { setWord } from '../memory';
import { GOLDEN } from '../random';
import { Motion, isPinned, motionOf, params, tick, traitsOf, world, xAxis, yAxis } from '../world';
import { Surface, surfaceAt, surfaceBetween } from './response';
import { ROUNDING } from './trace';

function pushAlong(disc: Motion, push: i32, nx: i32, ny: i32): void {
  disc.x = place(xAxis, disc.x + scale(push, nx));
  disc.y = place(yAxis, disc.y + scale(push, ny));
}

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
  if (!hits.capacity) return;
  const light = lighterOf(i, j);
  noteHit(i, j, traitsOf(light).mass, shareIn(light, i + j - light, impulse), nx, ny);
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

function pushApart(i: i32, j: i32, push: i32, nx: i32, ny: i32): void {
  pushAlong(motionOf(i), -shareIn(i, j, push), nx, ny);
  pushAlong(motionOf(j), shareIn(j, i, push), nx, ny);
}

function part(chunk: Chunk, i: i32, j: i32, push: i32, impulse: i32, nx: i32, ny: i32): void {
  if (push > 0) pushApart(i, j, push, nx, ny);
  if (impulse <= 0) return;
  exchangeImpulse(chunk, i, j, impulse, nx, ny);
  const light = lighterOf(i, j);
  const share = shareIn(light, i + j - light, impulse);
  const reach = traitsOf(i).radius + traitsOf(j).radius;
  chunk.virial = addProduct(chunk.virial, u64(traitsOf(light).mass) * share, reach);
}

export function rebound(surface: Surface, closing: i32): i32 {
  return closing + scale(closing, surface.restitution);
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
  const approach = max(0, closing);
  const fresh = min(overlap, scale(approach, params.lookBack));
  chunk.deepContacts += i64(overlap - fresh > reach >> 4);
  if (abs(closing) < surface.restingSpeed) {
    const held = min(overlap, params.slop);
    const spring = scale(held * params.perStep, params.springShare);
    part(chunk, i, j, overlap - held, clamp(closing + (spring >> 2), 0, spring), nx, ny);
  } else {
    part(chunk, i, j, overlap + scale(fresh, surface.restitution), rebound(surface, approach), nx, ny);
  }
}

/** Tells whether the contact could be traced, and so is answered. */
function collideWhereTouched(chunk: Chunk, surface: Surface, i: i32, j: i32, dx: i32, dy: i32): bool {
  const reach = traitsOf(i).radius + traitsOf(j).radius;
  const ux = motionOf(i).vx - motionOf(j).vx;
  const uy = motionOf(i).vy - motionOf(j).vy;
  const hx = unitX(ux, uy);
  const hy = unitY(ux, uy);
  const past = -scale(dx, hx) - scale(dy, hy);
  const aside = min(abs(scale(dy, hx) - scale(dx, hy)), reach);
  const chord = geometricMean(reach - aside, reach + aside);
  const since = past + chord;
  const moved = scale(magnitude(ux, uy), params.dt);
  const longest = past < chord ? scale(magnitude(ux, uy), params.lookBack) : moved;
  if (chord === 0 || since <= 0 || past >= moved || since > longest + ROUNDING) return false;

  const backX = scale(since, hx);
  const backY = scale(since, hy);
  const nx = unitX(dx + backX, dy + backY);
  const ny = unitY(dx + backX, dy + backY);
  const closing = scale(ux, nx) + scale(uy, ny);
  if (closing < max(1, surface.restingSpeed)) return false;
  const depth = max(0, scale(backX, nx) + scale(backY, ny));
  const overSquare = closing - scale(scale(closing, (nx * nx + ny * ny) >> 2), 4);
  part(
    chunk,
    i,
    j,
    min(rebound(surface, depth), min(xAxis.size, yAxis.size)),
    rebound(surface, overSquare),
    nx,
    ny,
  );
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
