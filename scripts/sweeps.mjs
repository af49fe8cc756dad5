// Checks that take too long for every commit. The soak runs them after its random scenes.
import { spawnSync } from 'node:child_process';
import { create } from 'webgpu';
import { METHODS, createSimulation, openDevice, presets, verify } from '../dist/node.js';

/** Dawn's devices last no longer than this. */
let gpu;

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
    ...{ hopper: 8, heap: 8, drum: 8, 'force-chains': 8 },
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
    for (const { code } of (await simulation.measure()).warnings) if (code !== 'drifting') codes.add(code);
  }
  simulation.destroy();
  return [...codes];
}

function faultsOfTests(...flags) {
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...flags];
  return spawnSync(process.execPath, vitest, { stdio: 'inherit' }).status === 0 ? [] : ['Some fail.'];
}

/** Each resolves to its faults, as sentences. */
const SWEEPS = {
  'the tests in tests/sweeps/': () => faultsOfTests('--project', 'sweeps'),
  'the tests with the tag "soak"': () =>
    faultsOfTests('--project', 'node', '--project', 'browser', '--tags-filter', 'soak'),
  async 'a million discs on every back end'() {
    const { differences } = await verify(presets.gas({ count: 1_000_000 }), { steps: 3 });
    return differences.map((difference) => JSON.stringify(difference));
  },
  async "a million grains, within WebGPU's default limits"() {
    await openDevice(); // which finds a driver
    const device = await (await (gpu ??= create([])).requestAdapter()).requestDevice();
    const scene = presets.hopper({ count: 1_000_000, packing: 0.75, temperature: 100 });
    const { same, runs } = await verify(scene, { device, steps: 20, methods: ['neighbors'] });
    device.destroy();
    return same && runs[0].collisions > 0 ? [] : ['The back ends differ, or no grains touched.'];
  },
  async 'a fountain that makes a million discs'() {
    // A disc is in the air for time 16, so there are 10,000.
    const scene = {
      box: { width: 3000, height: 60 },
      ...{ gravity: [0, -1], dt: 0.03, walls: { bottom: { open: true } } },
      emitters: [{ region: [0, 1, 3000, 3], rate: 625, velocity: [0, 8], temperature: 0.1 }],
    };
    const simulation = await createSimulation(scene, { backend: 'cpu' });
    const runUntil = async (made) => {
      while ((await simulation.measure()).added < made) await simulation.step(2000);
      return process.memoryUsage();
    };
    const early = await runUntil(1e5);
    await runUntil(5e5);
    const checkpoint = await simulation.save();
    const late = await runUntil(1e6);
    const resumed = await createSimulation(checkpoint, { backend: 'cpu' });
    await resumed.step(simulation.settings.step - resumed.settings.step);
    return [
      ...((await resumed.measure()).hash === (await simulation.measure()).hash
        ? []
        : ['The resumed run differs.']),
      ...(late.external < 1.5 * early.external
        ? []
        : [`Memory grew from ${early.external} to ${late.external} bytes.`]),
    ];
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
export async function runSweeps(pattern = /./) {
  let failed = 0;
  for (const [name, sweep] of Object.entries(SWEEPS).filter(([name]) => pattern.test(name))) {
    const faults = await sweep();
    console.log(`Sweep of ${name}: ${faults.join(' ') || 'passed.'}`);
    if (faults.length > 0) failed++;
  }
  return failed;
}
