// How often and how hard the discs of a uniform gas collide.
import { theory } from 'jostle2d/node';
import { TRAVEL, collisionsPerDisc, gas, inTurn, mean, measureSettled } from '../lab.mjs';
import { near } from '../rows.mjs';

const COUNT = 1000;

/** A gas, measured over about this many collisions. */
export function measureGas(simulate, { packing, collisions, dt = TRAVEL, method, ...settings }) {
  const steps = Math.ceil((2 * collisions) / COUNT / theory.collisionRate(packing, 1) / dt);
  // A dense fill starts on a lattice, which has to melt.
  const warmup = Math.round((packing > 0.4 ? 15 : 1) / dt);
  const scene = gas(COUNT, packing, { dt, ...settings });
  return simulate(scene, (simulation) => measureSettled(simulation, warmup, steps), method);
}

export const pressure = {
  quick: { collisions: 150_000 },
  full: { collisions: 1_000_000 },
  run: async (simulate, { collisions }) => ({
    rows: await inTurn([0.1, 0.3, 0.5], async (packing) => {
      // In a thin gas collisions are rare, and make up little of the pressure.
      const { compressibility } = await measureGas(simulate, { packing, collisions: collisions * packing });
      return near(
        `Z from the virial, packing ${packing}`,
        compressibility,
        theory.compressibility(packing),
        0.02,
      );
    }),
  }),
};

export const wallPressure = {
  quick: { steps: 35_000 },
  full: { steps: 100_000 },
  async run(simulate, { steps }) {
    const scene = { box: { width: 100, height: 100 }, dt: TRAVEL, fill: [{ count: 1273 }] };
    const end = await simulate(scene, (simulation) => measureSettled(simulation, 500, steps));
    const z = (mean(Object.values(end.wallPressure)) * end.area) / end.kineticEnergy;
    return {
      rows: [
        near(
          'Z from the walls of a square 100 wide, packing 0.1',
          z,
          theory.compressibility(end.packing),
          0.02,
        ),
      ],
    };
  },
};

export const enskog = {
  quick: { collisions: 45_000 },
  full: { collisions: 150_000 },
  async run(simulate, { collisions }) {
    const methods = [
      ['exact methods', {}],
      ['`stochastic`', { method: 'stochastic' }],
    ];
    const rows = await inTurn(methods, ([name, settings]) =>
      inTurn([0.1, 0.3], async (packing) => {
        const rate = collisionsPerDisc(await measureGas(simulate, { packing, collisions, ...settings }));
        return near(
          `Collision rate, ${name}, packing ${packing}`,
          rate,
          theory.collisionRate(packing, 1),
          0.03,
        );
      }),
    );
    return { rows: rows.flat() };
  },
};

export const samplingRate = {
  quick: { steps: 25_000 },
  full: { steps: 60_000 },
  async run(simulate, { steps }) {
    const packing = 0.1;
    function rateAt(coefficient, unit) {
      const { box, ...scene } = gas(COUNT, packing, { stochastic: { coefficient } });
      const scaled = {
        ...scene,
        box: { ...box, width: box.width * unit, height: box.height * unit },
        fill: [{ count: COUNT, radius: unit / 2, temperature: unit * unit }],
      };
      const measure = (simulation) => measureSettled(simulation, 0, Math.round((2 * steps) / coefficient));
      return simulate(scaled, measure, 'stochastic').then(collisionsPerDisc);
    }
    const rows = await inTurn([1, 1e-9], async (unit) => {
      const check = `\`stochastic\`: rate at 7.5 over rate at 2${unit === 1 ? ', packing 0.1' : ', lengths and speeds times 1e-9'}`;
      return near(check, (await rateAt(7.5, unit)) / (await rateAt(2, unit)), 3.75, 0.03);
    });
    return { rows };
  },
};
