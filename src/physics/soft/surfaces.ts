// A soft disc against walls and obstacles; shaders/contacts/soft/surfaces.wgsl is the twin.
import { Direction, ONE, clamp, scale } from '../../core/arithmetic.js';
import { nearest, place } from '../../core/box.js';
import { pushObstacle } from '../../core/tally.js';
import { rebound } from '../hard/response.js';
import { fractionOf } from '../hard/trace.js';
import type { Surface } from '../parameters.js';
import type { Mover } from '../surfaces/bodies.js';
import { MoverTouch, carryAlong, findSupport } from '../surfaces/movers.js';
import { Touch, cellOfMap, countObstacleHit, holdBack, lengthwise, sideways } from '../surfaces/obstacles.js';
import { countWallHit, tallyWall } from '../surfaces/walls.js';
import type { World } from '../world.js';
import { Forces, kick } from './contact.js';
import { Spring } from './springs.js';

/** A spring's key is a wall's side, or 4 plus an obstacle's index. Each further touch of that obstacle adds this. */
const NEXT_TOUCH = 2 ** 20;

/** A surface where a disc touches it: the normal out of it, its velocity, and its turning as a speed of the disc's rim. */
type Place = Record<'overlap' | 'nx' | 'ny' | 'vx' | 'vy' | 'spin', number>;

const spring = new Spring();
const forces = new Forces();
const outward = new Direction();
const [touch, support, moverTouch] = [new Touch(), new Touch(), new MoverTouch()];

/** Kicks slot i. Returns the change of its velocity, and the impulse of a collision if the contact is new. */
function press(
  world: World,
  i: number,
  surface: Surface,
  key: number,
  at: Place,
): { x: number; y: number; hit?: number } {
  const { discs, params, tick, tally } = world;
  const [soft, { table, placeOf }] = [params.soft!, world.springs!];
  const { overlap, nx, ny } = at;
  const [ux, uy, spin] = [discs.vx[i] - at.vx, discs.vy[i] - at.vy, discs.spin![i]];
  const closing = 0 - scale(ux, nx) - scale(uy, ny);
  const meeting = { overlap, closing, slip: scale(ux, ny) - scale(uy, nx) + spin, roll: spin - at.spin };
  spring.recall(table, placeOf(i), key, true);
  const { normal, tangential, brake } = forces.of(soft, surface, meeting, spring, tick.dither);
  spring.keep(table);
  const x = scale(normal, nx) - scale(tangential, ny);
  const y = scale(normal, ny) + scale(tangential, nx);
  kick(world, i, x, y, tangential + brake, soft.share);
  if (overlap > discs.radius[i] >> 3) tally.deepContacts.add(1);
  const hit = spring.isNew ? rebound(surface, Math.max(0, closing)) : undefined;
  return { x: scale(x, soft.share), y: scale(y, soft.share), hit };
}

function pressWall(world: World, i: number, side: number): void {
  const { discs, params, tick } = world;
  const [wall, isHigh, isY] = [params.walls[side], side & 1, side > 1];
  const [span, position] = isY ? [tick.y, discs.y[i]] : [tick.x, discs.x[i]];
  const overlap = discs.radius[i] - (isHigh ? span.high - position : position - span.low);
  if (overlap <= 0 || wall.open || (isY ? params.box.y : params.box.x).periodic) return;
  const [normal, speed] = [isHigh ? -ONE : ONE, isHigh ? span.highVelocity : span.lowVelocity];
  const at = isY
    ? { overlap, nx: 0, ny: normal, vx: wall.slide, vy: speed, spin: 0 }
    : { overlap, nx: normal, ny: 0, vx: speed, vy: wall.slide, spin: 0 };
  const { x, y, hit } = press(world, i, wall, side, at);
  const [impulse, shear] = isY ? [y, x] : [x, y];
  // Its heat is the work that it does.
  tallyWall(world, i, side, 2 * scale(speed, normal), scale(impulse, normal), 2 * wall.slide, shear);
  if (hit !== undefined) countWallHit(world, i, side, hit);
}

/** `before` is the key of the disc's last touch. Returns this one's. */
function pressObstacle(world: World, i: number, touch: Touch, at: Place, before: number): number {
  const { obstacle, surface } = touch.capsule;
  const key = before % NEXT_TOUCH === 4 + obstacle ? before + NEXT_TOUCH : 4 + obstacle;
  const { x, y, hit } = press(world, i, world.params.surfaces[surface], key, at);
  const mass = world.discs.mass[i];
  pushObstacle(world.tally, obstacle, -mass * x, -mass * y);
  if (at.overlap > world.discs.radius[i] >> 2) world.tally.crushed.add(1);
  if (hit !== undefined) countObstacleHit(world, i, touch, hit);
  return key;
}

/** Leaves the place in `touch`, if there is an overlap. */
function overlapWith({ discs: { x, y, radius }, params }: World, i: number, entry: number): number {
  const { entries } = params.obstacles!;
  const capsule = entries[entry];
  const along = lengthwise(capsule, x[i], y[i]);
  const end = clamp(along, 0, capsule.length);
  const overlap =
    capsule.radius + radius[i] - outward.along(along - end, sideways(capsule, x[i], y[i])).length;
  if (overlap > 0) touch.on(entries, entry, end, outward);
  return overlap;
}

/** The deepest touch hides the ends at joints beside it. */
function pressFixed(world: World, i: number): void {
  const { discs, params } = world;
  const cell = cellOfMap(params.obstacles!, discs.x[i], discs.y[i]);
  const [first, end] = [params.obstacles!.starts[cell], params.obstacles!.starts[cell + 1]];
  let deepest = 0;
  for (let entry = first; entry < end; entry++) {
    const overlap = overlapWith(world, i, entry);
    if (overlap > deepest) support.copy(touch);
    deepest = Math.max(deepest, overlap);
  }
  for (let entry = first, key = 0; entry < end && deepest > 0; entry++) {
    const overlap = overlapWith(world, i, entry);
    if (overlap <= 0 || support.hides(touch, discs.radius[i])) continue;
    key = pressObstacle(world, i, touch, { overlap, nx: touch.nx, ny: touch.ny, vx: 0, vy: 0, spin: 0 }, key);
  }
}

function pressMovers(world: World, i: number, movers: Mover[], fromX: number, fromY: number): void {
  const [deepest, radius] = [findSupport(world, i, movers, fromX, fromY), world.discs.radius[i]];
  for (let entry = 0, key = 0; entry < movers.length && deepest.entry >= 0; entry++) {
    if (!moverTouch.find(world, i, movers, entry, fromX, fromY) || deepest.hides(moverTouch, radius))
      continue;
    const { overlap, nx, ny, vx, vy } = moverTouch;
    const spin = scale(movers[entry].turn, fractionOf(radius, movers[entry].span));
    key = pressObstacle(world, i, moverTouch, { overlap, nx, ny, vx, vy, spin }, key);
  }
}

/** Adds to the kicks of slot i. First, a disc that was too fast for its spring and has crossed an obstacle is put back. */
export function touchSurfaces(world: World, i: number, movers: Mover[]): void {
  const { discs, params, tick } = world;
  const { box, dt, obstacles } = params;
  const startX = place(box.x, tick.x, discs.x[i] - scale(discs.vx[i], dt, tick.dither));
  const startY = place(box.y, tick.y, discs.y[i] - scale(discs.vy[i], dt, tick.dither));
  if (obstacles) holdBack(world, i, obstacles, startX, startY);
  if (movers.length > 0) {
    const fromX = (): number => discs.x[i] - nearest(box.x, discs.x[i] - startX);
    const fromY = (): number => discs.y[i] - nearest(box.y, discs.y[i] - startY);
    movers.some((mover) => carryAlong(world, i, mover, fromX(), fromY()));
    pressMovers(world, i, movers, fromX(), fromY());
  }
  if (obstacles) pressFixed(world, i);
  for (let side = 0; side < 4; side++) pressWall(world, i, side);
}
