// Checks that take too long for every commit. The soak runs them after its random scenes.
import { METHODS, createSimulation, presets } from '../dist/index.js';

async function measureAfter(scene, steps, method) {
  const simulation = await createSimulation(scene, { method, backend: 'cpu' });
  await simulation.step(steps);
  return simulation.measure().finally(() => simulation.destroy());
}

/** Each resolves to its faults, as sentences. */
const SWEEPS = {
  async 'every method over 10,000 steps of a thousand discs'() {
    const faults = [];
    const exactHashes = new Set();
    for (const method of METHODS) {
      const { kineticEnergy, hash } = await measureAfter(presets.gas({ count: 1000 }), 10_000, method);
      if (!(Math.abs(kineticEnergy - 1000) < 0.1))
        faults.push(`${method} takes the energy from 1000 to ${kineticEnergy}.`);
      if (method !== 'stochastic') exactHashes.add(hash);
    }
    return exactHashes.size === 1 ? faults : [...faults, 'The exact methods end on different hashes.'];
  },
};

/** Prints each result, and resolves to the number that failed. */
export async function runSweeps() {
  let failed = 0;
  for (const [name, sweep] of Object.entries(SWEEPS)) {
    const faults = await sweep();
    console.log(`Sweep of ${name}: ${faults.join(' ') || 'passed.'}`);
    if (faults.length > 0) failed++;
  }
  return failed;
}
