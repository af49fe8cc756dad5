import { inTurn } from '../lab.mjs';
import { near } from '../rows.mjs';

/** Collisions of a light disc between a wall and a heavy one. `fastest` is the most that it moves in a step. */
export function countCollisions(simulate, mass, fastest, gap = 1) {
  const discs = [
    { x: 2, y: 1.5 },
    { x: 3 + gap, y: 1.5, vx: -1, mass },
  ];
  const scene = { box: { width: 64, height: 3 }, dt: fastest / Math.sqrt(mass), discs };
  return simulate(scene, async (simulation) => {
    for (;;) {
      await simulation.step(20);
      const [light, heavy] = (await simulation.read()).vx;
      if (light >= 0 && heavy >= light) break;
    }
    const { collisions, wallCollisions } = await simulation.measure();
    return collisions + wallCollisions;
  });
}

export const galperin = {
  quick: {},
  full: {},
  run: async (simulate) => ({
    rows: await inTurn([0, 1, 2], async (digits) => {
      const mass = 100 ** digits;
      const count = await countCollisions(simulate, mass, 0.5);
      return near(
        `Galperin's collisions, mass ratio ${mass.toLocaleString('en')}`,
        count,
        Math.floor(Math.PI * 10 ** digits),
        0,
      );
    }),
  }),
};
