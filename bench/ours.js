// Rows of our own methods, through the built library.
import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { bench, createSimulation } from '../dist/node.js';
import { LeftOut, summarise } from './pace.js';

/** A repeat of `neighbors` has to span builds of its list. */
const FEWEST_STEPS = { neighbors: 12 };
/** Keeps the repeats within what `bench` allows brute force, on a real GPU and elsewhere. */
const [MOST_GPU_CHECKS, MOST_CHECKS] = [5e11, 3e9];
/** With fewer discs a step is mostly fixed costs, and says little about a larger count. */
const TELLING_COUNT = 10_000;

export async function withCpuSimulation(source, use, method = 'grid') {
  const simulation = await createSimulation(source, { backend: 'cpu', method, threads: 1 });
  try {
    return await use(simulation);
  } finally {
    simulation.destroy();
  }
}

export async function arrayBytes() {
  // Collected arrays are freed on another thread, a little later.
  for (let round = 0; round < 3; round++) await sleep(10, globalThis.gc());
  return process.memoryUsage().external;
}

async function cpuBytesPerDisc(source, method) {
  const before = await arrayBytes();
  const held = async (simulation) => {
    await simulation.step(2);
    return ((await arrayBytes()) - before) / simulation.count;
  };
  return withCpuSimulation(source, held, method);
}

/** Refuses a row, before its scene is built, where a smaller one shows that it would take too long. */
export function assertAffordable({ size, method }, smaller, pace) {
  if (!(smaller?.size >= TELLING_COUNT)) return;
  const growth = (size / smaller.size) ** (method === 'brute' ? 2 : 1);
  pace.stepsFor(smaller.msPerStep * growth, FEWEST_STEPS[method]);
}

export async function timeOurs(source, { scene, size, method, backend }, { device, info }, pace) {
  const signal = AbortSignal.timeout(Math.ceil(1000 * pace.patience));
  async function time(options) {
    const { runs, skipped } = await bench(source, {
      methods: [method],
      backends: [backend],
      device,
      threads: 1,
      signal,
      ...options,
    });
    if (skipped.length > 0) throw new LeftOut('brute force would take minutes');
    return runs[0];
  }
  const trial = await time({ steps: 1, repeats: 1 });
  const { repeats } = pace;
  const mostChecks = backend === 'gpu' && !info.software ? MOST_GPU_CHECKS : MOST_CHECKS;
  const mostSteps = method === 'brute' ? Math.ceil(mostChecks / (repeats + 1) / (size ** 2 / 2)) : Infinity;
  const stepsAt = ({ msPerStep }) => Math.min(mostSteps, pace.stepsFor(msPerStep, FEWEST_STEPS[method]));
  // A first step is slow until it is compiled, and would leave too few steps for a warm-up.
  const steps = stepsAt(trial.msPerStep < 100 ? await time({ steps: stepsAt(trial), repeats: 1 }) : trial);
  const run = await time({ steps, repeats, profile: info?.timestamps, yardstick: scene === 'gas' });
  if (
    backend === 'cpu' &&
    scene === 'gas' &&
    method === 'grid' &&
    size >= TELLING_COUNT &&
    availableParallelism() > 1
  )
    run.twoThreads = { msPerStep: (await time({ steps, repeats, threads: 2 })).msPerStep };
  if (backend === 'cpu' && method !== 'brute') run.bytesPerDisc = await cpuBytesPerDisc(source, method);
  if (backend === 'cpu' && scene === 'gas' && method === 'grid') run.startMs = timeStart(size, pace);
  return run;
}

/** The milliseconds from the command's start until it has taken one step of `gas` on the CPU, and ended. */
export function timeStart(size, { repeats }) {
  const command = [
    fileURLToPath(new URL('../dist/cli.js', import.meta.url)),
    ...`run gas --count ${size} --steps 1 --backend cpu`.split(' '),
  ];
  function once() {
    const started = performance.now();
    if (spawnSync(process.execPath, command).status !== 0) throw new Error('the command failed');
    return performance.now() - started;
  }
  return summarise(Array.from({ length: repeats }, once)).msPerStep;
}
