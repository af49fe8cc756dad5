// Which rows a run has.
import { METHODS } from '../dist/node.js';
import { withCpuSimulation } from './ours.js';
import { PEERS } from './peers/index.js';
import { scenes } from './scenes/index.js';

export const PARTS = ['methods', 'peers', 'scenes', 'frames', 'pairs', 'races'];

const COUNTS = [100, 1000, 10_000, 100_000, 1_000_000];
const REAL_GPU_COUNTS = [4_000_000, 16_000_000];
const MOST_FRAME_DISCS = 1_000_000;
const SPARSE_COUNT = 1000;
const SCENE_COUNTS = { cpu: 100_000, gpu: 1_000_000, software: 10_000 };

/** Or the first rows would time JavaScript that is not yet compiled. */
async function warmUp() {
  for (const method of METHODS)
    await withCpuSimulation(scenes.gas(500), (simulation) => simulation.step(300), method);
}

async function runGas(runner, size, { parts, methods, backends, peers }) {
  if (parts.includes('methods'))
    for (const backend of backends)
      for (const method of methods) await runner.ours('gas', size, method, backend);
  if (!parts.includes('peers')) return;
  for (const peer of peers.filter((name) => backends.includes(PEERS[name].backend))) {
    await runner.ours('gas', size, 'grid', PEERS[peer].backend);
    await runner.peer(peer, size);
  }
}

async function runScene(runner, scene, size, backend) {
  await runner.ours('gas', size, 'grid', backend);
  await runner.ours(scene, size, 'grid', backend);
  if (scene === 'shortStep') await runner.ours(scene, size, 'neighbors', backend);
}

export async function runParts(runner, options, hasRealGpu) {
  const { counts = hasRealGpu ? [...COUNTS, ...REAL_GPU_COUNTS] : COUNTS, sceneCount } = options;
  await warmUp();
  for (const size of counts.toSorted((a, b) => a - b)) await runGas(runner, size, options);
  if (options.parts.includes('frames')) await runner.frames(Math.min(MOST_FRAME_DISCS, Math.max(...counts)));
  if (!options.parts.includes('scenes')) return;
  for (const scene of options.scenes) {
    for (const backend of options.backends) {
      const place = backend === 'gpu' && !hasRealGpu ? 'software' : backend;
      const size = sceneCount ?? SCENE_COUNTS[place];
      await runScene(runner, scene, scene === 'sparse' ? SPARSE_COUNT : size, backend);
    }
  }
}
