// The twin of src/model/contact.ts, but for the traced contact, which is in trace.ts.
import { clamp, limitSpeed, magnitude, scale, shareOf, unitX, unitY } from './arithmetic';
import { nearest, place } from './box';
import { Chunk, addProduct } from './chunk';
import { setWord } from './memory';
import { GOLDEN } from './random';
import { Motion, Traits, motionOf, params, tick, traitsOf, world, xAxis, yAxis } from './world';

function pushAlong(disc: Motion, push: i32, nx: i32, ny: i32): void {
  disc.x = place(xAxis, disc.x + scale(push, nx));
  disc.y = place(yAxis, disc.y + scale(push, ny));
}

function applyImpulse(disc: Motion, impulse: i32, nx: i32, ny: i32): void {
  disc.vx = limitSpeed(disc.vx + scale(impulse, nx));
  disc.vy = limitSpeed(disc.vy + scale(impulse, ny));
}

export function exchangeImpulse(chunk: Chunk, i: i32, j: i32, impulse: i32, nx: i32, ny: i32): i32 {
  const a: Traits = traitsOf(i);
  const b: Traits = traitsOf(j);
  const shareOfI = shareOf(impulse, b.mass, a.mass);
  applyImpulse(motionOf(i), -shareOfI, nx, ny);
  applyImpulse(motionOf(j), shareOf(impulse, a.mass, b.mass), nx, ny);
  chunk.collisions++;
  setWord(world.lastHit, a.index, tick.stamp);
  setWord(world.lastHit, b.index, tick.stamp);
  return shareOfI;
}

function pushApart(i: i32, j: i32, push: i32, nx: i32, ny: i32): void {
  const massI = traitsOf(i).mass;
  const massJ = traitsOf(j).mass;
  pushAlong(motionOf(i), -shareOf(push, massJ, massI), nx, ny);
  pushAlong(motionOf(j), shareOf(push, massI, massJ), nx, ny);
}

function part(chunk: Chunk, i: i32, j: i32, push: i32, impulse: i32, nx: i32, ny: i32): void {
  if (push > 0) pushApart(i, j, push, nx, ny);
  if (impulse <= 0) return;
  const share = exchangeImpulse(chunk, i, j, impulse, nx, ny);
  const reach = traitsOf(i).radius + traitsOf(j).radius;
  chunk.virial = addProduct(chunk.virial, u64(traitsOf(i).mass) * share, reach);
}

function rebound(closing: i32): i32 {
  return closing + scale(closing, params.restitution);
}

/** Answers the discs in slots i and j where they were found. The first has the lower priority. */
export function collideInPlace(chunk: Chunk, i: i32, j: i32): void {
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
  if (abs(closing) < params.restingSpeed) {
    const held = min(overlap, params.slop);
    const spring = scale(held * params.perStep, params.springShare);
    part(chunk, i, j, overlap - held, clamp(closing + (spring >> 2), 0, spring), nx, ny);
  } else {
    part(chunk, i, j, overlap + scale(fresh, params.restitution), rebound(approach), nx, ny);
  }
}
