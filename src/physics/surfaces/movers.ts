// A disc against the obstacles that move or hold it inside; shaders/surfaces/movers.wgsl is the twin.
// This comes after the contacts, and follows the disc's whole move as each mover sees it, so that none slips through.
import { Direction, ONE, clamp, magnitude, scale } from '../../core/arithmetic.js';
import { nearest, place } from '../../core/box.js';
import { Response, rebound } from '../hard/response.js';
import { restingSpeed, sagOf } from '../hard/sag.js';
import { ROUNDING, carried, closingAtTouch, fractionOf, halfChord, isBrisk } from '../hard/trace.js';
import { pullAgainst } from '../pull.js';
import type { World } from '../world.js';
import type { Mover } from './bodies.js';
import { Touch, bounceOff, lengthwise, passes, sideways, towards } from './obstacles.js';

const heading = new Direction();
const outward = new Direction();
const response = new Response();

const signedFraction = (part: number, whole: number): number =>
  part < 0 ? 0 - fractionOf(0 - part, whole) : fractionOf(part, whole);

export class MoverTouch extends Touch {
  overlap = 0;
  /** The velocity of the surface there. */
  vx = 0;
  vy = 0;

  /** Whether slot i, which began the step at (fromX, fromY), has run into this mover or overlaps it, were it `larger`. */
  find(
    world: World,
    i: number,
    movers: Mover[],
    entry: number,
    fromX: number,
    fromY: number,
    larger = 0,
  ): boolean {
    const { discs } = world;
    const mover = movers[entry];
    const [x, y, radius] = [discs.x[i], discs.y[i], discs.radius[i] + larger];
    if (!meetsZone(mover, x, y, fromX, fromY, radius) || passes(world, i, mover)) return false;
    const [along, across] = [lengthwise(mover, x, y), sideways(mover, x, y)];
    const [wasAlong, wasAcross] = [
      lengthwise(mover.before, fromX, fromY),
      sideways(mover.before, fromX, fromY),
    ];
    const reach = mover.radius + radius;

    if (mover.hollow && magnitude(wasAlong, wasAcross) < mover.radius) {
      const room = Math.max(0, mover.radius - radius);
      if (outward.along(along, across).length <= room) return false;
      if (magnitude(wasAlong, wasAcross) <= room)
        turnToCrossing(along, across, wasAlong, wasAcross, room, -1);
      this.overlap = scale(along, outward.x) + scale(across, outward.y) - room;
      this.on(movers, entry, 0, outward);
      [this.nx, this.ny] = [0 - this.nx, 0 - this.ny];
      return this.withVelocity(mover);
    }

    let end = 0;
    if (mover.length > 0) {
      const side = wasAcross < 0 ? -1 : 1;
      this.overlap = reach - side * across;
      if (this.overlap <= 0) return false;
      // Where its path met the plane of the face, or where it began if it was past that already.
      const met = along - scale(along - wasAlong, fractionOf(this.overlap, side * (wasAcross - across)));
      end = clamp(met, 0, mover.length);
      if (met === end) return this.on(movers, entry, end, { x: 0, y: side * ONE }).withVelocity(mover);
    }
    const [beyond, wasBeyond] = [along - end, wasAlong - end];
    const wasOutside = outward.along(wasBeyond, wasAcross).length >= reach;
    // One that began in the end and has passed its middle keeps the normal that it had.
    const hasPassed = !wasOutside && scale(beyond, outward.x) + scale(across, outward.y) < reach >> 1;
    if (!hasPassed) outward.along(beyond, across);
    if (wasOutside) turnToCrossing(beyond, across, wasBeyond, wasAcross, reach, 1);
    this.overlap = reach - scale(beyond, outward.x) - scale(across, outward.y);
    return this.on(movers, entry, end, outward).withVelocity(mover);
  }

  private withVelocity({ x, y, vx, vy, turn, span }: Mover): boolean {
    this.vx = vx - scale(turn, signedFraction(this.y - y, span));
    this.vy = vy + scale(turn, signedFraction(this.x - x, span));
    return this.overlap > 0;
  }
}

const meetsZone = (
  { zone }: Mover,
  x: number,
  y: number,
  fromX: number,
  fromY: number,
  radius: number,
): boolean =>
  Math.max(x, fromX) + radius >= zone[0] &&
  Math.max(y, fromY) + radius >= zone[1] &&
  Math.min(x, fromX) - radius <= zone[2] &&
  Math.min(y, fromY) - radius <= zone[3];

/** Turns `outward` to where a move entered (`way` 1) or left (-1) a circle about the origin, if it did. */
function turnToCrossing(
  x: number,
  y: number,
  fromX: number,
  fromY: number,
  radius: number,
  way: number,
): void {
  const moved = heading.along(x - fromX, y - fromY).length;
  const chord = halfChord(radius, scale(y, heading.x) - scale(x, heading.y));
  const since = scale(x, heading.x) + scale(y, heading.y) + way * chord;
  if (chord > 0 && since > 0 && since <= moved + ROUNDING)
    outward.along(x - scale(since, heading.x), y - scale(since, heading.y));
}

const touch = new MoverTouch();
/** The deepest touch, which hides the ends at joints beside it. */
const support = new Touch();

export function findSupport(world: World, i: number, movers: Mover[], fromX: number, fromY: number): Touch {
  support.entry = -1;
  for (let entry = 0, deepest = 0; entry < movers.length; entry++) {
    if (!touch.find(world, i, movers, entry, fromX, fromY) || touch.overlap <= deepest) continue;
    support.copy(touch);
    deepest = touch.overlap;
  }
  return support;
}

function answer(world: World, i: number): void {
  const { discs, params } = world;
  const { overlap, nx, ny } = touch;
  const surface = params.surfaces[touch.capsule.surface];
  const pullBack = pullAgainst(world, i, overlap, nx, ny);
  let closing = towards(touch, discs.vx[i] - touch.vx, discs.vy[i] - touch.vy);
  let push: number;
  let impulse: number;
  const deepest = scale(closing, params.lookBack);
  if (
    isBrisk(closing, restingSpeed(params, sagOf(world, i, surface)), pullBack) &&
    overlap <= deepest + ROUNDING
  ) {
    const lag = fractionOf(overlap, deepest);
    closing = closingAtTouch(closing, lag, 0, pullBack);
    impulse = rebound(surface, closing);
    push = Math.max(overlap, carried(params, impulse, lag));
  } else {
    const arrival = surface.rests
      ? towards(touch, discs.flightX![i] - touch.vx, discs.flightY![i] - touch.vy)
      : 0;
    ({ push, impulse } = response.toFixed(world, i, surface, overlap, closing, arrival, 0, pullBack));
  }
  const sliding = scale(touch.vy, nx) - scale(touch.vx, ny);
  bounceOff(world, i, touch, { push, impulse, closing, overlap, sliding });
}

/** Puts a disc that is still across a mover, as in a corner between two, back where it began as that mover sees it. */
export function carryAlong(world: World, i: number, mover: Mover, fromX: number, fromY: number): boolean {
  const { discs, params, tick } = world;
  const [x, y] = [discs.x[i], discs.y[i]];
  if (!meetsZone(mover, x, y, fromX, fromY, 0) || passes(world, i, mover)) return false;
  const [along, across] = [lengthwise(mover, x, y), sideways(mover, x, y)];
  const [wasAlong, wasAcross] = [
    lengthwise(mover.before, fromX, fromY),
    sideways(mover.before, fromX, fromY),
  ];
  const slack = discs.radius[i] >> 2;
  const hasCrossed = mover.hollow
    ? magnitude(along, across) < mover.radius !== magnitude(wasAlong, wasAcross) < mover.radius
    : mover.length > 0 &&
      across < 0 !== wasAcross < 0 &&
      Math.max(along, wasAlong) + slack >= 0 &&
      Math.min(along, wasAlong) - slack <= mover.length;
  if (!hasCrossed) return false;
  const { directionX, directionY } = mover;
  discs.x[i] = place(
    params.box.x,
    tick.x,
    mover.x + scale(wasAlong, directionX) - scale(wasAcross, directionY),
  );
  discs.y[i] = place(
    params.box.y,
    tick.y,
    mover.y + scale(wasAlong, directionY) + scale(wasAcross, directionX),
  );
  return true;
}

/** Answers every mover for slot i, which began the step at (startX, startY). */
export function meetMovers(world: World, i: number, movers: Mover[], startX: number, startY: number): void {
  const { discs, params } = world;
  if (discs.pinned?.[i]) return;
  // A push may carry it over a periodic edge.
  const fromX = (): number => discs.x[i] - nearest(params.box.x, discs.x[i] - startX);
  const fromY = (): number => discs.y[i] - nearest(params.box.y, discs.y[i] - startY);
  if (findSupport(world, i, movers, fromX(), fromY()).entry < 0) return;
  for (let entry = 0; entry < movers.length; entry++) {
    if (touch.find(world, i, movers, entry, fromX(), fromY()) && !support.hides(touch, discs.radius[i]))
      answer(world, i);
  }
  movers.some((mover) => carryAlong(world, i, mover, fromX(), fromY()));
}
