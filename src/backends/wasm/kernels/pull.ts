// The twin of src/physics/pull.ts.
import { ONE, limitSpeed, magnitude, muldiv, scale, scaleWithBias, unitX, unitY } from './arithmetic';
import { nearest } from './box';
import { Motion, params, tick, xAxis, yAxis } from './world';

@unmanaged
export class Force {
  x: i32;
  y: i32;
  radius: i32;
  strength: i32;
  share: i32;
  strengthBack: i32;
}

// A function has one result, so these are left here. Each thread has its own.
let fieldX = 0;
let fieldY = 0;
export let lateX = 0;
export let lateY = 0;

function forceAt(k: i32): Force {
  return changetype<Force>(params.forces + k * offsetof<Force>());
}

/** Sets the field, and tells whether the place is within the force's reach. */
function findField(force: Force, x: i32, y: i32): bool {
  const dx = nearest(xAxis, x - force.x);
  const dy = nearest(yAxis, y - force.y);
  if (max(abs(dx), abs(dy)) >= force.radius) return false;
  const length = magnitude(dx, dy);
  if (length === 0 || length >= force.radius) return false;
  const shift = max(0, 8 - clz(force.radius));
  const falloff = muldiv(ONE, (force.radius - length) >> shift, force.radius >> shift);
  fieldX = scale(falloff, unitX(dx, dy));
  fieldY = scale(falloff, unitY(dx, dy));
  return true;
}

function changeBy(force: Force, part: i32): i32 {
  return scaleWithBias(force.strength, scale(force.share, part), tick.dither);
}

export function applyForces(disc: Motion): void {
  for (let k = 0; k < params.forceCount; k++) {
    if (!findField(forceAt(k), disc.x, disc.y)) continue;
    const changeX = changeBy(forceAt(k), fieldX);
    const changeY = changeBy(forceAt(k), fieldY);
    disc.vx = limitSpeed(disc.vx + changeX - (params.isInstant ? changeX >> 1 : 0));
    disc.vy = limitSpeed(disc.vy + changeY - (params.isInstant ? changeY >> 1 : 0));
  }
}

/** Sets `lateX` and `lateY` to the change of velocity that comes after the move. */
export function findLatePull(x: i32, y: i32): void {
  lateX = xAxis.gravity >> 1;
  lateY = yAxis.gravity >> 1;
  for (let k = 0; k < params.forceCount; k++) {
    if (!findField(forceAt(k), x, y)) continue;
    lateX = limitSpeed(lateX + (changeBy(forceAt(k), fieldX) >> 1));
    lateY = limitSpeed(lateY + (changeBy(forceAt(k), fieldY) >> 1));
  }
}

export function pullAgainst(disc: Motion, ahead: i32, nx: i32, ny: i32): i32 {
  let backX = params.gravityBackX;
  let backY = params.gravityBackY;
  for (let k = 0; k < params.forceCount; k++) {
    if (!findField(forceAt(k), disc.x + scale(ahead, nx), disc.y + scale(ahead, ny))) continue;
    backX = limitSpeed(backX + scale(forceAt(k).strengthBack, fieldX));
    backY = limitSpeed(backY + scale(forceAt(k).strengthBack, fieldY));
  }
  return -scale(backX, nx) - scale(backY, ny);
}
