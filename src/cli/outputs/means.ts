// Distributions averaged over frames, each with a weight.
import type {
  FieldOptions,
  Fields,
  HistogramOptions,
  PairCorrelation,
  Simulation,
  SpeedOptions,
  Speeds,
} from '../../node.js';

export interface Mean {
  /** The first frame has the weight 1. */
  add(simulation: Simulation, weight: number): Promise<void>;
  /** The columns of its file, once there is a frame. */
  columns(): Record<string, Float64Array> | undefined;
}

/**
 * Pools the discs of all frames. The bins are those of the first, and widen whenever a later disc is too fast for them:
 * twice for speeds, and three times for a component, whose bins must stay centred on 0.
 */
export class MeanSpeeds implements Mean {
  private sum: Speeds | undefined;
  /** A frame's share is its count times its weight, over those of the first with any discs. */
  private first = 0;
  private frames = 0;

  constructor(private readonly options: SpeedOptions) {}

  async add(simulation: Simulation, weight: number): Promise<void> {
    const { type } = this.options;
    const { count } = type === undefined ? simulation : await simulation.measure({ type });
    if (this.first > 0) await this.addInto(this.sum!, simulation, count, (weight * count) / this.first);
    else [this.sum, this.first] = [await simulation.speeds(this.options), weight * count];
    this.frames += count && (weight * count) / this.first;
  }

  columns(): Record<string, Float64Array> | undefined {
    const { sum, frames, options } = this;
    const name = options.component ? `v${options.component}` : 'speed';
    return sum && { [name]: sum.speed, density: sum.density.map((density) => density && density / frames) };
  }

  private async addInto(sum: Speeds, simulation: Simulation, count: number, share: number): Promise<void> {
    const { component } = this.options;
    const bins = sum.speed.length;
    const [growth, shift] = component ? [3, bins] : [2, 0];
    const widthOf = ({ speed }: Speeds): number => (component ? speed[1] - speed[0] : 2 * speed[0]);
    for (;;) {
      const width = widthOf(sum);
      const frame = await simulation.speeds({ ...this.options, max: (bins * width) / (component ? 2 : 1) });
      // The run rounds the width to its unit of speed, which may have changed.
      const parts = frame.density.map((density) => density * widthOf(frame));
      if (Math.round(parts.reduce((total, part) => total + part) * count) === count) {
        sum.density = sum.density.map((before, bin) => before + (share * parts[bin]) / width);
        return;
      }
      const merged = new Float64Array(bins);
      sum.density.forEach((value, bin) => (merged[Math.floor((bin + shift) / growth)] += value / growth));
      [sum.speed, sum.density] = [sum.speed.map((speed) => growth * speed), merged];
    }
  }
}

const STRESSES = ['stressXX', 'stressXY', 'stressYY'] as const;

/** Pools the discs of all frames: velocity is weighted by mass, and temperature is about that one mean flow. */
export class MeanFields implements Mean {
  /** Densities and stresses are summed over the frames, and the rest describes the pool. */
  private pool: Fields | undefined;
  private frames = 0;

  constructor(private readonly options: FieldOptions) {}

  async add(simulation: Simulation, weight: number): Promise<void> {
    const frame = await simulation.fields(this.options);
    for (const name of ['density', 'massDensity', ...STRESSES] as const)
      frame[name]?.forEach((value, bin, all) => (all[bin] = weight * value));
    if (this.pool) for (let bin = 0; bin < frame.x.length; bin++) mergeBin(this.pool, frame, bin);
    else this.pool = frame;
    this.frames += weight;
  }

  columns(): Record<string, Float64Array> | undefined {
    if (!this.pool) return undefined;
    const { x, y, density, vx, vy, temperature } = this.pool;
    const mean = (sums: Float64Array): Float64Array => sums.map((sum) => sum / this.frames);
    const stress = STRESSES.flatMap((name) => (this.pool![name] ? [[name, mean(this.pool![name])]] : []));
    return { x, y, density: mean(density), vx, vy, temperature, ...Object.fromEntries(stress) };
  }
}

// Uses the difference of the mean velocities, as sums of squares would round away a fast flow's temperature.
function mergeBin(pool: Fields, frame: Fields, bin: number): void {
  if (frame.density[bin] === 0) return;
  const share = frame.massDensity[bin] / (pool.massDensity[bin] + frame.massDensity[bin]);
  const [dx, dy] = [frame.vx[bin] - pool.vx[bin], frame.vy[bin] - pool.vy[bin]];
  const heat =
    pool.density[bin] * pool.temperature[bin] +
    frame.density[bin] * frame.temperature[bin] +
    (pool.massDensity[bin] * share * (dx * dx + dy * dy)) / 2;
  pool.density[bin] += frame.density[bin];
  pool.massDensity[bin] += frame.massDensity[bin];
  for (const name of STRESSES) if (pool[name]) pool[name][bin] += frame[name]![bin];
  pool.vx[bin] += share * dx;
  pool.vy[bin] += share * dy;
  pool.temperature[bin] = heat / pool.density[bin];
}

/** The bins are those of the first frame. Where walls close in, each is the mean of the frames that reach it. */
export class MeanPairCorrelation implements Mean {
  private sum: PairCorrelation | undefined;
  private frames = new Float64Array();

  constructor(private readonly options: HistogramOptions) {}

  async add(simulation: Simulation, weight: number): Promise<void> {
    const own = await simulation.pairCorrelation(this.options);
    if (!this.sum) {
      this.sum = { r: own.r, g: new Float64Array(own.r.length) };
      this.frames = new Float64Array(own.r.length);
    }
    const { r, g } = this.sum;
    const bins = Math.min(r.length, Math.floor(r.length * (own.r[0] / r[0])));
    if (bins === 0) return;
    // Slightly more than needed, since the library rounds the width of a bin down.
    const max = 2 * r[0] * bins * (1 + 1e-12);
    const frame = own.r[0] === r[0] ? own : await simulation.pairCorrelation({ ...this.options, bins, max });
    frame.g.forEach((value, bin) => {
      g[bin] += weight * value;
      this.frames[bin] += weight;
    });
  }

  columns(): Record<keyof PairCorrelation, Float64Array> | undefined {
    const { sum, frames } = this;
    return sum && { r: sum.r, g: sum.g.map((g, bin) => g / frames[bin]) };
  }
}
