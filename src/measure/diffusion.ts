// The diffusion coefficient, from the slope of the mean squared displacement: in two dimensions that is 4 D.
import { array, optional } from 'valibot';
import { keys, mustBe, notNegative, objectWith, parse } from '../core/parse.js';
import type { Displacement } from './displacement.js';

/** The share of the time that is left out by default, in which discs still fly freely. */
const EARLY = 0.2;

const framesSchema = array(objectWith<Displacement>('msd', 'what displacement() gives'), mustBe('a list'));
const optionsSchema = keys({ from: optional(notNegative) });

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Fits the frames from the time `from` on, or else those in the last four fifths of the time. Null with fewer than two. */
export function diffusionOf(frames: Displacement[], options: { from?: number } = {}): number | null {
  parse(framesSchema, frames, 'The frames');
  const known = frames.filter(({ count }) => count > 0);
  const { from = EARLY * (known.at(-1)?.time ?? 0) } = parse(optionsSchema, options, 'The options');
  // Times carry rounding, which must not decide about a frame.
  const late = known.filter(({ time }) => time >= from * (1 - 1e-9));
  if (late[0]?.time === late.at(-1)?.time) return null;
  const middle = sum(late.map(({ time }) => time)) / late.length;
  const spread = sum(late.map(({ time }) => (time - middle) * (time - middle)));
  return sum(late.map(({ time, msd }) => (time - middle) * msd)) / spread / 4;
}
