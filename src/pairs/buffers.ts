// Checks what a caller hands to a pair finder's `encode`.
import { optional, unknown } from 'valibot';
import { anyBuffer, anyTarget, checkedTarget, type ExportTarget } from '../backends/gpu/export-targets.js';
import { badInput, brief } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { keys, notNegative, parse, wholeNumber } from '../core/parse.js';
import type { Query } from './methods.js';

/** Points in storage buffers, laid out as for `encodeExport`. */
export interface PointBuffers {
  count: number;
  /** Two f32 for each point. */
  positions: ExportTarget;
  /** One f32 for each point, or a number for all. The default is 0. */
  radii?: ExportTarget | number;
}

type Place = Omit<ReturnType<typeof checkedTarget>, 'room'>;

/** The same once checked, with offsets and strides in words. */
export interface BoundPoints {
  count: number;
  positions: Place;
  radius: Place | number;
}

/** The squares of lengths in this range fit an f32. */
const [SHORTEST, LONGEST] = [1e-15, 1e18];
/** The header, and one pair. */
const LEAST_OUTPUT = 24;

const pointsSchema = keys({
  count: wholeNumber(0, LIMITS.discs),
  positions: anyTarget,
  radii: optional(unknown(), 0),
});

function checkedLength(name: string, length: number): number {
  if (length === 0 || (length >= SHORTEST && length <= LONGEST)) return length;
  throw badInput(
    `encode() needs ${name} from ${SHORTEST} to ${LONGEST.toExponential()}, not ${brief(length)}.`,
  );
}

export function assertFitsFloats({ distance, periods }: Query): void {
  checkedLength('a distance', distance);
  for (const period of periods) checkedLength('a periodic side', period);
}

export function checkedPoints(points: PointBuffers, limits: GPUSupportedLimits): BoundPoints {
  const { count, positions, radii } = parse(pointsSchema, points, 'The points');
  // Even with no points, a binding needs a size.
  const place = (name: string, target: ExportTarget, words: number): Place =>
    checkedTarget(name, target, words, Math.max(1, count), limits);
  return {
    count,
    positions: place('positions', positions, 2),
    radius:
      typeof radii === 'object'
        ? place('radii', parse(anyTarget, radii, 'radii'), 1)
        : checkedLength('a radius', parse(notNegative, radii, 'radii')),
  };
}

export function checkedOutput(pairs: GPUBuffer, { positions, radius }: BoundPoints): GPUBuffer {
  const { usage, size } = parse(anyBuffer, pairs, 'The buffer for the pairs');
  if (!(usage & GPUBufferUsage.STORAGE) || size < LEAST_OUTPUT)
    throw badInput(`The buffer for the pairs must have STORAGE usage and at least ${LEAST_OUTPUT} bytes.`);
  if ([positions, radius].some((source) => typeof source === 'object' && source.target.buffer === pairs))
    throw badInput('The buffer for the pairs must not be one that holds the points.');
  return pairs;
}
