// All the buffers of one scene and method on a device.
import { planFor, type EngineStart, type Method } from '../model/engine.js';
import { planSearch, type GridPlan } from '../model/grid-plan.js';
import type { StepParameters } from '../model/parameters.js';
import { tooManyPairs } from '../model/limits.js';
import { layoutOf, unpack } from './layout.js';
import type { Overrides } from './pipelines.js';
import { shaders } from './shaders.js';
import { fixedSizes, listSizes, shapeFor, type ListName, type Shape } from './sizes.js';
import { capsulesValue, gridValue, paramsValue } from './values.js';
import { Workspace } from './workspace.js';

/** Entries for each disc that a list starts with: four times what `gas` needs, and a default skin's. */
const FIRST_CAPACITY = { contacts: 0.25, neighbors: 2.5 };
const LEAST_CAPACITY = 256;
const GROWTH = 1.5;

export const CONTROL = layoutOf(shaders.drain, 'control');
export const SHARDS = layoutOf(shaders.link, 'shards');

export interface RigOptions {
  /** The entries that each list starts with. Tests make it tiny. */
  capacity?: number;
  /** The waves of the first step. */
  waves?: number;
  /** Makes the grid method's cells reach this far beyond the radii. */
  margin?: number;
}

export class Rig extends Workspace {
  readonly method: Method;
  readonly count: number;
  readonly plan: GridPlan;
  readonly skin: number;
  readonly shapes = {} as Record<ListName, Shape>;
  overrides: Overrides = {};
  private params?: StepParameters;

  constructor(
    device: GPUDevice,
    { method, setup, discs, clock }: EngineStart,
    { capacity, margin }: RigOptions,
  ) {
    super(device);
    this.method = method;
    this.count = discs.count;
    this.skin = method === 'neighbors' ? setup.skin : 0;
    this.plan = margin ? planSearch(setup.box, discs.radius, margin) : planFor(method, setup, discs.radius);
    for (const [name, size] of Object.entries(fixedSizes(method, this.count, this.plan.binCount)))
      this.allocate(name, size);
    this.set(shaders.scatter, 'grid', gridValue(this.plan, margin ?? this.skin, method === 'neighbors'));
    this.set(shaders.drain, 'control', { step: clock.step });
    const first = (list: ListName): number =>
      capacity ?? Math.max(LEAST_CAPACITY, FIRST_CAPACITY[list] * this.count);
    this.resize('contacts', method === 'stochastic' ? 0 : first('contacts'));
    this.resize('neighbors', method === 'neighbors' ? first('neighbors') : 0);
  }

  /**
   * Takes the parameters for the steps from `step` on, and outdates the neighbour list.
   * Returns whether the stages must be made anew, as their buffers or their variants have changed.
   */
  configure(params: StepParameters, step: number): boolean {
    const hasNewObstacles = !this.params || params.obstacles !== this.params.obstacles;
    const wasHeated = this.overrides.HEATED;
    if (hasNewObstacles) this.set(shaders.drift, 'capsules', capsulesValue(params.obstacles));
    if (params.obstacles && !this.params?.obstacles)
      this.allocate('starts', this.count * layoutOf(shaders.holdBack, 'starts').stride!);
    this.params = params;
    this.set(shaders.drift, 'params', paramsValue(params, this.count));
    this.set(shaders.drift, 'stale', step + 1);
    const { levels } = this.plan;
    this.overrides = {
      HEATED: params.walls.some(({ heated }) => heated),
      OBSTACLES: params.obstacles !== undefined,
      KINETIC: params.sampling.kinetic,
      LEVELS: levels.length > 1,
      FOLDED: levels.some(({ x, y }) => x.bins < x.cells || y.bins < y.cells),
      BY_ID: this.method === 'stochastic',
    };
    return hasNewObstacles || this.overrides.HEATED !== wasHeated;
  }

  /** How many entries found no room in a list's last search. */
  async lostFrom(list: ListName): Promise<number> {
    const [bytes] = await this.fetch([list === 'contacts' ? 'shards' : 'neighbor_shards']);
    return unpack(SHARDS, bytes).lost;
  }

  /** Makes room for what a list has lost, and forgets the search that lost it. */
  grow(list: ListName, lost: number): void {
    const { shards, room, most } = this.shapes[list];
    if (shards * room === most || lost > most) throw tooManyPairs(most);
    this.resize(list, GROWTH * (shards * room + lost));
    this.submit((encoder) => ['heads', 'shards'].forEach((name) => encoder.clearBuffer(this.buffer(name))));
  }

  private resize(list: ListName, capacity: number): void {
    this.shapes[list] = shapeFor(list, this.count, capacity, this.device.limits);
    for (const [name, size] of Object.entries(listSizes(list, this.shapes[list]))) this.allocate(name, size);
    this.set(shaders.link, 'lists', this.shapes);
  }
}
