// Distributions averaged over frames.
import type { Fields, PairCorrelation, Simulation, Speeds, Vector } from '../../node.js';

export interface Mean {
  add(simulation: Simulation): Promise<void>;
  /** The columns of its file, once there is a frame. */
  columns(): Record<string, Float64Array> | undefined;
}

/** The bins are those of the first frame, and double in width whenever a later disc is too fast for them. */
export class MeanSpeeds implements Mean {
  private sum: Speeds | undefined;
  private frames = 0;

  constructor(private readonly bins?: number) {}

  async add(simulation: Simulation): Promise<void> {
    if (this.sum) await this.addInto(this.sum, simulation);
    else this.sum = await simulation.speeds({ bins: this.bins });
    this.frames++;
  }

  columns(): Record<keyof Speeds, Float64Array> | undefined {
    const { sum, frames } = this;
    return sum && { speed: sum.speed, density: sum.density.map((density) => density / frames) };
  }

  private async addInto(sum: Speeds, simulation: Simulation): Promise<void> {
    const bins = sum.speed.length;
    for (;;) {
      const width = 2 * sum.speed[0];
      const { density } = await simulation.speeds({ bins, max: bins * width });
      const held = density.reduce((total, value) => total + value) * width * simulation.count;
      if (Math.round(held) === simulation.count) {
        sum.density = sum.density.map((before, bin) => before + density[bin]);
        return;
      }
      sum.speed = sum.speed.map((speed) => 2 * speed);
      sum.density = sum.density.map((_, bin, all) => ((all[2 * bin] ?? 0) + (all[2 * bin + 1] ?? 0)) / 2);
    }
  }
}

/** Pools the discs of all frames: velocity is weighted by mass, and temperature is about that one mean flow. */
export class MeanFields implements Mean {
  /** The densities are summed over the frames, and the rest describes the pool. */
  private pool: Fields | undefined;
  private frames = 0;

  constructor(private readonly bins?: number | Vector) {}

  async add(simulation: Simulation): Promise<void> {
    const frame = await simulation.fields({ bins: this.bins });
    if (this.pool) for (let bin = 0; bin < frame.x.length; bin++) mergeBin(this.pool, frame, bin);
    else this.pool = frame;
    this.frames++;
  }

  columns(): Record<string, Float64Array> | undefined {
    if (!this.pool) return undefined;
    const { x, y, density, vx, vy, temperature } = this.pool;
    return { x, y, density: density.map((sum) => sum / this.frames), vx, vy, temperature };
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
  pool.vx[bin] += share * dx;
  pool.vy[bin] += share * dy;
  pool.temperature[bin] = heat / pool.density[bin];
}

/** The bins are those of the first frame. Where walls close in, each is the mean of the frames that reach it. */
export class MeanPairCorrelation implements Mean {
  private sum: PairCorrelation | undefined;
  private frames = new Float64Array();

  constructor(private readonly bins?: number) {}

  async add(simulation: Simulation): Promise<void> {
    const own = await simulation.pairCorrelation({ bins: this.bins });
    if (!this.sum) {
      this.sum = { r: own.r, g: new Float64Array(own.r.length) };
      this.frames = new Float64Array(own.r.length);
    }
    const { r, g } = this.sum;
    const bins = Math.min(r.length, Math.floor(r.length * (own.r[0] / r[0])));
    if (bins === 0) return;
    // Slightly more than needed, since the library rounds the width of a bin down.
    const max = 2 * r[0] * bins * (1 + 1e-12);
    const frame = own.r[0] === r[0] ? own : await simulation.pairCorrelation({ bins, max });
    frame.g.forEach((value, bin) => {
      g[bin] += value;
      this.frames[bin]++;
    });
  }

  columns(): Record<keyof PairCorrelation, Float64Array> | undefined {
    const { sum, frames } = this;
    return sum && { r: sum.r, g: sum.g.map((g, bin) => g / frames[bin]) };
  }
}
