// The soak's random scenes and what is checked on each. It runs in Node, in Deno and in a browser.
import fc from 'fast-check';
import { randomForces } from '../tests/support/random-forces.mjs';
import { isTooStrong, randomGrains, randomScenes } from '../tests/support/random-scenes.mjs';

/** Seeds to one scene whose steps run in slices. It is odd, so that those take each method in turn. */
const HEAVY_EVERY = 25;

/** The scene of a seed, and its number of steps. */
export function trialOf(seed) {
  const layouts = seed % HEAVY_EVERY === 0 ? ['blanket'] : undefined;
  const trials = fc.tuple(
    (seed % 11 > 7 && !layouts ? randomForces : seed % 7 < 3 ? randomGrains : randomScenes)({
      layouts,
      open: seed % 3 > 0,
    }),
    fc.integer({ min: 20, max: 80 }),
  );
  return fc.sample(trials, { seed, numRuns: 1, unbiased: true })[0];
}

/** What is summed over the discs apart from the steps, for all and for one type. */
async function readingsOf(simulation) {
  const readings = {};
  for (const type of [undefined, 1]) {
    readings[`bondOrder of type ${type}`] = await simulation.bondOrder({ type });
    readings[`displacement of type ${type}`] = await simulation.displacement({ type });
    readings[`speeds of type ${type}`] = await simulation.speeds({ type, component: 'x' });
    readings[`fields of type ${type}`] = await simulation.fields({ type, bins: 3 });
  }
  return readings;
}

async function afterSteps({ createSimulation }, source, steps, options, look) {
  const simulation = await createSimulation(source, options);
  return simulation
    .step(steps)
    .then(() => look(simulation))
    .finally(() => simulation.destroy());
}

/** The same run in two legs: on the GPU with lists that must grow, then from its checkpoint on the CPU. */
async function relay(library, scene, steps, { method, adapter }) {
  const [half, cpu] = [steps >> 1, { method, backend: 'cpu' }];
  const gpu = { method, backend: 'gpu', adapter, capacity: 1 };
  const [checkpoint, found] = await afterSteps(library, scene, half, gpu, async (first) => [
    await first.save(),
    await readingsOf(first),
  ]);
  for (const [name, reading] of Object.entries(await afterSteps(library, scene, half, cpu, readingsOf)))
    if (JSON.stringify(reading) !== JSON.stringify(found[name])) throw new Error(`${name} differs`);
  return (await afterSteps(library, checkpoint, steps - half, cpu, (second) => second.measure())).hash;
}

async function outcomeOf(library, seed, adapter) {
  const [scene, steps] = trialOf(seed);
  const { runs, differences, same } = await library.verify(scene, { steps, adapter });
  if (!same) return { fault: JSON.stringify(differences) };
  const { method, hash } = runs[(2 * seed) % runs.length];
  const relayed = await relay(library, scene, steps, { method, adapter });
  return relayed === hash ? { method, hash } : { fault: `${method} differs after growing and resuming` };
}

/** Yields `{ adapter }`, then for each scene `{ seed, fault }` or `{ seed, method, hash }`. */
export async function* soak(library, { firstSeed, minutes, adapter }) {
  yield { adapter: (await library.gpuInfo({ adapter })).name };
  const end = Date.now() + 60_000 * minutes;
  let seed = firstSeed;
  do {
    const outcome = await outcomeOf(library, seed, adapter).catch((error) =>
      isTooStrong(error) ? undefined : { fault: String(error) },
    );
    if (outcome) yield { seed, ...outcome };
    seed++;
  } while (Date.now() < end);
}
