// A standard error is right if two runs in three lie within it of the true mean.
import { gas, inTurn, mean, measureSettled, times } from '../lab.mjs';
import { near } from '../rows.mjs';

function channel(count, seed, walls) {
  const scene = gas(count, 0.3, { seed, dt: 0.1, walls });
  return { ...scene, box: { ...scene.box, y: 'wall' } };
}

/** Each has a `scene`, what to `measure` in it, and the `means` in the results. */
const CASES = {
  mirrors: {
    scene: channel,
    measure: (simulation, steps) => measureSettled(simulation, 200, steps),
    means: {
      compressibility: (results) => results.compressibility,
      'the collision rate': (results) => results.collisionRate,
      "a wall's pressure": (results) => results.wallPressure.top,
    },
  },
  // Heat takes some 400 steps to cross the gas. Blocks that are not far longer give errors that are off by a tenth.
  heated: {
    scene: (count, seed) =>
      channel(count, seed, { bottom: { temperature: 1.2, slide: 0.3 }, top: { temperature: 0.8 } }),
    measure: (simulation, steps) => measureSettled(simulation, 2000, 12 * steps),
    means: {
      "a heated wall's pressure": (results) => results.wallPressure.top,
      'its shear': (results) => results.wallShear.top,
      'its heat': (results) => results.wallHeat.top,
    },
  },
};

export const errorBars = {
  // The share scatters by itself: by 11% of its value over 40 seeds, and by 2.5% over 800.
  quick: { cases: ['mirrors'], seeds: 40, count: 100, steps: 600, within: 0.3 },
  full: { cases: Object.keys(CASES), seeds: 800, count: 200, steps: 4000, within: 0.1 },
  async run(simulate, { cases, seeds, count, steps, within }) {
    const rows = await inTurn(cases, async (key) => {
      const { scene, measure, means } = CASES[key];
      const runs = await inTurn(times(seeds, Number), (seed) =>
        simulate(scene(count, seed), (simulation) => measure(simulation, steps), 'grid'),
      );
      return Object.entries(means).map(([name, valueOf]) => {
        const right = mean(runs.map(valueOf));
        const share = mean(runs.map((run) => Number(Math.abs(valueOf(run) - right) < valueOf(run.errors))));
        return near(`Share of ${seeds} seeds within one error of their mean: ${name}`, share, 2 / 3, within);
      });
    });
    return { rows: rows.flat() };
  },
};
