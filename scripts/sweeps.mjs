// Checks that take too long for every commit. The soak runs them after its random scenes.
import { METHODS, createSimulation, presets, verify } from '../dist/node.js';

async function measureAfter(scene, steps, method) {
  const simulation = await createSimulation(scene, { method, backend: 'cpu' });
  await simulation.step(steps);
  return simulation.measure().finally(() => simulation.destroy());
}

/** Until walls have stopped and grains have landed, which takes longer in a larger box. */
function showTime(name, times) {
  const growing = {
    crystal: 70,
    piston: 100,
    'shock-tube': 100,
    pile: 12,
    galton: 100,
    shaker: 30,
    atmosphere: 100,
  };
  return name in growing ? growing[name] * Math.sqrt(times) : 100;
}

/** Over each of 40 stretches, as the page measures them. */
async function warningsOf(scene, time) {
  const simulation = await createSimulation(scene, { backend: 'cpu' });
  const codes = new Set();
  for (let stretch = 0; stretch < 40; stretch++) {
    await simulation.resetAverages();
    await simulation.advance(time / 40);
    for (const { code } of (await simulation.measure()).warnings) codes.add(code);
  }
  simulation.destroy();
  return [...codes];
}

/** Each resolves to its faults, as sentences. */
const SWEEPS = {
  async 'a million discs on every back end'() {
    const { differences } = await verify(presets.gas({ count: 1_000_000 }), { steps: 3 });
    return differences.map((difference) => JSON.stringify(difference));
  },
  async 'every preset through its show, at its own count and ten times that'() {
    const faults = [];
    for (const [name, preset] of Object.entries(presets)) {
      for (const times of [1, 10]) {
        const codes = await warningsOf(
          preset({ count: times * preset.defaults.count }),
          showTime(name, times),
        );
        if (codes.length > 0)
          faults.push(`${name} at ${times} times its count warns of ${codes.join(', ')}.`);
      }
    }
    return faults;
  },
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
