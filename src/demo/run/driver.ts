// One simulation, behind calls that give plain data, so that it can as well live in a worker.
import type {
  Inspection,
  Measurement,
  Particles,
  SceneEvent,
  Settings,
  Simulation,
  Speeds,
  Vector,
} from '../../index.js';
import type { Census } from './census.js';
import { chainsOf, type Chains } from './chains.js';
import { extras, type ExtraWants, type Extras } from './extras.js';

/** What an event does, whenever that is. */
export type Edit = Omit<SceneEvent, 'step' | 'time'>;

/** What is read only while something shows it. */
export interface Wants extends ExtraWants {
  /** For drawing on the CPU. */
  collisions?: boolean;
  order?: boolean;
  /** For every frame, on both back ends. */
  chains?: boolean;
}

/** The discs, for drawing without a GPU. */
export interface Frame extends Particles {
  stepsSinceCollision?: Float64Array;
  bondOrder?: Float64Array;
}

export interface Report extends Extras {
  /** Over the steps since the report before. */
  measurement: Measurement;
  speeds: Speeds;
  /** Few discs are faster. */
  topSpeed: number;
  /** The same for the pace and the tools. It stays the same while discs fall, so that they are seen to speed up. */
  liveliness: number;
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

  /** The page's edits do one thing each, so one that is refused has done nothing. */
  async apply({ set, update, remove, add }: Edit): Promise<Settings> {
    if (Object.keys(set).length > 0) await this.simulation.set(set);
    if (update) await this.simulation.update(update);
    if (remove) await this.simulation.remove(remove).catch(() => this.removeThoseLeft(Array.from(remove)));
    if (add) await this.simulation.add(add);
    return this.simulation.settings;
  }

  async report(wants: Wants): Promise<Report> {
    const { simulation, census } = this;
    const measurement = (this.last = await simulation.measure({ since: this.last }));
    const { gravity, box, radii, dt } = simulation.settings;
    // A pile at rest keeps the scale of its fall, or its last tremor would blaze.
    const fall = Math.sqrt(Math.abs(gravity[0]) * box.width + Math.abs(gravity[1]) * box.height);
    const usual = Math.sqrt((2 * measurement.kineticEnergy) / census.meanMass / (measurement.count || 1));
    const topSpeed = Math.max(TOP_SPEED * usual, 0.4 * fall) || (0.1 * radii.mean) / dt;
    const isFalling = 0.4 * fall > Math.sqrt((2 * census.temperature) / census.meanMass) && usual < 2 * fall;
    return {
      measurement,
      topSpeed,
      liveliness: isFalling ? 0.4 * fall : topSpeed,
      speeds: await simulation.speeds({ bins: SPEED_BINS, max: 1.3 * topSpeed }),
      ...(await extras(simulation, census, wants)),
    };
  }

  async frame({ collisions, order }: Wants): Promise<Frame> {
    const { simulation } = this;
    const stepsSinceCollision = collisions ? await simulation.stepsSinceCollision() : undefined;
    const bondOrder = order ? (await simulation.bondOrder()).local : undefined;
    return { ...(await simulation.read()), stepsSinceCollision, bondOrder };
  }

  chains(): Promise<Chains> {
    return chainsOf(this.simulation);
  }

  /** The discs whose centres are within `reach` of any of the points. */
  async near(points: Vector[], reach: number): Promise<Record<'id' | 'x' | 'y' | 'radius', number>[]> {
    const { id, x, y, radius } = await this.simulation.read();
    const found = [];
    for (let i = 0; i < id.length; i++) {
      if (points.some((point) => (point[0] - x[i]) ** 2 + (point[1] - y[i]) ** 2 < reach * reach))
        found.push({ id: id[i], x: x[i], y: y[i], radius: radius[i] });
    }
    return found;
  }

  inspect(id: number): Promise<Inspection> {
    return this.simulation.inspect(id);
  }

  save(): Promise<Uint8Array<ArrayBuffer>> {
    return this.simulation.save();
  }

  /** As a scene's event does. Beside another method, a run may have lost discs that the first still has. */
  private async removeThoseLeft(ids: number[]): Promise<void> {
    const present = new Set((await this.simulation.read()).id);
    await this.simulation.remove(ids.filter((id) => present.has(id)));
  }
}
