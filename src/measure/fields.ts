// Density, velocity and temperature on a grid over the box.
import { optional } from 'valibot';
import { badInput, grouped, tooLarge } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { keys, numbers, parse } from '../core/parse.js';
import type { Vector } from '../scene/schema.js';
import { userPosition } from '../scene/units.js';
import type { Bins, FieldSums } from './bins.js';
import { binCount, typeKey, type TypeOption } from './histogram.js';
import { thermalEnergy, type Scales } from './measurement.js';

export interface FieldOptions extends TypeOption {
  /** Along both axes, or along x and along y. */
  bins?: number | Vector;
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
  /** Where contacts are soft. Pressure is positive. */
  stressXX?: Float64Array;
  stressXY?: Float64Array;
  stressYY?: Float64Array;
}

export function parseFields(options: FieldOptions): FieldOptions {
  const form = Array.isArray(options?.bins) ? numbers<Vector>(binCount, '[columns, rows]') : binCount;
  return parse(keys({ bins: optional(form), ...typeKey }), options, 'The options');
}

export function fieldBins({ bins = 32 }: FieldOptions, { setup }: Scales): [Bins, Bins] {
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
