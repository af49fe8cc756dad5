// How many discs this machine moves at 60 frames a second.
import { presets } from '../../index.js';
import type { Backend } from '../link/recipe.js';
import type { Machine } from '../run/machine.js';
import { STEPPING_MS } from '../run/pace.js';
import { Session } from '../run/session.js';

/** More would keep the visitor waiting while they are placed. */
const SIZES = [1e6, 5e5, 2.5e5, 1e5, 5e4, 3e4, 2e4, 1e4, 5000, 2000];

/** `aFrame` is the steps that a frame must have room for. A large box needs more of them to look alive. */
const TRIALS = {
  gpu: { count: 100_000, steps: 60, aFrame: 5 },
  cpu: { count: 4000, steps: 25, aFrame: 2 },
};

async function measure(machine: Machine): Promise<number> {
  if (machine.gpu?.software) return SIZES.at(-1)!;
  const { count, steps, aFrame } = TRIALS[machine.backend];
  const life = new AbortController();
  try {
    const session = await Session.open(
      { recipe: { preset: 'gas', options: { count } }, acts: [], methods: ['grid'] },
      machine,
      life,
    );
    let quickest = Infinity;
    for (let trial = 0; trial < 3; trial++) {
      const started = performance.now();
      await session.step(steps);
      quickest = Math.min(quickest, (performance.now() - started) / steps);
    }
    return SIZES.find((size) => size <= (count * STEPPING_MS) / aFrame / quickest) ?? SIZES.at(-1)!;
  } catch {
    return presets.gas.defaults.count; // the run itself will meet the fault, and tell of it
  } finally {
    life.abort();
  }
}

const measured: Partial<Record<Backend, Promise<number>>> = {};

export const fluentCount = (machine: Machine): Promise<number> =>
  (measured[machine.backend] ??= measure(machine));
