// Elastic discs under gravity.
import { presets, theory } from 'jostle2d/node';
import { TRAVEL, film, largest, meanOfLists, sum, times, totalEnergy } from '../lab.mjs';
import { near } from '../rows.mjs';

export const barometric = {
  quick: { frames: 400 },
  full: { frames: 2500 },
  async run(simulate, { frames }) {
    const [count, scaleHeight, groundPacking] = [1000, 2, 0.005];
    const [width, height] = [(count * Math.PI) / 4 / groundPacking / scaleHeight, 12 * scaleHeight + 0.5];
    const scene = {
      // Height 0 is where a disc touches the floor.
      box: { width, height, origin: [0, -0.5], x: 'periodic' },
      dt: TRAVEL,
      gravity: [0, -1 / scaleHeight],
      // So thin a gas hardly collides, and it is the floor that shares out the energy.
      walls: { bottom: { temperature: 1 } },
      neighbors: { skin: 3 },
      fill: [{ count, region: [0, 0, width, 2 * scaleHeight] }],
    };
    const profiles = await simulate(scene, async (simulation) => {
      await simulation.step(3000);
      return film(simulation, frames, 50, () => simulation.fields({ bins: [1, 2 * height] }));
    });
    const density = meanOfLists(profiles.map((profile) => profile.density));
    const points = density
      .map((value, k) => [profiles[0].y[k], (value * width * scaleHeight) / count])
      .slice(1);
    const curve = (y) => theory.barometric(y, 1, 1 / scaleHeight);
    const rows = times(3, (layer) => {
      const [low, high] = [layer * scaleHeight, (layer + 1) * scaleHeight];
      const share = sum(
        points.filter(([y]) => y > low && y < high).map(([, value]) => value / 2 / scaleHeight),
      );
      return near(
        `Barometric profile: share of discs ${layer} to ${layer + 1} scale heights up`,
        share,
        curve(low) - curve(high),
        0.05,
      );
    });
    return {
      rows,
      plot: {
        title: 'A thin gas under gravity',
        axes: ['height', 'density'],
        curve,
        points: points.slice(0, 20),
      },
    };
  },
};

export const bounce = {
  quick: {},
  full: {},
  async run(simulate) {
    // It lands at 0.01 diameters a step.
    const [drop, gravity] = [1.37, 1 / 2 / 1.37];
    const scene = {
      box: { width: 3, height: 5 },
      dt: TRAVEL,
      gravity: [0, -gravity],
      discs: [{ x: 1.5, y: 0.5 + drop }],
    };
    const heights = await simulate(scene, async (simulation) => {
      const flight = Math.round(2 / gravity / TRAVEL);
      while ((await simulation.measure()).wallCollisions < 100) await simulation.step(flight >> 2);
      return film(simulation, flight, 1, async () => (await simulation.read()).y[0] - 0.5);
    });
    return {
      rows: [
        near("An elastic disc's apex after 100 bounces, over its drop", largest(heights) / drop, 1, 0.01),
      ],
    };
  },
};

export const atmosphereEnergy = {
  quick: { count: 400 },
  full: { count: presets.atmosphere.defaults.count },
  async run(simulate, { count }) {
    const kept = await simulate(presets.atmosphere({ count, dt: TRAVEL }), async (simulation) => {
      const start = await totalEnergy(simulation);
      await simulation.step(20_000);
      return (await totalEnergy(simulation)) / start;
    });
    return { rows: [near('Energy of `atmosphere` after 20,000 steps, over its start', kept, 1, 0.01)] };
  },
};
