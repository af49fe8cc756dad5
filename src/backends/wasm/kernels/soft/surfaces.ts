// The twin of src/physics/soft/surfaces.ts.
import { ONE, clamp, scale, scaleWithBias } from '../arithmetic';
import { place } from '../box';
import { Chunk } from '../chunk';
import { overMass } from '../forces/kicks';
import { cohesionAt } from '../forces/pairs';
import { fractionOf } from '../hard/look-back';
import { Surface, rebound, surfaceAt, wallAt } from '../hard/response';
import {
  capsuleAt,
  cellOfMap,
  firstIn,
  isFar,
  lengthwise,
  obstacles,
  passes,
  sideways,
} from '../surfaces/map';
import { carryAlong, findMover, fromX, fromY, moverAt } from '../surfaces/movers';
import { countObstacleHit, holdBack, pushObstacle } from '../surfaces/obstacles';
import {
  AT_HAND,
  FIRST,
  PLACES,
  Touch,
  capsuleOf,
  copyTouch,
  outwardX,
  outwardY,
  pointAlong,
  putOn,
  touchAt,
  towards,
} from '../surfaces/touch';
import { axisOf, countWallHit, tallyWall } from '../surfaces/walls';
import { forces, motionOf, params, tick, traitsOf, turningOf, world, xAxis, yAxis } from '../world';
import { brake, findForces, isLoaded, shareDither, soft, tangential, turnDither } from './contact';
import { entriesOf, findSurface, surfaceKey, surfaceSprings } from './springs';

const MOST_SURFACES = 6;
const END_ROUNDING = 4;
const OBSTACLE = -1;

export function lastingGap(radius: i32): i32 {
  return 4 + (radius >> 10);
}

/** Where the places of the disc at hand end. Each thread has its own. */
let end = 0;

/** Keeps the next place, whose normal is set. */
function addPlace(side: i32, overlap: i32, vx: i32, vy: i32, spin: i32): void {
  const at = touchAt(end++);
  at.side = side;
  at.overlap = overlap;
  at.depth = overlap - (side === OBSTACLE && at.atEnd ? END_ROUNDING : 0);
  at.vx = vx;
  at.vy = vy;
  at.spin = spin;
}

function findWall(slot: i32, side: i32): void {
  const isY = side >> 1,
    isHigh = side & 1,
    axis = axisOf(isY),
    wall = wallAt(side);
  const position = isY ? motionOf(slot).y : motionOf(slot).x;
  const overlap = traitsOf(slot).radius - (isHigh ? axis.high - position : position - axis.low);
  if (overlap <= -forces.cohesionRange || wall.open || axis.period) return;
  const normal = isHigh ? -ONE : ONE,
    speed = isHigh ? axis.highVelocity : axis.lowVelocity;
  touchAt(end).nx = isY ? 0 : normal;
  touchAt(end).ny = isY ? normal : 0;
  addPlace(side, overlap, isY ? wall.slide : speed, isY ? speed : wall.slide, 0);
}

function findFixed(slot: i32): void {
  const x = motionOf(slot).x,
    y = motionOf(slot).y,
    radius = traitsOf(slot).radius;
  const cell = cellOfMap(x, y),
    gap = lastingGap(radius) + forces.cohesionRange;
  for (let k = firstIn(cell); k < firstIn(cell + 1); k++) {
    const capsule = capsuleAt(k);
    const along = lengthwise(capsule, x, y),
      across = sideways(capsule, x, y),
      nearest = clamp(along, 0, capsule.length);
    if (isFar(along - nearest, across, capsule.radius + radius + gap) || passes(slot, capsule)) continue;
    const overlap = capsule.radius + radius - pointAlong(along - nearest, across);
    if (overlap <= -gap) continue;
    putOn(touchAt(end), capsule, nearest, outwardX, outwardY);
    addPlace(OBSTACLE, overlap, 0, 0, 0);
  }
}

function findMovers(slot: i32, fromX: i32, fromY: i32): void {
  for (let k = 0; k < world.moverCount; k++) {
    const at = touchAt(end),
      mover = moverAt(k);
    if (!findMover(at, slot, mover, fromX, fromY, forces.cohesionRange)) continue;
    const spin = scale(mover.turn, fractionOf(traitsOf(slot).radius, mover.span));
    addPlace(OBSTACLE, at.overlap - forces.cohesionRange, at.vx, at.vy, spin);
  }
}

function heldBy(slot: i32, surface: Surface, gap: i32): i32 {
  if (surface.cohesion === 0) return 0;
  return scaleWithBias(
    overMass(cohesionAt(surface, gap), traitsOf(slot).mass, forces.forceMass),
    forces.late,
    tick.dither,
  );
}

function firstOf(four: v128): i32 {
  return i32x4.extract_lane(four, 0);
}

function press(chunk: Chunk, slot: i32, at: Touch, rank: i32): void {
  const side = at.side,
    overlap = at.overlap,
    nx = at.nx,
    ny = at.ny,
    radius = traitsOf(slot).radius;
  const key = surfaceKey(nx, ny, rank);
  const found = findSurface(entriesOf(slot), key);
  const touches = overlap > (found < 0 ? 0 : -lastingGap(radius)),
    isNew = touches && found < 0;
  const surface = side === OBSTACLE ? surfaceAt(capsuleOf(at).surface) : wallAt(side);
  if (!touches && surface.cohesion === 0) return;
  const ux = motionOf(slot).vx - at.vx,
    uy = motionOf(slot).vy - at.vy,
    spin = turningOf(slot).spin;
  const closing = towards(at, ux, uy);
  const forShare = firstOf(shareDither()),
    forTurn = firstOf(turnDither());
  let normal = 0,
    sideward = 0,
    braking = 0;
  if (touches) {
    // All four lanes take this one contact.
    const pressing = findForces(
      i32x4.splat(changetype<i32>(surface)),
      i32x4.splat(i32(surfaceSprings(entriesOf(slot), found, key, changetype<usize>(touchAt(FIRST))))),
      i32x4.splat(-i32(isNew)),
      i32x4.splat(max(overlap, -soft.deepest)),
      i32x4.splat(closing),
      i32x4.splat(towards(at, uy, -ux) + spin),
      i32x4.splat(spin - at.spin),
    );
    normal = scaleWithBias(firstOf(pressing), soft.share, forShare);
    sideward = scaleWithBias(firstOf(tangential), soft.share, forShare);
    if (surface.rollingFriction) braking = scaleWithBias(firstOf(brake), soft.share, forShare);
    if (firstOf(isLoaded)) {
      chunk.deepContacts += i64(overlap > radius >> 3);
      chunk.crushed += i64(side === OBSTACLE && overlap > radius >> 2);
    }
  }
  normal -= heldBy(slot, surface, -overlap);
  if (surface.kick > 0 && touches) {
    const isDue = isNew
      ? scale(closing, surface.restitution) < surface.kick
      : overlap + scale(closing, params.dt) <= 0;
    if (isDue) normal = max(normal, closing + surface.kick);
  }
  const x = scaleWithBias(normal, nx, forTurn) - scaleWithBias(sideward, ny, forTurn);
  const y = scaleWithBias(normal, ny, forTurn) + scaleWithBias(sideward, nx, forTurn);
  const kicks = world.kicks + (usize(slot) << 4);
  v128.store(kicks, i32x4.add(v128.load(kicks), i32x4(x, y, -2 * (sideward + braking), 0)));

  const hit = rebound(surface, max(0, closing)),
    mass = i64(traitsOf(slot).mass);
  if (side === OBSTACLE) {
    pushObstacle(at, -mass * x, -mass * y, mass * braking, radius);
    if (isNew) countObstacleHit(chunk, slot, at, hit);
  } else {
    tallyWall(chunk, slot, side, -2 * towards(at, at.vx, at.vy), normal, 2 * surface.slide, side > 1 ? x : y);
    if (isNew) countWallHit(chunk, slot, side, hit);
  }
}

function pressPlaces(chunk: Chunk, slot: i32): void {
  const deepest = touchAt(AT_HAND),
    radius = traitsOf(slot).radius;
  for (let rank = 0; rank < MOST_SURFACES && end > PLACES; rank++) {
    let best = PLACES;
    for (let k = PLACES + 1; k < end; k++) if (touchAt(k).depth > touchAt(best).depth) best = k;
    copyTouch(deepest, touchAt(best));
    press(chunk, slot, deepest, rank);
    let left = PLACES;
    for (let k = PLACES; k < end; k++) {
      const at = touchAt(k);
      const cosine = -towards(deepest, at.nx, at.ny);
      const isOneSurface =
        cosine > ONE / 2 && (scale(radius, ONE - cosine) - (radius >> 5)) >> 1 <= deepest.depth - at.depth;
      if (!isOneSurface) copyTouch(touchAt(left++), at);
    }
    end = left;
  }
}

export function touchSurfaces(chunk: Chunk, slot: i32): void {
  const disc = motionOf(slot);
  const startX = place(xAxis, disc.x - scaleWithBias(disc.vx, params.dt, tick.dither));
  const startY = place(yAxis, disc.y - scaleWithBias(disc.vy, params.dt, tick.dither));
  if (obstacles.entries) holdBack(slot, startX, startY);
  end = PLACES;
  if (world.moverCount) {
    carryAlong(slot, fromX(slot, startX), fromY(slot, startY));
    findMovers(slot, fromX(slot, startX), fromY(slot, startY));
  }
  if (obstacles.entries) findFixed(slot);
  for (let side = 0; side < 4; side++) findWall(slot, side);
  pressPlaces(chunk, slot);
}
