// What the experiments share. Discs have diameter 1 and mass 1, and k_B is 1, unless one says otherwise.
import { createSimulation } from 'jostle2d/node';

/** The thermal speed times dt, in diameters, where an experiment does not take the default. */
export const TRAVEL = 0.01;

/** Gives `use` a simulation of the scene, and frees it afterwards. With a `method` of null the run chooses. */
export const simulateOn =
  (backend) =>
  async (scene, use, method = 'neighbors') => {
    const simulation = await createSimulation(scene, { backend, method: method ?? undefined });
    try {
      return await use(simulation);
    } finally {
      simulation.destroy();
    }
  };

export const times = (count, value) => Array.from({ length: count }, (_, k) => value(k));
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);

/** The mean of equally long lists, place by place. */
export const meanOfLists = (lists) => times(lists[0].length, (k) => mean(lists.map((list) => list[k])));

/** The results of `value`, awaited one after another. */
export async function inTurn(items, value) {
  const results = [];
  for (const item of items) results.push(await value(item));
  return results;
}

/** What `look` finds after each of `frames` stretches of `every` steps. */
export const film = (simulation, frames, every, look) =>
  inTurn(times(frames, Number), async (frame) => {
    await simulation.step(every);
    return look(frame);
  });

/** A periodic square of gas at temperature 1. */
export function gas(count, packing, settings = {}) {
  const side = Math.sqrt((count * Math.PI) / 4 / packing);
  const box = { width: side, height: side, x: 'periodic', y: 'periodic' };
  return { box, dt: TRAVEL, fill: [{ count }], ...settings };
}

/** Counters and averages over `steps`, once the gas has forgotten how it was laid out. */
export async function measureSettled(simulation, warmup, steps) {
  await simulation.step(warmup);
  await simulation.resetAverages();
  await simulation.step(steps);
  return simulation.measure();
}

export const collisionsPerDisc = ({ collisions, count, steps, dt }) => (2 * collisions) / count / steps / dt;

/** Kinetic and potential energy, above resting on the floor. */
export async function totalEnergy(simulation) {
  const { y, vx, vy, radius, mass } = await simulation.read();
  const pull = simulation.settings.gravity[1];
  return sum(mass.map((m, i) => m * ((vx[i] ** 2 + vy[i] ** 2) / 2 - pull * (y[i] - radius[i]))));
}
