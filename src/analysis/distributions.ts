// Histograms and fields: how to bin them in whole units, and how to read the bins in the user's.
import { optional } from 'valibot';
import type { Clock } from '../model/clock.js';
import type { Bins, FieldSums } from '../model/engine.js';
import { badInput, brief, grouped, tooLarge } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { keys, numbers, parse, positive, wholeNumber } from '../scene/parse.js';
import type { Vector } from '../scene/schema.js';
import { userPosition } from '../scene/units.js';
import { openSize, thermalEnergy, type Scales } from './measurement.js';

export interface HistogramOptions {
  bins?: number;
  /** The upper end of the last bin. */
  max?: number;
}

export interface FieldOptions {
  /** Along both axes, or along x and along y. */
  bins?: number | Vector;
}

/** A probability density at the middle of each bin. */
export interface Speeds {
  speed: Float64Array;
  density: Float64Array;
}

export interface PairCorrelation {
  r: Float64Array;
  g: Float64Array;
}

/** One value for each bin, row by row from the bottom. `density` counts discs an area. */
export interface Fields {
  x: Float64Array;
  y: Float64Array;
  density: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  temperature: Float64Array;
  /** Mass an area: the weight of a bin's velocity when frames are averaged. */
  massDensity: Float64Array;
}

const binCount = wholeNumber(1, LIMITS.bins);
const histogramSchema = keys({ bins: optional(binCount), max: optional(positive) });
const parseHistogram = (options: HistogramOptions): HistogramOptions =>
  parse(histogramSchema, options, 'The options');

const middles = ({ count, width }: Bins, per: number): Float64Array =>
  Float64Array.from({ length: count }, (_, bin) => ((bin + 0.5) * width) / per);

/** `fastest` is asked for only where the options give no `max`. */
export async function speedBins(
  options: HistogramOptions,
  { units }: Scales,
  fastest: () => Promise<number>,
): Promise<Bins> {
  const { bins = 50, max } = parseHistogram(options);
  const width =
    max === undefined ? Math.floor((await fastest()) / bins) + 1 : Math.round((max * units.perSpeed) / bins);
  return { count: bins, width: Math.min(2 ** 30, Math.max(1, width)) };
}

export function speedsOf(counts: number[], bins: Bins, { units, census }: Scales): Speeds {
  const width = bins.width / units.perSpeed;
  return {
    speed: middles(bins, units.perSpeed),
    density: Float64Array.from(counts, (n) => n / census.count / width),
  };
}

/** Most pairs within the range, were the discs spread evenly: about half a minute on a CPU. */
const MOST_DISTANCES = 2 ** 29;

export function distanceBins(options: HistogramOptions, scales: Scales, clock: Clock): Bins {
  const { census, units } = scales;
  const [width, height] = openSize(scales, clock);
  const affordable = Math.sqrt((2 * MOST_DISTANCES * width * height) / Math.PI) / census.count;
  const longest = Math.min(width / 2, height / 2, affordable);
  const { bins = 100, max } = parseHistogram(options);
  const range = max === undefined ? Math.min(longest, 10 * census.meanRadius) : max * units.perLength;
  if (range > longest + 1) {
    throw badInput(
      `The pair correlation of this scene reaches at most ${brief((0.995 * longest) / units.perLength)}.`,
    );
  }
  if (range < bins)
    throw badInput(`The pair correlation has room for at most ${Math.floor(range)} bins in this range.`);
  return { count: bins, width: Math.floor(range / bins) };
}

export function pairCorrelationOf(
  counts: number[],
  bins: Bins,
  scales: Scales,
  clock: Clock,
): PairCorrelation {
  const { census, units, setup } = scales;
  // Centres keep a radius from each wall.
  const [width, height] = openSize(scales, clock).map((size, k) =>
    setup.box[k ? 'y' : 'x'].periodic ? size : size - 2 * census.meanRadius,
  );
  const [perWidth, perHeight] = [setup.box.x.periodic ? 0 : 1 / width, setup.box.y.periodic ? 0 : 1 / height];
  const pairs = (census.count * (census.count - 1)) / 2;
  const g = Float64Array.from(counts, (count, bin) => {
    const r = (bin + 0.5) * bins.width;
    // The share of a ring that lies inside the walls, averaged over its centre.
    const inside = 1 - (2 * r * (perWidth + perHeight) - r * r * perWidth * perHeight) / Math.PI;
    return count && count / ((pairs * 2 * Math.PI * r * bins.width * inside) / (width * height));
  });
  return { r: middles(bins, units.perLength), g };
}

export function fieldBins(options: FieldOptions, { setup }: Scales): [Bins, Bins] {
  const form = Array.isArray(options?.bins) ? numbers<Vector>(binCount, '[columns, rows]') : binCount;
  const { bins = 32 } = parse(keys({ bins: optional(form) }), options, 'The options');
  const [columns, rows] = Array.isArray(bins) ? bins : [bins, bins];
  if (columns * rows > LIMITS.bins) throw tooLarge(`A field has at most ${grouped(LIMITS.bins)} bins.`);
  const along = (count: number, size: number): Bins => {
    if (count > size) throw badInput(`This box has room for at most ${grouped(size)} bins along an axis.`);
    return { count, width: Math.floor(size / count) };
  };
  return [along(columns, setup.box.x.size), along(rows, setup.box.y.size)];
}

export function fieldsOf(sums: FieldSums, alongX: Bins, alongY: Bins, { units, setup }: Scales): Fields {
  const { perLength, perSpeed, perMass } = units;
  const column = (value: (bin: number) => number): Float64Array =>
    Float64Array.from({ length: alongX.count * alongY.count }, (_, bin) => value(bin));
  const place = (bin: number): Vector => [bin % alongX.count, Math.floor(bin / alongX.count)];
  // The last bin also takes what the division left over.
  const side = ({ count, width }: Bins, size: number, k: number): number =>
    (k === count - 1 ? size - k * width : width) / perLength;
  const area = (bin: number): number =>
    side(alongX, setup.box.x.size, place(bin)[0]) * side(alongY, setup.box.y.size, place(bin)[1]);
  const velocity = (momentum: bigint[]): Float64Array =>
    column((bin) => Number(momentum[bin]) / Number(sums.mass[bin] || 1n) / perSpeed);

  return {
    x: column((bin) => userPosition(units, 0, (place(bin)[0] + 0.5) * alongX.width)),
    y: column((bin) => userPosition(units, 1, (place(bin)[1] + 0.5) * alongY.width)),
    density: column((bin) => Number(sums.count[bin]) / area(bin)),
    vx: velocity(sums.momentumX),
    vy: velocity(sums.momentumY),
    temperature: column((bin) => {
      const count = Number(sums.count[bin]);
      if (count === 0) return 0;
      const motion = {
        energy: sums.energy[bin],
        momentumX: sums.momentumX[bin],
        momentumY: sums.momentumY[bin],
      };
      return thermalEnergy(motion, sums.mass[bin]) / 2 / perMass / perSpeed / perSpeed / count;
    }),
    massDensity: column((bin) => Number(sums.mass[bin]) / perMass / area(bin)),
  };
}
