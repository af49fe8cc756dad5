// What drives a disc by itself: the thermostat's noise, and propulsion. The thermostat's drag is part of the tick's.
// shaders/forces/stir.wgsl and kernels/forces/stir.ts are the twins.
import { ONE, limitSpeed, massRoot, muldiv, scale } from '../../core/arithmetic.js';
import { draw, redraw } from '../../core/random.js';
import { circumference, withinTurn } from '../../core/turning.js';
import { fractionOf } from '../hard/trace.js';
import type { World } from '../world.js';
import { overMass } from './kicks.js';

/** These stand in for a partner's priority in the random numbers. */
const [NOISE, WOBBLE] = [2 ** 25, 2 ** 25 + 1];

/** Between -ONE and ONE, with a variance of a sixth. Many steps add up to a Gaussian. */
export const triangular = (bits: number): number => ((bits & 0xffff) + (bits >>> 16) - 0xffff) * 64;

/** The sine of a fraction of a turn, both in units of ONE, by its series. */
export function sineOf(turn: number): number {
  const half = turn & (ONE / 2 - 1);
  const quarter = 4 * Math.min(half, ONE / 2 - half);
  const square = scale(quarter, quarter);
  const series =
    2394093 - scale(2709370 - scale(334255 - scale(19637 - scale(659, square), square), square), square);
  const size = Math.min(ONE, quarter + scale(series, quarter));
  return turn & (ONE / 2) ? 0 - size : size;
}

export function addNoise({ discs, params, tick }: World, i: number): void {
  if (discs.pinned?.[i]) return;
  const most = muldiv(params.noise, params.lightestRoot, massRoot(discs.mass[i]));
  const bits = draw(tick.key, discs.priority[i], NOISE);
  discs.vx[i] = limitSpeed(discs.vx[i] + scale(most, triangular(bits)));
  discs.vy[i] = limitSpeed(discs.vy[i] + scale(most, triangular(redraw(bits))));
}

export function propel({ discs, carried, params, tick }: World, i: number): void {
  const drive = params.propulsion.find(({ type }) => type === carried.type[discs.index[i]]);
  if (!drive || discs.pinned?.[i]) return;
  const [radius, angle] = [discs.radius[i], discs.angle![i]];
  const turn = fractionOf(angle, circumference(radius));
  const push = overMass(drive.push, discs.mass[i], params.lightest);
  discs.vx[i] = limitSpeed(
    discs.vx[i] + scale(scale(push, sineOf(turn + ONE / 4)), drive.share, tick.dither),
  );
  discs.vy[i] = limitSpeed(discs.vy[i] + scale(scale(push, sineOf(turn)), drive.share, tick.dither));
  const wobble = scale(drive.wobble, triangular(draw(tick.key, discs.priority[i], WOBBLE)));
  discs.angle![i] = withinTurn(angle + scale(8 * radius, wobble), radius);
}
