// A flowing silo of soft grains, beside one core of LAMMPS at the same dt and stiffness.
import { runInLammps } from '../validation/lammps.mjs';
import { silo } from '../validation/silo.mjs';
import { withCpuSimulation } from './ours.js';

/** Silos of so many grains stand side by side, each with its own gap. */
const TILE = 1000;
/** By then the grains have landed and flow. */
const SETTLING_STEPS = 8000;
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

/** Its milliseconds for a step. */
export const siloInLammps = (scene, steps) =>
  Math.min(...SKINS.map((skin) => (1000 * runInLammps(scene, [steps, steps], skin).seconds[1]) / steps));
