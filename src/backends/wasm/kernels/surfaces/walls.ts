// The twin of src/physics/surfaces/walls.ts.
import {
  ONE,
  geometricMean,
  limitSpeed,
  massRoot,
  minusLog2,
  muldiv,
  scale,
  shorter,
  unitX,
} from '../arithmetic';
import { Chunk, add, addSigned } from '../chunk';
import { Surface, old, push, rebound, respondToFixed, wallAt } from '../hard/response';
import { ROUNDING, restingSpeedOn } from '../hard/sag';
import { carried, closingAtTouch, fractionOf, isBrisk } from '../hard/look-back';
import { WALL, hits, noteHit } from '../hits';
import { lateX, lateY, pullAgainst } from '../pull';
import { draw, redraw } from '../random';
import { Axis, forces, motionOf, params, traitsOf, xAxis, yAxis } from '../world';

const TWO_LN_2 = 363409;
const FIRST_WALL = 1 << 24;

function rayleigh(thermalSpeed: i32, bits: u32): i32 {
  return scale(8 * thermalSpeed, geometricMean(minusLog2(bits | 1), TWO_LN_2));
}

function gaussian(thermalSpeed: i32, bits: u32): i32 {
  const speed = rayleigh(thermalSpeed, bits);
  for (let tries = 0; tries < 16; tries++) {
    bits = redraw(bits);
    const x = 2 * i32(bits & 0xffff) - 0xffff;
    const y = 2 * i32(bits >> 16) - 0xffff;
    if (shorter(x, y, 0xffff)) return scale(speed, unitX(x, y));
  }
  return 0;
}

// A function has one result, so the others are left here. Each thread has its own.
export let emittedAlong = 0;
let side = 0;
let overlap = 0;
let closing = 0;
let pullBack = 0;

/** Returns the speed with which a disc leaves a heated face, and sets `emittedAlong`. */
export function emit(slot: i32, face: Surface, number: i32): i32 {
  const thermalSpeed = muldiv(face.thermalSpeed, forces.lightestRoot, massRoot(traitsOf(slot).mass));
  const bits = draw(traitsOf(slot).priority, FIRST_WALL + number);
  emittedAlong = gaussian(thermalSpeed, redraw(bits));
  return rayleigh(thermalSpeed, bits);
}

export function axisOf(isY: i32): Axis {
  return isY ? yAxis : xAxis;
}

export function meetsWall(axis: Axis, position: i32, radius: i32): bool {
  return !axis.period && (position < axis.low + radius || position > axis.high - radius);
}

/** The address of a disc's x or y. Its velocity lies 8 bytes on. */
function componentOf(slot: i32, isY: i32): usize {
  return changetype<usize>(motionOf(slot)) + 4 * isY;
}

/** Notes where a disc stands to the nearer wall of an axis, and returns the lag of their contact. */
export function lagAtWall(slot: i32, isY: i32): i32 {
  const axis = axisOf(isY);
  const position = load<i32>(componentOf(slot, isY));
  const isLow = position < (axis.low + axis.high) >> 1;
  side = 2 * isY + i32(!isLow);
  overlap = traitsOf(slot).radius - (isLow ? position - axis.low : axis.high - position);
  if (axis.period || wallAt(side).open) overlap = 0;
  if (overlap <= 0) return 0;

  const velocity = load<i32>(componentOf(slot, isY), 8);
  closing = isLow ? axis.lowVelocity - velocity : velocity - axis.highVelocity;
  const normal = isLow ? ONE : -ONE;
  pullBack = pullAgainst(motionOf(slot), overlap, isY ? 0 : normal, isY ? normal : 0);
  if (!isBrisk(closing, restingSpeedOn(slot, wallAt(side).rests), pullBack)) return 0;
  const deepest = scale(closing, params.lookBack);
  return overlap <= deepest + ROUNDING ? fractionOf(overlap, deepest) : 0;
}

/** The twin of `yielding` in src/physics/surfaces/pistons.ts. */
function yielding(wall: Surface, discMass: i32, impulse: i32): i32 {
  const own = discMass >> wall.massShift;
  return wall.mass === 0 ? impulse : impulse - muldiv(impulse, own, wall.mass + own);
}

export function meetWall(chunk: Chunk, slot: i32, isY: i32): void {
  const lag = lagAtWall(slot, isY);
  if (overlap <= 0) return;
  const own = componentOf(slot, isY),
    across = componentOf(slot, 1 - isY),
    sliding = load<i32>(across, 8),
    wall = wallAt(side),
    inward = side & 1 ? -1 : 1;
  const late = -inward * (isY ? lateY : lateX);
  const arriving = lag > 0 ? closingAtTouch(closing, lag, late, pullBack) : closing;
  let pushed = 0;
  let impulse = rebound(wall, arriving);
  if (lag === 0) {
    impulse = respondToFixed(slot, wall, overlap, closing, closing, late, pullBack);
    pushed = push;
    chunk.deepContacts += i64(old > traitsOf(slot).radius >> 3);
  }
  if (wall.heated && closing > 0) {
    const leaving = emit(slot, wall, side);
    store<i32>(across, limitSpeed(emittedAlong + wall.slide), 8);
    impulse = arriving + leaving;
    pushed = overlap + (scale(leaving, params.dt) >> 1);
  }
  store<i32>(own, load<i32>(own) + inward * (lag > 0 ? carried(impulse, lag) : pushed));
  impulse = yielding(wall, traitsOf(slot).mass, impulse);
  store<i32>(own, limitSpeed(load<i32>(own, 8) + inward * impulse), 8);

  if (impulse === 0) return;
  const wallSpeed = side & 1 ? -axisOf(isY).highVelocity : axisOf(isY).lowVelocity;
  const along = load<i32>(across, 8);
  tallyWall(
    chunk,
    slot,
    side,
    2 * (i64(wallSpeed) - arriving) + impulse,
    impulse,
    sliding + along,
    along - sliding,
  );
  if (impulse > 0) countWallHit(chunk, slot, side, impulse);
}

export function tallyWall(
  chunk: Chunk,
  slot: i32,
  side: i32,
  inward: i64,
  impulse: i32,
  along: i32,
  shear: i32,
): void {
  const mass = i64(traitsOf(slot).mass);
  const sums = changetype<Chunk>(changetype<usize>(chunk) + 16 * side);
  sums.leftImpulse = add(sums.leftImpulse, mass * impulse);
  sums.leftHeat = addSigned(sums.leftHeat, mass * impulse, inward);
  if (shear === 0) return;
  sums.leftShear = add(sums.leftShear, -mass * shear);
  sums.leftHeat = addSigned(sums.leftHeat, mass * shear, along);
}

export function countWallHit(chunk: Chunk, slot: i32, side: i32, impulse: i32): void {
  chunk.wallCollisions++;
  if (!hits.capacity) return;
  const disc = motionOf(slot);
  const face = side & 1 ? axisOf(side >> 1).high : axisOf(side >> 1).low;
  noteHit(
    WALL,
    slot,
    side,
    side < 2 ? face : disc.x,
    side < 2 ? disc.y : face,
    traitsOf(slot).mass,
    abs(impulse),
  );
}
