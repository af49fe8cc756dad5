import { createSimulation, presets } from '../../dist/node.js';
import { shuffledColumnsOf } from './discs.js';

const LARGEST_TILE = 10_000;
const RESTITUTION = 0.5;
const ROUNDS = 10;
const STEPS_A_ROUND = 100;
/** Clusters meet at this temperature's speed without crushing one another. */
const TEMPERATURE = 0.25;

/** Speeding all discs up between rounds only rescales time, and saves the steps that a cold gas would need. */
async function cooled(count) {
  const { fill, ...settings } = presets.gas({ count, restitution: RESTITUTION });
  let scene = { ...settings, fill };
  for (let round = 0; round < ROUNDS; round++) {
    const simulation = await createSimulation(scene, { backend: 'cpu' });
    await simulation.step(STEPS_A_ROUND);
    const { x, y, vx, vy } = await simulation.read();
    const speedUp = Math.sqrt(TEMPERATURE / (await simulation.measure()).temperature);
    simulation.destroy();
    scene = { ...settings, discs: { x, y, vx: vx.map((v) => v * speedUp), vy: vy.map((v) => v * speedUp) } };
  }
  return scene;
}

/** A periodic box of cooled gas, repeated across and up. The count is rounded to whole tiles. */
export async function clusters(count) {
  const across = Math.ceil(Math.sqrt(count / LARGEST_TILE));
  const perTile = Math.round(count / across ** 2);
  const { box, discs, ...settings } = await cooled(perTile);
  return {
    ...settings,
    box: { ...box, width: across * box.width, height: across * box.height },
    discs: shuffledColumnsOf(perTile * across ** 2, (k) => {
      const [tile, i] = [Math.floor(k / perTile), k % perTile];
      return {
        x: discs.x[i] + (tile % across) * box.width,
        y: discs.y[i] + Math.floor(tile / across) * box.height,
        vx: discs.vx[i],
        vy: discs.vy[i],
      };
    }),
  };
}
