// All that changes from step to step without depending on the discs. It is computed here for both
// back ends, so that the shaders need no 64-bit step, cosine or piston of their own.
import { ONE, limitSpeed } from '../core/arithmetic.js';
import type { Span } from '../core/box.js';
import type { Census } from '../core/discs.js';
import { cosineOfTurns } from '../core/portable-math.js';
import { GOLDEN, keyOf, type Key } from '../core/random.js';
import type { StepParameters } from './parameters.js';
import { movePiston, type WallState } from './surfaces/pistons.js';

/** 2^32 (sqrt 2 - 1): spreads like GOLDEN, and independently of it. */
const SILVER = 0x6a09e667;

/** Walls stop before the discs take more of the area between them. */
const TIGHTEST_PACKING = 0.9;

export interface Clock {
  step: number;
  walls: WallState[];
  /** Whether a wall has had to stop, and none has drawn back since. */
  blocked: boolean;
  /** The sum of the steps' whole `dt`. */
  time: number;
  /** The time at which each of the bodies, and each of the emitters, was set. Those left out were set at 0. */
  since: { bodies: number[]; emitters: number[] };
}

/** The inputs of one step. */
export interface Tick {
  /** The step's number once it is done, in 32 bits. */
  stepNumber: number;
  /** Rounds every disc's movement alike, so that slow discs move right on average. */
  dither: number;
  key: Key;
  gravityX: number;
  gravityY: number;
  drag: number;
  x: Span;
  y: Span;
  sampled: boolean;
  /** Whether the discs' laps of a periodic box are counted: see core/laps.ts. */
  countsLaps: boolean;
  /** Whether the discs that have left are removed. */
  removes: boolean;
}

export const startingClock = (): Clock => ({
  step: 0,
  walls: Array.from({ length: 4 }, () => ({ offset: 0, phase: 0 })),
  blocked: false,
  time: 0,
  since: { bodies: [], emitters: [] },
});

function moveWall({ offset, phase }: WallState, params: StepParameters, side: number): WallState {
  const { advance, amplitude, turnsPerStep } = params.walls[side];
  if (amplitude === 0) return { offset: Math.max(0, offset + advance), phase: 0 };
  const next = (phase + turnsPerStep) % 1;
  const swing = amplitude * (cosineOfTurns(phase) - cosineOfTurns(next));
  return { offset: Math.max(0, offset + advance + swing), phase: next };
}

/** How close the walls of one axis may come, in a box that is `across` wide along the other. */
export const narrowestGap = ({ largestRadius, area }: Census, across: number): number =>
  Math.max(2 * largestRadius + 1, area / TIGHTEST_PACKING / across);

/** To the wall across, one that the discs push is not there, since it gives way. */
const AT_EDGE: WallState = { offset: 0, phase: 0 };

function moveWalls(clock: Clock, params: StepParameters, axis: 0 | 1, dither: number): Span {
  const { size } = axis === 0 ? params.box.x : params.box.y;
  const [isLowPushed, isHighPushed] = [params.walls[2 * axis].mass > 0, params.walls[2 * axis + 1].mass > 0];
  const low = isLowPushed ? AT_EDGE : clock.walls[2 * axis];
  const high = isHighPushed ? AT_EDGE : clock.walls[2 * axis + 1];
  let nextLow = moveWall(low, params, 2 * axis);
  let nextHigh = moveWall(high, params, 2 * axis + 1);
  const taken = nextLow.offset + nextHigh.offset;
  if (taken > low.offset + high.offset && size - taken < params.narrowest[axis]) {
    nextLow = { ...nextLow, offset: Math.min(low.offset, nextLow.offset) };
    nextHigh = { ...nextHigh, offset: Math.min(high.offset, nextHigh.offset) };
    clock.blocked = true;
  } else if (
    [nextLow.offset < low.offset, nextHigh.offset < high.offset].some(
      (back, k) => back && params.walls[2 * axis + k].advance < 0,
    )
  ) {
    clock.blocked = false;
  }
  if (!isLowPushed) clock.walls[2 * axis] = nextLow;
  if (!isHighPushed) clock.walls[2 * axis + 1] = nextHigh;
  const velocity = (distance: number): number => limitSpeed(Math.round((distance * ONE) / params.dt)) | 0;
  const span = {
    low: Math.round(nextLow.offset) | 0,
    high: (size - Math.round(nextHigh.offset)) | 0,
    lowVelocity: velocity(nextLow.offset - low.offset),
    highVelocity: velocity(high.offset - nextHigh.offset),
  };
  movePiston(clock.walls, params, 2 * axis, span, dither);
  movePiston(clock.walls, params, 2 * axis + 1, span, dither);
  return span;
}

/** Moves the clock on by one step, and returns that step's inputs. */
export function tick(clock: Clock, params: StepParameters, seed: number): Tick {
  const step = clock.step++;
  clock.time += params.dt;
  const gravityDither = (Math.imul(step, SILVER) >>> 0) / 2 ** 32;
  const dither = Math.imul(step, GOLDEN) >>> 10;
  return {
    stepNumber: clock.step | 0,
    dither,
    key: keyOf(seed, step),
    gravityX: Math.floor(params.gravity[0] + gravityDither) | 0,
    gravityY: Math.floor(params.gravity[1] + gravityDither) | 0,
    drag: Math.floor(params.drag + gravityDither) | 0,
    x: moveWalls(clock, params, 0, dither),
    y: moveWalls(clock, params, 1, dither),
    removes: clock.step % params.law.exchangeEvery === 0,
    sampled: step % params.sampleEvery === 0,
    countsLaps: params.countLapsEvery < Infinity && step % params.countLapsEvery === 0,
  };
}
