// Standard errors of a run's means, from their scatter over blocks of steps, and whether they still drift.
import type { Side } from '../core/box.js';
import type { Warning } from '../core/errors.js';
import type { SumName } from '../core/tally.js';
import type { Vector } from '../scene/schema.js';

/** The averages over steps, each of which has a standard error. */
export interface Means {
  /** Z = PA / NT from the virial of collisions and forces; null until there are steps and a temperature. */
  compressibility: number | null;
  /** The collisions of one disc in a unit of time; 0 until there are steps. */
  collisionRate: number;
  /** 0 on a periodic axis, and until there are steps. */
  wallPressure: Record<Side, number>;
  /** Likewise the force along each wall, in +x or +y, and the energy that it gives in a unit of time, for each length. */
  wallShear: Record<Side, number>;
  wallHeat: Record<Side, number>;
  /** The mean force of the discs on each obstacle. */
  obstacleForces: Vector[];
  /** And their mean torque about its pivot, anticlockwise. */
  obstacleTorques: number[];
}

const MEANS = [
  'compressibility',
  'collisionRate',
  'wallPressure',
  'wallShear',
  'wallHeat',
  'obstacleForces',
  'obstacleTorques',
] as const satisfies (keyof Means)[];

type OrNull<T> = T extends object ? { [K in keyof T]: OrNull<T[K]> } : number | null;

/** The standard error of each mean, under that mean's key; null where there are too few blocks. */
export type Errors = OrNull<Means>;

export interface Block {
  duration: number;
  means: Means;
  /** How much a sum over the discs has grown in it. */
  gain(name: SumName): number;
}

/**
 * Most of the scatter in what a wall gets is lent by the gas, and taken back soon after. It adds up to the change in
 * these sums over the discs, and so does not grow with the run. Counted as noise, it would triple the error.
 */
function storesOf(name: string, part: string): SumName[] {
  const isUpright = part === 'left' || part === 'right';
  if (name === 'wallPressure') return isUpright ? ['momentumX', 'momentX'] : ['momentumY', 'momentY'];
  if (name === 'wallShear') return isUpright ? ['momentumY', 'crossY'] : ['momentumX', 'crossX'];
  return name === 'wallHeat' ? ['energy'] : [];
}

/** Fewer would leave the error itself uncertain by over a quarter. */
const FEWEST_BLOCKS = 8;
/** In errors. A steady run passes it about once in a thousand. */
const DRIFT = 6;
/** A drift of a smaller share of the mean is not worth a warning, however sure. */
const LEAST_DRIFT = 1e-3;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const dot = (a: number[], b: number[], weights: number[]): number =>
  sum(weights.map((weight, k) => weight * a[k] * b[k]));
const meanOf = (values: number[], weights: number[]): number =>
  sum(values.map((value, k) => value * weights[k])) / sum(weights);

/** What is left of `values` once their part along each of some orthogonal directions is taken out. */
function apartFrom(values: number[], directions: number[][], weights: number[]): number[] {
  return directions.reduce((rest, direction) => {
    const share = dot(rest, direction, weights) / dot(direction, direction, weights) || 0;
    return rest.map((value, k) => value - share * direction[k]);
  }, values);
}

/** `rates` has, for each store, how fast it changed in each block. */
function standardError(values: number[], durations: number[], rates: number[][] = []): number {
  const directions = [values.map(() => 1)];
  for (const rate of rates) directions.push(apartFrom(rate, directions, durations));
  const [scatter, noise] = [directions.slice(0, 1), directions].map((known) =>
    apartFrom(values, known, durations),
  );
  let level = 0;
  const levels = durations.map((duration, k) => (level += duration * (scatter[k] - noise[k])));
  const swings = apartFrom(levels, directions.slice(0, 1), durations);
  const time = sum(durations);
  // What is lent counts twice: at the start of the run, and at its end.
  const lent = (2 * dot(swings, swings, durations)) / time / time;
  return Math.sqrt((dot(noise, noise, durations) / (values.length - directions.length) + lent) / time);
}

/** Whether the first quarter lies far from the second half, judged by the scatter within that half. */
function drifts(values: number[], durations: number[]): boolean {
  const { length } = values;
  if (length < 2 * FEWEST_BLOCKS - 1) return false;
  const [early, late] = [[0, length / 4], [length / 2]].map(
    (range) => [values.slice(...range), durations.slice(...range)] as const,
  );
  const error = standardError(...late) * Math.sqrt(1 + sum(late[1]) / sum(early[1]));
  const gap = Math.abs(meanOf(...early) - meanOf(...late));
  // With no scatter at all, the hits are too rare to tell.
  return error > 0 && gap > DRIFT * error && gap > LEAST_DRIFT * Math.abs(meanOf(...late));
}

/** `whole` has the means over all the blocks. */
export function errorsOf(whole: Means, blocks: Block[]): { errors: Errors; warnings: Warning[] } {
  const drifting = new Set<string>();
  const partOf = (means: unknown, path: string[]): unknown =>
    path.reduce((part, key) => (part as Record<string, unknown>)?.[key], means);

  function errorAt(path: string[]): unknown {
    const mean = partOf(whole, path);
    if (Array.isArray(mean)) return mean.map((_, k) => errorAt([...path, String(k)]));
    if (mean && typeof mean === 'object')
      return Object.fromEntries(Object.keys(mean).map((key) => [key, errorAt([...path, key])]));
    const known = blocks.filter(({ means }) => typeof partOf(means, path) === 'number');
    if (mean === null || known.length < FEWEST_BLOCKS) return null;
    const [values, durations] = [
      known.map(({ means }) => partOf(means, path) as number),
      known.map(({ duration }) => duration),
    ];
    // Among many obstacles, some would seem to drift by chance.
    if (!path[0].startsWith('obstacle') && drifts(values, durations)) drifting.add(path[0]);
    const rates = storesOf(path[0], path[1]).map((store) =>
      known.map(({ gain, duration }) => gain(store) / duration),
    );
    return standardError(values, durations, rates);
  }

  const errors = Object.fromEntries(MEANS.map((name) => [name, errorAt([name])])) as Errors;
  if (drifting.size === 0) return { errors, warnings: [] };
  const message =
    `The run is still drifting in ${[...drifting].join(', ')}, so its means and their errors describe no steady state: ` +
    'if it is to reach one, give it a longer --warmup, or call resetAverages() later.';
  return { errors, warnings: [{ code: 'drifting', message }] };
}
