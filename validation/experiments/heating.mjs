// Gases whose temperature changes at a known pace.
import { theory } from 'jostle2d/node';
import { TRAVEL, film, gas, inTurn, mean, meanOfLists, times } from '../lab.mjs';
import { near } from '../rows.mjs';

export const haff = {
  quick: { boxes: 60 },
  full: { boxes: 300 },
  async run(simulate, { boxes }) {
    const [packing, restitution, frames, every] = [0.1, 0.9, 10, 400];
    // In a large box vortices grow, and cool more slowly than Haff's uniform gas.
    const runs = await inTurn(times(boxes, Number), (seed) =>
      simulate(gas(100, packing, { restitution, seed }), (simulation) =>
        film(simulation, frames, every, async () => (await simulation.measure()).temperature),
      ),
    );
    const points = meanOfLists(runs).map((temperature, frame) => [(frame + 1) * every * TRAVEL, temperature]);
    const curve = (time) => theory.haff(time, restitution, theory.collisionRate(packing, 1));
    const [time, temperature] = points.at(-1);
    return {
      rows: [
        near(
          `Haff cooling in boxes of 100 discs, restitution 0.9: T at time ${time}`,
          temperature,
          curve(time),
          0.05,
        ),
      ],
      plot: {
        title: 'Cooling at restitution 0.9',
        axes: ['time', 'temperature'],
        curve,
        points: [[0, 1], ...points],
      },
    };
  },
};

export const piston = {
  quick: { count: 250, width: 120 },
  full: { count: 1000, width: 200 },
  async run(simulate, { count, width }) {
    const [from, to, speed] = [0.01, 0.02, 0.05];
    const scene = {
      box: { width, height: (count * Math.PI) / 4 / from / width, y: 'periodic' },
      dt: TRAVEL,
      walls: { right: { velocity: -speed } },
      neighbors: { skin: 3 },
      fill: [{ count }],
    };
    const [start, end] = await simulate(scene, async (simulation) => {
      const before = await simulation.measure();
      await simulation.step(Math.round(width / 2 / speed / TRAVEL));
      return [before, await simulation.measure()];
    });
    const growth = (end.temperature * end.area) / (start.temperature * start.area);
    // Slow compression keeps the entropy: the logarithm of T A grows by the integral of (Z - 1) / packing.
    const packings = times(100, (k) => from + ((k + 0.5) / 100) * (to - from));
    const right = Math.exp(
      (to - from) * mean(packings.map((packing) => 2 * theory.contactCorrelation(packing))),
    );
    return {
      rows: [
        near(
          'T times area, as a piston at speed 0.05 halves the area from packing 0.01',
          growth,
          right,
          0.05,
        ),
      ],
    };
  },
};
