// One simulation behind calls that take and give plain data, so that it may live in the page or in a worker.
import type {
  Bonds,
  Fields,
  Inspection,
  Measurement,
  Particles,
  SceneEvent,
  Settings,
  Simulation,
  Speeds,
  Vector,
} from '../../index.js';
import { chainsOf, type Chains } from './chains.js';
import { coilsOf } from './coils.js';
import type { InitialDiscs } from './initial-discs.js';

/** What an event does, whenever that is. */
export type Edit = Omit<SceneEvent, 'step' | 'time'>;

/** What is read only while something shows it. */
export interface Wants {
  /** The columns and rows of an overlay. */
  fields?: Vector;
  /** Profiles along one axis, of all discs or of those of type 0. */
  alongX?: boolean;
  alongY?: boolean;
  firstAlongX?: boolean;
  /** The types whose discs are counted. */
  counts?: number[];
  crystallinity?: boolean;
  displacements?: boolean;
  coils?: boolean;
  /** The types whose mean height is found. */
  heights?: number[];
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
  bonds?: Bonds;
}

export interface Report extends Partial<Record<'fields' | 'alongX' | 'alongY' | 'firstAlongX', Fields>> {
  /** Over the steps since the report before. */
  measurement: Measurement;
  speeds: Speeds;
  /** The bright end of the colours. Few discs are faster. */
  topSpeed: number;
  /** What the pace and the tools suit. It does not follow discs that fall, so that they are seen to speed up. */
  paceSpeed: number;
  counts?: number[];
  /** The mean of |ψ6|, and the size of the mean of ψ6. */
  crystallinity?: number[];
  /** For each type, the mean squared displacement since the run's start. */
  displacements?: Map<number, number>;
  /** The mean squared distance of discs that are 1, 2 and more bonds apart. */
  coils?: number[];
  /** Above the floor. */
  heights?: number[];
}

const SPEED_BINS = 36;
const PROFILE_BINS = 32;
/** One disc in a hundred is faster than so many times the root mean square speed. */
export const TOP_SPEED = 2.2;

const mean = (values: number[] | Float64Array): number =>
  (values as number[]).reduce((sum, value) => sum + value, 0) / (values.length || 1);

export class SimulationProxy {
  private last?: Measurement;

  constructor(
    private readonly simulation: Simulation,
    private readonly initial: InitialDiscs,
  ) {}

  async step(steps: number): Promise<Settings> {
    await this.simulation.step(steps);
    return this.simulation.settings;
  }

  /** The page's edits do one thing each, but for a chain, so one that is refused has done nothing. */
  async apply({ set, update, remove, add, bond }: Edit): Promise<Settings> {
    if (Object.keys(set).length > 0) await this.simulation.set(set);
    if (update) await this.simulation.update(update);
    if (remove) await this.simulation.remove(remove).catch(() => this.removeThoseLeft(Array.from(remove)));
    if (add) await this.simulation.add(add);
    if (bond) await this.simulation.bond(bond);
    return this.simulation.settings;
  }

  async report(wants: Wants): Promise<Report> {
    const { simulation, initial } = this;
    const measurement = (this.last = await simulation.measure({ since: this.last }));
    const { gravity, box, radii, dt, autoDt } = simulation.settings;
    // Where nothing moves: that of a gas at temperature 1, were its discs 1 wide, or what a given step can follow.
    const atRest = radii.mean * (autoDt ? 6 : 0.1 / dt);
    // A pile at rest keeps the scale of its fall, or its last tremor would get the brightest colours.
    const fall = Math.sqrt(Math.abs(gravity[0]) * box.width + Math.abs(gravity[1]) * box.height);
    const usual = Math.sqrt((2 * measurement.kineticEnergy) / initial.meanMass / (measurement.count || 1));
    const topSpeed = Math.max(TOP_SPEED * usual, 0.4 * fall) || atRest;
    const isFalling =
      0.4 * fall > Math.sqrt((2 * initial.temperature) / initial.meanMass) && usual < 2 * fall;
    const fields = (bins?: Vector, type?: number): Promise<Fields> | undefined =>
      bins && simulation.fields({ bins, type });
    const countOf = async (type: number): Promise<number> => (await simulation.measure({ type })).count;
    const order = wants.crystallinity ? await simulation.bondOrder() : undefined;
    return {
      measurement,
      topSpeed,
      paceSpeed: isFalling ? 0.4 * fall : topSpeed,
      speeds: await simulation.speeds({ bins: SPEED_BINS, max: 1.3 * topSpeed }),
      fields: await fields(wants.fields),
      alongX: wants.alongX ? await fields([PROFILE_BINS, 1]) : undefined,
      alongY: wants.alongY ? await fields([1, PROFILE_BINS]) : undefined,
      firstAlongX: wants.firstAlongX ? await fields([PROFILE_BINS, 1], 0) : undefined,
      counts: wants.counts && (await Promise.all(wants.counts.map(countOf))),
      crystallinity: order && [mean(order.local), order.global],
      displacements: wants.displacements ? await this.displacements() : undefined,
      coils: wants.coils ? await coilsOf(simulation) : undefined,
      heights: wants.heights && (await this.heights(wants.heights)),
    };
  }

  async frame({ collisions, order }: Wants): Promise<Frame> {
    const { simulation } = this;
    const stepsSinceCollision = collisions ? await simulation.stepsSinceCollision() : undefined;
    const bondOrder = order ? (await simulation.bondOrder()).local : undefined;
    return { ...(await simulation.read()), stepsSinceCollision, bondOrder, bonds: await simulation.bonds() };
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

  async nextId(): Promise<number> {
    return this.simulation.nextId;
  }

  inspect(id: number): Promise<Inspection> {
    return this.simulation.inspect(id);
  }

  save(): Promise<Uint8Array<ArrayBuffer>> {
    return this.simulation.save();
  }

  private async heights(types: number[]): Promise<number[]> {
    const { type, y } = await this.simulation.read();
    return types.map((one) => mean(y.filter((_, i) => type[i] === one)) - this.simulation.settings.faces[1]);
  }

  private async displacements(): Promise<Map<number, number>> {
    const { id, type, x, y } = await this.simulation.read({ unwrap: true });
    const squares = new Map<number, number[]>();
    for (let i = 0; i < id.length; i++) {
      const from = this.initial.origins.get(id[i]);
      if (!from) continue;
      if (!squares.has(type[i])) squares.set(type[i], []);
      squares.get(type[i])!.push((x[i] - from[0]) ** 2 + (y[i] - from[1]) ** 2);
    }
    return new Map([...squares].map(([type, values]) => [type, mean(values)]));
  }

  /** A second method may have lost discs that the first still has. A scene's event passes over those too. */
  private async removeThoseLeft(ids: number[]): Promise<void> {
    const present = new Set((await this.simulation.read()).id);
    await this.simulation.remove(ids.filter((id) => present.has(id)));
  }
}
