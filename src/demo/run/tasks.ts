// All that could hold up the controls: building scenes, the CPU back end, files and benchmarks.
import {
  bench,
  countDiscs,
  createSimulation,
  parseScene,
  report,
  writeParticles,
  type Method,
  type WriteOptions,
} from '../../index.js';
import { sceneOf, type Recipe } from '../link/recipe.js';
import { grouped } from '../ui/format.js';
import { takeCensus, type Census } from './census.js';
import { Driver } from './driver.js';
import { readFile } from './reading.js';
import type { Snapshot } from './snapshots.js';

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

export const tasks = {
  async build(recipe: Recipe, method: Method, capacity: Capacity): Promise<Snapshot> {
    assertHolds(recipe.options.count ?? 0, capacity);
    const source = recipe.checkpoint ?? parseScene(sceneOf(recipe));
    if (!(source instanceof Uint8Array)) assertHolds(countDiscs(source), capacity);
    const simulation = await createSimulation(source, { method, ...UNSTEPPED });
    assertHolds(simulation.count, capacity);
    const checkpoint = await simulation.save();
    return {
      step: simulation.settings.step,
      events: [],
      checkpoints: { exact: checkpoint, stochastic: checkpoint },
      bytes: checkpoint.length,
      census: await takeCensus(simulation, [recipe.scene?.expect?.mass].flat()[0]),
    };
  },

  async drive(checkpoint: Uint8Array, census: Census, method: Method): Promise<Driver> {
    return new Driver(await createSimulation(checkpoint, { backend: 'cpu', method }), census);
  },

  read: readFile,

  async write(checkpoint: Uint8Array, format: WriteOptions['format']): Promise<Blob> {
    const simulation = await createSimulation(checkpoint, UNSTEPPED);
    return new Blob([...writeParticles(await simulation.read(), { format, settings: simulation.settings })]);
  },

  bench,
  report,
};

export type Tasks = typeof tasks;
