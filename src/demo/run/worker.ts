// All that could hold up the controls: building scenes, the CPU back end, files and benchmarks.
import { expose, proxy, transfer } from 'comlink';
import {
  bench,
  checkFileSize,
  countDiscs,
  createSimulation,
  parseScene,
  readSource,
  report,
  writeParticles,
  type Method,
  type Particles,
  type WriteOptions,
} from '../../index.js';
import { sceneOf, type Recipe } from '../link/recipe.js';
import { grouped, rounded } from '../ui/format.js';
import { Driver, type Census, type Frame } from './driver.js';

export interface Start {
  checkpoint: Uint8Array;
  census: Census;
}

/** The most discs that may be built, and what sets that limit. */
export interface Capacity {
  most: number;
  holder: string;
}

/** For a run that is only read: this back end is the quickest to open. */
const UNSTEPPED = { backend: 'reference' } as const;
const MASS_SAMPLES = 10_000;

function takeCensus({ mass, type }: Particles): Census {
  const samples = Math.min(MASS_SAMPLES, mass.length);
  const shares = new Map<number, number>();
  for (let k = 0; k < samples; k++) {
    const sample = rounded(mass[Math.floor((k * mass.length) / samples)], 2);
    shares.set(sample, (shares.get(sample) ?? 0) + 1 / samples);
  }
  return {
    count: mass.length,
    totalMass: mass.reduce((sum, value) => sum + value),
    masses: [...shares],
    types: [...new Set(type)].sort((a, b) => a - b),
  };
}

function assertHolds(count: number, { most, holder }: Capacity): void {
  if (count > most)
    throw new Error(`${grouped(count)} discs are too many: ${holder} holds at most ${grouped(most)}.`);
}

class WorkerDriver extends Driver {
  override async frame(withCollisions: boolean): Promise<Frame> {
    const frame = await super.frame(withCollisions);
    return transfer(
      frame,
      Object.values(frame).flatMap((column) => column?.buffer ?? []),
    );
  }
}

const tasks = {
  async build(recipe: Recipe, method: Method, capacity: Capacity): Promise<Start> {
    assertHolds(recipe.options.count ?? 0, capacity);
    const source = recipe.checkpoint ?? parseScene(sceneOf(recipe));
    if (!(source instanceof Uint8Array)) assertHolds(countDiscs(source), capacity);
    const simulation = await createSimulation(source, { method, ...UNSTEPPED });
    assertHolds(simulation.count, capacity);
    const start = { checkpoint: await simulation.save(), census: takeCensus(await simulation.read()) };
    return transfer(start, [start.checkpoint.buffer]);
  },

  async drive({ checkpoint, census }: Start, method: Method): Promise<Driver> {
    return proxy(new WorkerDriver(await createSimulation(checkpoint, { backend: 'cpu', method }), census));
  },

  async read(file: File): Promise<ReturnType<typeof readSource>> {
    checkFileSize(file.size, new Uint8Array(await file.slice(0, 8).arrayBuffer()), file.name);
    return readSource(new Uint8Array(await file.arrayBuffer()), { name: file.name });
  },

  async write(checkpoint: Uint8Array, format: WriteOptions['format']): Promise<Blob> {
    const simulation = await createSimulation(checkpoint, UNSTEPPED);
    return new Blob([...writeParticles(await simulation.read(), { format, settings: simulation.settings })]);
  },

  bench,
  report,
};

export type Tasks = typeof tasks;
expose(tasks);
