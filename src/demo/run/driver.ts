// One simulation, behind calls that give plain data, so that it can as well live in a worker.
import type {
  Change,
  Inspection,
  Measurement,
  Particles,
  Settings,
  Simulation,
  Speeds,
} from '../../index.js';

/** What never changes about the discs. */
export interface Census {
  count: number;
  totalMass: number;
  /** Each mass, to two digits, with its share of the discs. */
  masses: [mass: number, share: number][];
  types: number[];
}

/** The discs, for drawing without a GPU. */
export interface Frame extends Particles {
  stepsSinceCollision?: Float64Array;
}

export interface Report {
  /** Over the steps since the report before. */
  measurement: Measurement;
  speeds: Speeds;
  /** Few discs are faster. */
  topSpeed: number;
}

const SPEED_BINS = 36;
/** Over the root mean square, which one disc in a hundred exceeds by as much. */
export const TOP_SPEED = 2.2;

export class Driver {
  private last?: Measurement;

  constructor(
    private readonly simulation: Simulation,
    private readonly census: Census,
  ) {}

  async step(steps: number): Promise<Settings> {
    await this.simulation.step(steps);
    return this.simulation.settings;
  }

  async set(change: Change): Promise<Settings> {
    await this.simulation.set(change);
    return this.simulation.settings;
  }

  async report(): Promise<Report> {
    const { simulation } = this;
    const measurement = (this.last = await simulation.measure({ since: this.last }));
    const { gravity, box, radii, dt } = simulation.settings;
    // A pile at rest keeps the scale of its fall, or its last tremor would blaze.
    const fall = Math.sqrt(Math.abs(gravity[0]) * box.width + Math.abs(gravity[1]) * box.height);
    const usual = Math.sqrt((2 * measurement.kineticEnergy) / this.census.totalMass);
    const topSpeed = Math.max(TOP_SPEED * usual, 0.4 * fall) || (0.1 * radii.mean) / dt;
    return {
      measurement,
      topSpeed,
      speeds: await simulation.speeds({ bins: SPEED_BINS, max: 1.3 * topSpeed }),
    };
  }

  async frame(withCollisions: boolean): Promise<Frame> {
    const { simulation } = this;
    const stepsSinceCollision = withCollisions ? await simulation.stepsSinceCollision() : undefined;
    return { ...(await simulation.read()), stepsSinceCollision };
  }

  inspect(id: number): Promise<Inspection> {
    return this.simulation.inspect(id);
  }

  save(): Promise<Uint8Array<ArrayBuffer>> {
    return this.simulation.save();
  }
}
