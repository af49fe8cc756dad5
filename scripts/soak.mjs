// `npm run soak -- [--minutes N] [--seed N] [--adapter NAME]`: random scenes, the CPU against the GPU.
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { createSimulation, gpuInfo, verify } from '../dist/node.js';
import { isTooStrong, randomScenes } from '../tests/support/random-scenes.mjs';
import { runSweeps } from './sweeps.mjs';

const text = { type: 'string' };
const { values } = parseArgs({ options: { minutes: text, seed: text, adapter: text } });
const { adapter } = values;
const minutes = Number(values.minutes ?? 1);
const firstSeed = Number(values.seed ?? Date.now() % 1e9);
if (!(minutes >= 0) || !Number.isInteger(firstSeed)) {
  console.error('--minutes takes a number of at least 0, and --seed a whole number.');
  process.exit(2);
}

/** Seeds to one scene whose steps run in slices. It is odd, so that those take each method in turn. */
const HEAVY_EVERY = 25;

/** The same run in two legs: on the GPU with lists that must grow, then from its checkpoint on the CPU. */
async function relay(scene, method, steps) {
  const first = await createSimulation(scene, { method, backend: 'gpu', adapter, capacity: 1 });
  const checkpoint = await first
    .step(steps >> 1)
    .then(() => first.save())
    .finally(() => first.destroy());
  const second = await createSimulation(checkpoint, { method, backend: 'cpu' });
  await second.step(steps - (steps >> 1));
  return (await second.measure()).hash;
}

async function faultsOf(seed) {
  const layouts = seed % HEAVY_EVERY === 0 ? ['blanket'] : undefined;
  const [[scene, steps]] = fc.sample(fc.tuple(randomScenes({ layouts }), fc.integer({ min: 20, max: 80 })), {
    seed,
    numRuns: 1,
    unbiased: true,
  });
  const { runs, differences, same } = await verify(scene, { steps, adapter });
  if (!same) return [JSON.stringify(differences)];
  const { method, hash } = runs[2 * (seed & 3)];
  return (await relay(scene, method, steps)) === hash ? [] : [`${method} differs after growing and resuming`];
}

console.log(`On ${(await gpuInfo({ adapter })).name}, from seed ${firstSeed}.`);
const end = Date.now() + 60_000 * minutes;
let [seed, scenes, failed] = [firstSeed, 0, 0];
do {
  const faults = await faultsOf(seed).catch((error) => (isTooStrong(error) ? undefined : [String(error)]));
  if (faults) scenes++;
  if (faults?.length > 0) {
    failed++;
    console.log(`Seed ${seed}: ${faults.join(' ')}\n  Repeat it: npm run soak -- --seed ${seed} --minutes 0`);
  }
  seed++;
} while (Date.now() < end);
console.log(`${scenes} scenes, ${failed} with a difference or an error.`);
if (minutes > 0) failed += await runSweeps();
process.exitCode = failed > 0 ? 1 : 0;
