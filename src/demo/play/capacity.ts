// How many discs this machine moves at 60 frames a second.
import { presets } from '../../index.js';
import type { BackendChoice, Plan } from '../link/recipe.js';
import { CPU, type Backend } from '../run/backend.js';
import { STEPPING_MS } from '../run/pace.js';
import { Run } from '../run/run.js';
import { Snapshots } from '../run/snapshots.js';

/** More would keep the visitor waiting while they are placed. */
const SIZES = [1e6, 5e5, 2.5e5, 1e5, 5e4, 3e4, 2e4, 1e4, 5000, 2000];

/** `aFrame` is the steps that a frame must have room for. A large box needs more of them to look alive. */
const TRIALS = {
  gpu: { count: 100_000, steps: 60, aFrame: 5 },
  cpu: { count: 4000, steps: 25, aFrame: 2 },
};

async function measure(backend: Backend): Promise<number> {
  if (backend.gpu?.software) return SIZES.at(-1)!;
  if (backend.gpu?.failedTests.length) return realTimeCount(CPU);
  const { count, steps, aFrame } = TRIALS[backend.name];
  const lifetime = new AbortController();
  try {
    const plan: Plan = { recipe: { preset: 'gas', options: { count } }, acts: [], methods: ['grid'] };
    const run = await Run.open({ plan, snapshots: new Snapshots(), step: 0, lifetime }, backend);
    let quickest = Infinity;
    for (let trial = 0; trial < 3; trial++) {
      const started = performance.now();
      await run.step(steps);
      quickest = Math.min(quickest, (performance.now() - started) / steps);
    }
    return SIZES.find((size) => size <= (count * STEPPING_MS) / aFrame / quickest) ?? SIZES.at(-1)!;
  } catch {
    return presets.gas.defaults.count; // the run itself will meet the fault, and tell of it
  } finally {
    lifetime.abort();
  }
}

const measured: Partial<Record<BackendChoice, Promise<number>>> = {};

export const realTimeCount = (backend: Backend): Promise<number> =>
  (measured[backend.name] ??= measure(backend));
