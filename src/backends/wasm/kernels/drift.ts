// The twin of src/physics/drift.ts.
import {
  FASTEST,
  limitSpeed,
  longer,
  magnitude,
  roughSquares,
  roughlyWithin,
  scaleWithBias,
} from './arithmetic';
import { nearest, place } from './box';
import { Chunk, addMotion } from './chunk';
import { beginForces } from './forces/each-disc';
import { ROUNDING, beginResting } from './hard/sag';
import { column, scale as scaleWhole, scaleWithBias as scaleFour } from './lanes';
import { highHalves, lowHalves, setWord, wordAt, zipHigh, zipLow } from './memory';
import { applyForces, findLatePull, lateX, lateY } from './pull';
import { isNearObstacle, obstacles } from './surfaces/map';
import { meetObstacles } from './surfaces/obstacles';
import { sweep } from './surfaces/sweep';
import { meetWall, meetsWall } from './surfaces/walls';
import { EIGHTH_TURN, turnBy } from './turning';
import {
  Axis,
  Motion,
  isPinned,
  motionOf,
  params,
  tick,
  traitsOf,
  turningOf,
  world,
  xAxis,
  yAxis,
} from './world';

export function startXOf(slot: i32): i32 {
  return wordAt(world.origins, 2 * traitsOf(slot).index);
}

export function startYOf(slot: i32): i32 {
  return wordAt(world.origins, 2 * traitsOf(slot).index + 1);
}

/** Among soft contacts, gravity acts with them instead. */
function pull(axis: Axis): i32 {
  return params.isInstant ? axis.gravity : 0;
}

/** The part of it that comes after the move. */
function late(axis: Axis): i32 {
  return pull(axis) >> 1;
}

function meetSurfaces(chunk: Chunk, slot: i32, fromX: i32, fromY: i32): void {
  const disc = motionOf(slot);
  if (obstacles.entries) sweep(chunk, slot);
  for (let isY = 0; isY < 2; isY++) meetWall(chunk, slot, isY);
  disc.x = place(xAxis, disc.x);
  disc.y = place(yAxis, disc.y);
  if (obstacles.entries)
    meetObstacles(chunk, slot, nearest(xAxis, disc.x - fromX), nearest(yAxis, disc.y - fromY));
}

function fly(chunk: Chunk, slot: i32): void {
  if (isPinned(slot)) return;
  const disc = motionOf(slot);
  const radius = traitsOf(slot).radius;
  const vx = limitSpeed(disc.vx + pull(xAxis) - late(xAxis));
  const vy = limitSpeed(disc.vy + pull(yAxis) - late(yAxis));
  const moveX = scaleWithBias(vx, params.dt, tick.dither);
  const moveY = scaleWithBias(vy, params.dt, tick.dither);
  const x = place(xAxis, disc.x + moveX);
  const y = place(yAxis, disc.y + moveY);
  if (max(abs(vx), abs(vy)) === FASTEST) chunk.clampedMoves++;
  if (longer(moveX, moveY, radius + ROUNDING)) {
    chunk.fastMoves++;
    chunk.fastest = max(chunk.fastest, magnitude(vx, vy));
  }
  const toX = disc.x + moveX,
    toY = disc.y + moveY;
  disc.x = x;
  disc.y = y;
  disc.vx = vx;
  disc.vy = vy;
  if (!params.isInstant) return;
  findLatePull(x, y);
  if (
    meetsWall(xAxis, toX, radius) ||
    meetsWall(yAxis, toY, radius) ||
    (obstacles.entries && isNearObstacle(x, y, radius + abs(moveX) + abs(moveY)))
  ) {
    disc.x = toX;
    disc.y = toY;
    meetSurfaces(chunk, slot, toX - moveX, toY - moveY);
  }
  disc.vx = limitSpeed(disc.vx + lateX);
  disc.vy = limitSpeed(disc.vy + lateY);
}

/** How far inside the span a centre must be for no wall or edge to matter. */
function clearance(axis: Axis): i32 {
  return axis.period ? 0 : world.largestRadius;
}

/** The lanes, as bits, whose places lie in a cell of the map that may list an obstacle. */
function amongObstacles(x: v128, y: v128): i32 {
  const outsideX = v128.or(
    i32x4.sub(x, i32x4.splat(obstacles.left)),
    i32x4.sub(i32x4.splat(obstacles.right), x),
  );
  const outsideY = v128.or(
    i32x4.sub(y, i32x4.splat(obstacles.bottom)),
    i32x4.sub(i32x4.splat(obstacles.top), y),
  );
  return i32x4.bitmask(v128.or(outsideX, outsideY)) ^ 15;
}

/** Moves four discs at a time, and lists those for which anything but a plain move may happen. */
function flyPlainly(chunk: Chunk, first: i32, end: i32): i32 {
  const dt = i32x4.splat(params.dt);
  const dither = i64x2.splat(tick.dither);
  const gravityX = i32x4.splat(pull(xAxis));
  const gravityY = i32x4.splat(pull(yAxis));
  const lateX = i32x4.splat(late(xAxis));
  const lateY = i32x4.splat(late(yAxis));
  const left = i32x4.splat(xAxis.low + clearance(xAxis));
  const right = i32x4.splat(xAxis.high - clearance(xAxis) - 1);
  const bottom = i32x4.splat(yAxis.low + clearance(yAxis));
  const top = i32x4.splat(yAxis.high - clearance(yAxis) - 1);
  // The highest speed makes a move of 64 dt, and the late half of gravity adds at most a sixteenth of it.
  const slow = roughlyWithin(min(world.smallestRadius + ROUNDING, 56 * params.dt));
  const long = f32x4.mul(roughlyWithin(world.largestRadius + ROUNDING), f32x4.splat(1.001));
  const record = roughlyWithin(min(chunk.fastest, FASTEST >> 1) - 2);
  const hasObstacles = obstacles.entries !== 0 && params.isInstant !== 0;
  const motions = world.motions;
  const listed = world.listed;
  let next = first;
  for (let slot = first; slot < end; slot += 4) {
    const at = motions + (usize(slot) << 4);
    const a = v128.load(at),
      b = v128.load(at, 16),
      c = v128.load(at, 32),
      d = v128.load(at, 48);
    const vx = i32x4.add(lowHalves(zipHigh(a, b), zipHigh(c, d)), gravityX);
    const vy = i32x4.add(highHalves(zipHigh(a, b), zipHigh(c, d)), gravityY);
    const moveX = scaleFour(i32x4.sub(vx, lateX), dt, dither);
    const moveY = scaleFour(i32x4.sub(vy, lateY), dt, dither);
    const x = i32x4.add(lowHalves(zipLow(a, b), zipLow(c, d)), moveX);
    const y = i32x4.add(highHalves(zipLow(a, b), zipLow(c, d)), moveY);
    // Only the signs count.
    const outsideX = v128.or(i32x4.sub(x, left), i32x4.sub(right, x));
    const outsideY = v128.or(i32x4.sub(y, bottom), i32x4.sub(top, y));
    const moves = roughSquares(moveX, moveY);
    let unusual = i32x4.bitmask(v128.or(outsideX, outsideY));
    if (hasObstacles) unusual |= amongObstacles(x, y);
    const fast = i32x4.bitmask(f32x4.sub(slow, moves));
    if (fast) {
      // Most stochastic moves are long. Those that surely are, and set no record, need only be counted.
      const isKnown = f32x4.lt(roughSquares(i32x4.sub(vx, lateX), i32x4.sub(vy, lateY)), record);
      const counted = slot + 4 > end ? 0 : i32x4.bitmask(v128.and(f32x4.gt(moves, long), isKnown)) & ~unusual;
      chunk.fastMoves += popcnt(counted);
      unusual |= fast & ~counted;
    }
    if (!(unusual & 1)) v128.store(at, lowHalves(zipLow(x, y), zipLow(vx, vy)));
    if (!(unusual & 2)) v128.store(at, highHalves(zipLow(x, y), zipLow(vx, vy)), 16);
    if (!(unusual & 4)) v128.store(at, lowHalves(zipHigh(x, y), zipHigh(vx, vy)), 32);
    if (!(unusual & 8)) v128.store(at, highHalves(zipHigh(x, y), zipHigh(vx, vy)), 48);
    for (let lanes = unusual; lanes; lanes &= lanes - 1) {
      if (slot + ctz(lanes) < end) setWord(listed, next++, slot + ctz(lanes));
    }
  }
  return next;
}

/** The twin of `followSector` in src/core/laps.ts. */
function followSector(axis: Axis, sectors: usize, index: i32, position: i32): void {
  const sector = wordAt(sectors, index);
  setWord(sectors, index, sector + ((position / ((axis.size + 15) >> 4) - sector + 8) & 15) - 8);
}

function applyDrag(disc: Motion): void {
  disc.vx -= scaleWithBias(disc.vx, tick.drag, tick.dither);
  disc.vy -= scaleWithBias(disc.vy, tick.drag, tick.dither);
}

function turn(slot: i32): void {
  turnBy(slot, scaleWithBias(turningOf(slot).spin, params.dt, tick.dither));
}

/** Four at a time, for as long as none completes a turn. */
function turnAll(first: i32, end: i32): void {
  const traits = world.motions + world.pitch,
    turnings = traits + world.pitch;
  const dt = i32x4.splat(params.dt),
    dither = i64x2.splat(tick.dither);
  for (let slot = first; slot < end; slot += 4) {
    const slots = i32x4.add(i32x4.splat(slot), i32x4(0, 1, 2, 3));
    const arcs = i32x4.add(column(turnings, slots, 1), scaleFour(column(turnings, slots, 0), dt, dither));
    const wholes = scaleWhole(i32x4.shl(column(traits, slots, 0), 3), i32x4.splat(EIGHTH_TURN));
    if (slot + 4 > end || v128.any_true(i32x4.ge_u(arcs, wholes))) {
      for (let one = slot; one < min(slot + 4, end); one++) turn(one);
      continue;
    }
    const at = turnings + (usize(slot) << 4);
    v128.store32_lane(at, arcs, 0, 4);
    v128.store32_lane(at, arcs, 1, 20);
    v128.store32_lane(at, arcs, 2, 36);
    v128.store32_lane(at, arcs, 3, 52);
  }
}

export function driftChunk(chunk: Chunk): void {
  const first = chunk.evenFirst;
  const end = chunk.evenEnd;
  if (tick.sampled) {
    for (let slot = first; slot < end; slot++)
      addMotion(chunk, traitsOf(slot).mass, motionOf(slot).vx, motionOf(slot).vy);
  }
  for (let slot = first; slot < end && tick.countsLaps; slot++) {
    followSector(xAxis, world.sectorX, traitsOf(slot).index, motionOf(slot).x);
    followSector(yAxis, world.sectorY, traitsOf(slot).index, motionOf(slot).y);
  }
  for (let slot = first; slot < end && params.forceCount; slot++)
    if (!isPinned(slot)) applyForces(motionOf(slot));
  for (let slot = first; slot < end && tick.drag; slot++) applyDrag(motionOf(slot));
  if (world.hasSpin) turnAll(first, end);
  beginForces(first, end);
  for (let slot = first; slot < end && world.resting; slot++)
    beginResting(slot, pull(xAxis) - late(xAxis), pull(yAxis) - late(yAxis));
  for (let slot = first; slot < end && params.notesOrigins; slot++) {
    setWord(world.origins, 2 * traitsOf(slot).index, place(xAxis, motionOf(slot).x));
    setWord(world.origins, 2 * traitsOf(slot).index + 1, place(yAxis, motionOf(slot).y));
  }
  if (params.isInstant && (world.hasPinned || params.forceCount)) {
    for (let slot = first; slot < end; slot++) fly(chunk, slot);
  } else {
    for (let k = first, last = flyPlainly(chunk, first, end); k < last; k++)
      fly(chunk, wordAt(world.listed, k));
  }
}
