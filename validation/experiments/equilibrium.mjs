// Gases that start far from equilibrium, averaged over time once they have reached it.
import { theory } from 'jostle2d/node';
import { TRAVEL, film, gas, largest, mean, meanOfLists, sum } from '../lab.mjs';
import { atMost, near } from '../rows.mjs';

const COUNT = 1000;

export const maxwell = {
  quick: { frames: 500 },
  full: { frames: 1500 },
  async run(simulate, { frames }) {
    const scene = gas(COUNT, 0.3);
    const { x, y } = await simulate(scene, (simulation) => simulation.read());
    const [vx, vy] = [Math.cos, Math.sin].map((part) =>
      x.map((_, i) => Math.SQRT2 * part((2 * Math.PI * i) / COUNT)),
    );
    const histograms = await simulate({ ...scene, fill: [], discs: { x, y, vx, vy } }, async (simulation) => {
      await simulation.step(500);
      return film(simulation, frames, 50, () => simulation.speeds({ bins: 20, max: 5 }));
    });
    const speeds = [...histograms[0].speed];
    const density = meanOfLists(histograms.map((histogram) => histogram.density));
    const moment = (power) => sum(speeds.map((speed, k) => speed ** power * density[k])) / sum(density);
    const gap = largest(speeds.map((speed, k) => Math.abs(density[k] - theory.maxwell(speed, 1))));
    return {
      rows: [
        near('Equal speeds relax: mean speed, from 1.414', moment(1), Math.sqrt(Math.PI / 2), 0.03),
        near('Equal speeds relax: mean of v⁴, from 4', moment(4), 8, 0.03),
        atMost(
          "Equal speeds relax: largest gap to Maxwell's curve, over its peak",
          gap / theory.maxwell(1, 1),
          0.03,
        ),
      ],
      plot: {
        title: 'Speeds, from a start where all are equal',
        axes: ['speed', 'probability density'],
        curve: (speed) => theory.maxwell(speed, 1),
        points: speeds.map((speed, k) => [speed, density[k]]),
      },
    };
  },
};

export const equipartition = {
  quick: { frames: 800 },
  full: { frames: 4000 },
  async run(simulate, { frames }) {
    const fill = [
      { count: COUNT / 2, temperature: 2 },
      { count: COUNT / 2, temperature: 0, mass: 10 },
    ];
    const energies = await simulate(gas(COUNT, 0.4, { fill }), async (simulation) => {
      await simulation.step(2000);
      return film(simulation, frames, 50, async () => {
        const { vx, vy, mass } = await simulation.read();
        const energy = mass.map((m, i) => m * (vx[i] ** 2 + vy[i] ** 2));
        return [sum(energy.subarray(0, COUNT / 2)), sum(energy.subarray(COUNT / 2))];
      });
    });
    const [light, heavy] = meanOfLists(energies);
    return { rows: [near('Temperature of mass 10, from rest, over that of mass 1', heavy / light, 1, 0.03)] };
  },
};

export const wallTemperature = {
  quick: { frames: 200 },
  full: { frames: 1000 },
  async run(simulate, { frames }) {
    // In a narrow channel the walls renew the energy often, so that its mean settles soon.
    const scene = {
      box: { width: COUNT, height: 4, x: 'periodic' },
      dt: TRAVEL,
      walls: { bottom: { temperature: 1 }, top: { temperature: 1 } },
      fill: [{ count: COUNT, temperature: 0.25 }],
    };
    const temperatures = await simulate(scene, async (simulation) => {
      await simulation.step(3000);
      return film(simulation, frames, 100, async () => (await simulation.measure()).temperature);
    });
    return { rows: [near('Temperature between walls at 1, from 0.25', mean(temperatures), 1, 0.03)] };
  },
};
