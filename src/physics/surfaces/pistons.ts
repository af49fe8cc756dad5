// Walls that the discs push; shaders/surfaces/pistons.wgsl is the twin. Such a wall moves at the start of a step like any
// other. At its end it takes the momentum that the discs have given it, and what its pressure has.
import { FASTEST, limitSpeed, muldiv, scale } from '../../core/arithmetic.js';
import type { Span } from '../../core/box.js';
import { fractionOf } from '../hard/trace.js';
import type { StepParameters, Wall } from '../parameters.js';

export interface WallState {
  /** Distance inward from the edge of the box. */
  offset: number;
  /** Of its oscillation, in turns. */
  phase: number;
  /** Inward, of a wall that the discs push. Such a wall alone depends on them, and a back end keeps it up to date. */
  speed?: number;
}

/** Moves one of them, if it is one, and puts it in the span of its axis. It bounces off the edge of the box. */
export function movePiston(
  walls: WallState[],
  params: StepParameters,
  side: number,
  span: Span,
  dither: number,
): void {
  if (params.walls[side].mass === 0) return;
  const { size } = side < 2 ? params.box.x : params.box.y;
  const most = Math.max(
    0,
    size - Math.ceil(params.narrowest[side >> 1]) - Math.round(walls[side ^ 1].offset),
  );
  let speed = walls[side].speed ?? 0;
  let offset = Math.round(walls[side].offset) + scale(speed, params.dt, dither);
  if (offset < 0) [offset, speed] = [-offset, 0 - speed];
  if (offset > most) [offset, speed] = [most, 0];
  walls[side] = { offset, phase: 0, speed };
  if (side & 1) [span.high, span.highVelocity] = [size - offset, 0 - speed];
  else [span.low, span.lowVelocity] = [offset, speed];
}

/** `impulse` is the momentum that the discs have given it in this step, outward. */
export function pushPiston(
  walls: WallState[],
  params: StepParameters,
  tick: { x: Span; y: Span; dither: number },
  side: number,
  impulse: bigint,
): void {
  const { mass, massShift, push, pushShare } = params.walls[side];
  const [along, { size }] = side < 2 ? [tick.y, params.box.y] : [tick.x, params.box.x];
  const pressed = scale(push, scale(pushShare, fractionOf(along.high - along.low, size)), tick.dither);
  const momentum = (impulse < 0n ? -impulse : impulse) >> BigInt(massShift);
  const recoil = Math.min(FASTEST, Number((momentum + BigInt(scale(mass, tick.dither, 0))) / BigInt(mass)));
  walls[side].speed = limitSpeed(walls[side].speed! + pressed + (impulse < 0n ? recoil : -recoil));
}

/** What is left of a hard disc's bounce, as the wall gives way. */
export function yielding({ mass, massShift }: Wall, discMass: number, impulse: number): number {
  const own = discMass >> massShift;
  return mass === 0 ? impulse : impulse - muldiv(impulse, own, mass + own);
}
