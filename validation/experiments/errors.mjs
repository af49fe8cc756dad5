// A standard error is right if two runs in three lie within it of the true mean.
import { gas, inTurn, mean, measureSettled, times } from '../lab.mjs';
import { near } from '../rows.mjs';

const MEANS = {
  compressibility: (results) => results.compressibility,
  'the collision rate': (results) => results.collisionRate,
  "a wall's pressure": (results) => results.wallPressure.top,
};

export const errorBars = {
  // The share scatters by itself: by 11% of its value over 40 seeds, and by 3.5% over 400.
  quick: { seeds: 40, count: 100, steps: 600, within: 0.3 },
  full: { seeds: 400, count: 200, steps: 4000, within: 0.1 },
  async run(simulate, { seeds, count, steps, within }) {
    const runs = await inTurn(times(seeds, Number), (seed) => {
      const scene = gas(count, 0.3, { seed, dt: 0.1 });
      scene.box.y = 'wall';
      return simulate(scene, (simulation) => measureSettled(simulation, 200, steps), 'grid');
    });
    const rows = Object.entries(MEANS).map(([name, valueOf]) => {
      const right = mean(runs.map(valueOf));
      const share = mean(runs.map((run) => Number(Math.abs(valueOf(run) - right) < valueOf(run.errors))));
      return near(`Share of ${seeds} seeds within one error of their mean: ${name}`, share, 2 / 3, within);
    });
    return { rows };
  },
};
