// What a worker does, since it would hold up the controls: building scenes, the CPU back end, files and benchmarks.
import {
  bench,
  countDiscs,
  createSimulation,
  parseScene,
  report,
  writeParticles,
  type Method,
  type Simulation,
  type SimulationOptions,
  type WriteOptions,
} from '../../../index.js';
import { readFile } from '../../files/reading.js';
import { sceneOf, type Recipe } from '../../link/recipe.js';
import { grouped } from '../../ui/format.js';
import { describeDiscs, type InitialDiscs } from '../initial-discs.js';
import { SimulationProxy } from '../simulation-proxy.js';
import { kindOf, type Snapshot } from '../snapshots.js';

/** The most discs that may be built, and what sets that limit. */
export interface Capacity {
  most: number;
  holder: string;
}

/** For a run that is only read: this back end is the quickest to open. */
const UNSTEPPED = { backend: 'reference' } as const;

function assertHolds(count: number, { most, holder }: Capacity): void {
  if (count > most)
    throw new Error(`${grouped(count)} discs are too many: ${holder} holds at most ${grouped(most)}.`);
}

export const calls = {
  async build(recipe: Recipe, methods: Method[], capacity: Capacity): Promise<Snapshot> {
    assertHolds(recipe.options.count ?? 0, capacity);
    const source = recipe.checkpoint ?? parseScene(sceneOf(recipe));
    if (!(source instanceof Uint8Array)) assertHolds(countDiscs(source), capacity);
    const checkpoints: Snapshot['checkpoints'] = {};
    let first: Simulation | undefined;
    for (const method of methods) {
      if (checkpoints[kindOf(method)]) continue;
      const simulation = await createSimulation(source, { method, ...UNSTEPPED });
      assertHolds(simulation.count, capacity);
      checkpoints[kindOf(method)] = await simulation.save();
      first ??= simulation;
    }
    const initial = await describeDiscs(first!, recipe.scene?.expect);
    return { step: first!.settings.step, events: [], checkpoints, initial };
  },

  async simulate(
    checkpoint: Uint8Array,
    initial: InitialDiscs,
    options: SimulationOptions,
  ): Promise<SimulationProxy> {
    return new SimulationProxy(await createSimulation(checkpoint, options), initial);
  },

  read: readFile,

  async write(checkpoint: Uint8Array, format: WriteOptions['format']): Promise<Blob> {
    const simulation = await createSimulation(checkpoint, UNSTEPPED);
    const particles = { ...(await simulation.read()), bonds: await simulation.bonds() };
    return new Blob([...writeParticles(particles, { format, settings: simulation.settings })]);
  },

  bench,
  report,
};

export type WorkerCalls = typeof calls;
