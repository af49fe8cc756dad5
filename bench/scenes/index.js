// The benchmark's scenes. Each takes a count, and gives a scene or the promise of one.
import { presets } from '../../dist/node.js';
import { clusters } from './clusters.js';
import { lattice } from './lattice.js';
import { pile } from './pile.js';

const PACKING = presets.gas.defaults.packing;
const LARGE_RADIUS = 20;
const SMALL_TO_A_LARGE = 10_000;

const gas = (count) => presets.gas({ count, dt: 0.1 });

function gasIn(count, width, height) {
  const scene = gas(count);
  return { ...scene, box: { ...scene.box, width, height } };
}

/** The small discs keep the packing of `gas` in the room that the large ones leave. */
function mixed(count) {
  const large = Math.ceil(count / SMALL_TO_A_LARGE);
  const area = Math.PI * (count / 4 / PACKING + large * LARGE_RADIUS ** 2);
  const side = Math.max(4 * LARGE_RADIUS, Math.sqrt(area));
  return {
    ...gasIn(count, side, side),
    fill: [
      { count: count - large, radius: 0.5, mass: 1 },
      { count: large, radius: LARGE_RADIUS, mass: (2 * LARGE_RADIUS) ** 2 },
    ],
  };
}

export const scenes = {
  gas,
  shortStep: (count) => presets.gas({ count, dt: 0.005 }),
  dense: (count) => presets.gas({ count, packing: 0.7, dt: 0.02 }),
  pile,
  lattice,
  mixed,
  clusters,
  sparse: (count) => gasIn(count, 1e6, 1e6),
  tall: (count) => gasIn(count, 10, (count * Math.PI) / 4 / PACKING / 10),
};

export const titles = {
  gas: 'gas',
  shortStep: 'gas at `dt` 0.005',
  dense: 'packing 0.7',
  pile: 'resting pile',
  lattice: 'ordered lattice',
  mixed: 'mixed sizes',
  clusters: 'clusters',
  sparse: 'sparse box',
  tall: 'tall box',
};
