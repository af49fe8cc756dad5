// A flowing silo of soft grains, beside one core of LAMMPS at the same dt and stiffness.
import { runInLammps } from '../validation/lammps.mjs';
import { silo } from '../validation/silo.mjs';
import { withCpuSimulation } from './ours.js';
import { summarise } from './pace.js';

const COUNTS = [10_000, 100_000];
/** Silos of so many grains stand side by side, each with its own gap. */
const TILE = 1000;
/** By then the grains have landed and flow. */
const SETTLING_STEPS = 8000;
const GRAIN_STEPS_A_REPEAT = 1e7;
/** LAMMPS gets the best of these. */
const SKINS = [0.1, 0.2];

export async function flowingSilo(count) {
  const scene = silo({ count: TILE, gap: 8 });
  const state = await withCpuSimulation(
    scene,
    (run) => run.step(SETTLING_STEPS).then(() => run.read()),
    'neighbors',
  );
  const { width } = scene.box;
  const copy = (tile) =>
    Array.from(state.x, (x, i) => ({
      x: x + tile * width,
      ...Object.fromEntries(
        ['y', 'vx', 'vy', 'radius', 'spin', 'pinned'].map((name) => [name, state[name][i]]),
      ),
    }));
  const discs = Array.from({ length: count / TILE }, (_, tile) => copy(tile)).flat();
  return { ...scene, box: { ...scene.box, width: (width * count) / TILE }, discs };
}

async function timeOurs(simulation, stretches) {
  const times = [];
  for (const steps of stretches) {
    const start = performance.now();
    await simulation.step(steps);
    times.push((performance.now() - start) / steps);
  }
  return summarise(times.slice(1)).msPerStep;
}

/** `lammpsMs` is left out where it is not installed. */
export async function timeSilos({ repeats }) {
  const rows = [];
  for (const size of COUNTS) {
    const [scene, steps] = [await flowingSilo(size), GRAIN_STEPS_A_REPEAT / size];
    const stretches = Array(repeats + 1).fill(steps);
    const msPerStep = await withCpuSimulation(
      scene,
      (simulation) => timeOurs(simulation, stretches),
      'neighbors',
    );
    const theirs = (skin) =>
      summarise(
        runInLammps(scene, stretches, skin)
          .seconds.slice(1)
          .map((seconds) => (1000 * seconds) / steps),
      ).msPerStep;
    try {
      rows.push({ size, msPerStep, lammpsMs: Math.min(...SKINS.map(theirs)) });
    } catch (error) {
      if (error.cause?.code !== 'ENOENT') throw error;
      rows.push({ size, msPerStep });
    }
  }
  return rows;
}
