// A soft disc against walls and obstacles; shaders/contacts/soft/surfaces.wgsl is the twin.
// All that a disc touches on one side is one surface, however many segments, obstacles and walls make it up.
import { Direction, ONE, clamp, scale } from '../../core/arithmetic.js';
import { nearest, place } from '../../core/box.js';
import { pushObstacle } from '../../core/tally.js';
import { overMass } from '../forces/kicks.js';
import { cohesionAt } from '../forces/pairs.js';
import { rebound } from '../hard/response.js';
import { fractionOf } from '../hard/trace.js';
import type { Face, StepParameters } from '../parameters.js';
import type { Mover } from '../surfaces/bodies.js';
import { MoverTouch, carryAlong } from '../surfaces/movers.js';
import {
  Touch,
  cellOfMap,
  countObstacleHit,
  holdBack,
  lengthwise,
  passes,
  sideways,
} from '../surfaces/obstacles.js';
import { countWallHit, tallyWall } from '../surfaces/walls.js';
import type { World } from '../world.js';
import { Forces, shareDither, springDither, turnDither } from './contact.js';
import { NO_ENTRY, Spring, surfaceKey } from './springs.js';

/** More can only be had by a disc that is buried in obstacles. */
const MOST_SURFACES = 6;
/** Rounding can make the end at a joint seem this much deeper than the face beside it. */
const END_ROUNDING = 4;
const OBSTACLE = -1;

/** A contact with a fixed obstacle outlasts a gap of this size, as the rounded corners of a polyline open. */
const lastingGap = (radius: number): number => 4 + (radius >> 10);

/** A surface may pull at a disc from so far. */
const rangeOf = ({ ranged }: StepParameters): number => ranged?.cohesionRange ?? 0;

/** Where a disc touches a wall or an obstacle. */
class Place extends Touch {
  /** A wall's, or OBSTACLE. */
  side = OBSTACLE;
  overlap = 0;
  /** The deepest place of a surface stands for all of it. */
  depth = 0;
  /** The velocity of the surface, and its turning as a speed of the disc's rim. */
  vx = 0;
  vy = 0;
  spin = 0;
}

/**
 * Whether a place belongs to the surface of one that is deeper `by` so much. It does if the normals, with this cosine,
 * are within 14 degrees, or if the surface between the two curves less than a bowl of twice the disc's radius.
 */
export const isOneSurface = (cosine: number, by: number, radius: number): boolean =>
  cosine > ONE / 2 && (scale(radius, ONE - cosine) - (radius >> 5)) >> 1 <= by;

const spring = new Spring();
const [forces, NO_FORCES] = [new Forces(), new Forces()];
const outward = new Direction();
const moverTouch = new MoverTouch();

/** The first `count` are those of the disc at hand. */
const places: Place[] = [];
let count = 0;

function addPlace(side: number, overlap: number, vx: number, vy: number, spin: number): Place {
  const at = (places[count++] ??= new Place());
  at.side = side;
  at.overlap = at.depth = overlap;
  at.vx = vx;
  at.vy = vy;
  at.spin = spin;
  return at;
}

function findWall({ discs, params, tick }: World, i: number, side: number): void {
  const [wall, isHigh, isY] = [params.walls[side], side & 1, side > 1];
  const [span, position] = isY ? [tick.y, discs.y[i]] : [tick.x, discs.x[i]];
  const overlap = discs.radius[i] - (isHigh ? span.high - position : position - span.low);
  if (overlap <= -rangeOf(params) || wall.open || (isY ? params.box.y : params.box.x).periodic) return;
  const [normal, speed] = [isHigh ? -ONE : ONE, isHigh ? span.highVelocity : span.lowVelocity];
  const at = addPlace(side, overlap, isY ? wall.slide : speed, isY ? speed : wall.slide, 0);
  at.nx = isY ? 0 : normal;
  at.ny = isY ? normal : 0;
}

function findFixed(world: World, i: number): void {
  const [{ x, y, radius }, { params }] = [world.discs, world];
  const { entries, starts } = params.obstacles!;
  const cell = cellOfMap(params.obstacles!, x[i], y[i]);
  for (let entry = starts[cell]; entry < starts[cell + 1]; entry++) {
    const capsule = entries[entry];
    const along = lengthwise(capsule, x[i], y[i]);
    const end = clamp(along, 0, capsule.length);
    outward.along(along - end, sideways(capsule, x[i], y[i]));
    const overlap = capsule.radius + radius[i] - outward.length;
    if (overlap <= -lastingGap(radius[i]) - rangeOf(params) || passes(world, i, capsule)) continue;
    const at = addPlace(OBSTACLE, overlap, 0, 0, 0).on(entries, entry, end, outward);
    if (at.atEnd) at.depth -= END_ROUNDING;
  }
}

function findMovers(world: World, i: number, movers: Mover[], fromX: number, fromY: number): void {
  const range = rangeOf(world.params);
  for (let entry = 0; entry < movers.length; entry++) {
    if (!moverTouch.find(world, i, movers, entry, fromX, fromY, range)) continue;
    const spin = scale(movers[entry].turn, fractionOf(world.discs.radius[i], movers[entry].span));
    const at = addPlace(OBSTACLE, moverTouch.overlap - range, moverTouch.vx, moverTouch.vy, spin);
    at.copy(moverTouch);
    if (at.atEnd) at.depth -= END_ROUNDING;
  }
}

/** The speed towards a surface that its cohesion gives slot i in this step. */
function heldBy({ discs, params: { ranged }, tick }: World, i: number, surface: Face, gap: number): number {
  if (surface.cohesion === 0) return 0;
  return scale(
    overMass(cohesionAt(surface, gap), discs.mass[i], ranged!.forceMass),
    ranged!.late,
    tick.dither,
  );
}

/** Kicks slot i. */
function press(world: World, i: number, at: Place, rank: number): void {
  const { discs, params, tick, tally } = world;
  const [soft, kicks, { table, placeOf }] = [params.soft!, world.kicks!, world.springs!];
  const { side, overlap, nx, ny } = at;
  const key = surfaceKey(nx, ny, rank);
  const found = table.findSurface(placeOf(i), key);
  const touches = overlap > (found === NO_ENTRY ? 0 : -lastingGap(discs.radius[i]));
  const surface = side === OBSTACLE ? params.surfaces[at.capsule.surface] : params.walls[side];
  if (!touches && surface.cohesion === 0) return;
  const [ux, uy, spin] = [discs.vx[i] - at.vx, discs.vy[i] - at.vy, discs.spin![i]];
  const closing = 0 - scale(ux, nx) - scale(uy, ny);
  const meeting = { overlap, closing, slip: scale(ux, ny) - scale(uy, nx) + spin, roll: spin - at.spin };
  if (touches) {
    spring.take(table, placeOf(i), found, key, true);
    forces.of(soft, surface, meeting, spring, springDither(tick.stepNumber));
    spring.keep(table);
  }
  const [acting, isNew] = [touches ? forces : NO_FORCES, touches && spring.isNew];

  // The share is taken first. Its rounding then lies along the springs, which make up for it.
  const [forShare, forTurn] = [shareDither(tick.stepNumber), turnDither(tick.stepNumber)];
  let normal = scale(acting.normal, soft.share, forShare) - heldBy(world, i, surface, -overlap);
  if (surface.kick > 0 && touches) {
    // A slow disc is thrown back at once. A fast one bounces by itself, and gets what it lacks as it leaves.
    const isDue = isNew
      ? scale(closing, surface.restitution) < surface.kick
      : overlap + scale(closing, params.dt) <= 0;
    if (isDue) normal = Math.max(normal, closing + surface.kick);
  }
  const tangential = scale(acting.tangential, soft.share, forShare);
  const x = scale(normal, nx, forTurn) - scale(tangential, ny, forTurn);
  const y = scale(normal, ny, forTurn) + scale(tangential, nx, forTurn);
  kicks.x[i] += x;
  kicks.y[i] += y;
  const brake = scale(acting.brake, soft.share, forShare);
  kicks.spin[i] -= 2 * (tangential + brake);

  if (acting.isLoaded && overlap > discs.radius[i] >> 3) tally.deepContacts.add(1);
  const hit = rebound(surface, Math.max(0, closing));
  if (side === OBSTACLE) {
    const [mass, { obstacle, pivotX, pivotY }] = [discs.mass[i], at.capsule];
    const turning = pushObstacle(
      tally,
      obstacle,
      -mass * x,
      -mass * y,
      (at.x - pivotX) | 0,
      (at.y - pivotY) | 0,
    );
    turning.addSigned(mass * brake, discs.radius[i]);
    if (acting.isLoaded && overlap > discs.radius[i] >> 2) tally.crushed.add(1);
    if (isNew) countObstacleHit(world, i, at, hit);
  } else {
    // Its heat is the work that it does.
    const [inward, shear] = [scale(at.vx, nx) + scale(at.vy, ny), side > 1 ? x : y];
    tallyWall(world, i, side, 2 * inward, normal, 2 * params.walls[side].slide, shear);
    if (isNew) countWallHit(world, i, side, hit);
  }
}

/** Presses the deepest place, drops the others of its surface, and so on. Of equally deep ones it takes the first. */
function pressPlaces(world: World, i: number): void {
  for (let rank = 0; rank < MOST_SURFACES && count > 0; rank++) {
    let deepest = places[0];
    for (let k = 1; k < count; k++) if (places[k].depth > deepest.depth) deepest = places[k];
    press(world, i, deepest, rank);
    let left = 0;
    for (let k = 0; k < count; k++) {
      const at = places[k];
      const cosine = scale(at.nx, deepest.nx) + scale(at.ny, deepest.ny);
      if (isOneSurface(cosine, deepest.depth - at.depth, world.discs.radius[i])) continue;
      places[k] = places[left];
      places[left++] = at;
    }
    count = left;
  }
}

/** Adds to the kicks of slot i. First, a disc that was too fast for its spring and has crossed an obstacle is put back. */
export function touchSurfaces(world: World, i: number, movers: Mover[]): void {
  const { discs, params, tick } = world;
  const { box, dt, obstacles } = params;
  const startX = place(box.x, tick.x, discs.x[i] - scale(discs.vx[i], dt, tick.dither));
  const startY = place(box.y, tick.y, discs.y[i] - scale(discs.vy[i], dt, tick.dither));
  if (obstacles) holdBack(world, i, obstacles, startX, startY);
  count = 0;
  if (movers.length > 0) {
    const fromX = (): number => discs.x[i] - nearest(box.x, discs.x[i] - startX);
    const fromY = (): number => discs.y[i] - nearest(box.y, discs.y[i] - startY);
    movers.some((mover) => carryAlong(world, i, mover, fromX(), fromY()));
    findMovers(world, i, movers, fromX(), fromY());
  }
  if (obstacles) findFixed(world, i);
  for (let side = 0; side < 4; side++) findWall(world, i, side);
  pressPlaces(world, i);
}
