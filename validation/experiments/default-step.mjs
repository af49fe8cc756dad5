// The physics at the step that a scene gets when it names none, and at that of the preset `gas`.
import { presets, theory } from 'jostle2d/node';
import { collisionsPerDisc, gas, inTurn } from '../lab.mjs';
import { atLeast, atMost, near } from '../rows.mjs';

const PACKINGS = [0.1, 0.3, 0.5, 0.65];
const COUNT = 1000;

/** Over so much time, once a dense fill's lattice has melted. */
const measureOver = (simulate, scene, time) =>
  simulate(
    scene,
    async (simulation) => {
      await simulation.advance(20);
      await simulation.resetAverages();
      await simulation.advance(time);
      return simulation.measure();
    },
    'grid',
  );

const timeFor = (collisions, packing) => (2 * collisions) / COUNT / theory.collisionRate(packing, 1);

export const defaultStep = {
  quick: { collisions: 400_000 },
  full: { collisions: 2_000_000 },
  async run(simulate, { collisions }) {
    const rows = await inTurn(PACKINGS, async (packing) => {
      const end = await measureOver(
        simulate,
        gas(COUNT, packing, { dt: undefined }),
        timeFor(collisions, packing),
      );
      const at = `at the default step (${end.dt}), packing ${packing}`;
      return [
        ...(packing === 0.3 ? [atLeast('Travel of the default step, packing 0.3', end.dt, 0.1)] : []),
        near(`Z ${at}`, end.compressibility, theory.compressibility(packing), 0.01),
        near(`Collision rate ${at}`, collisionsPerDisc(end), theory.collisionRate(packing, 1), 0.01),
      ];
    });
    return { rows: rows.flat() };
  },
};

export const gasStep = {
  quick: { collisions: 600_000, packings: [0.3, 0.65] },
  full: { collisions: 2_000_000, packings: PACKINGS },
  run: async (simulate, { collisions, packings }) => ({
    rows: await inTurn(packings, async (packing) => {
      const end = await measureOver(
        simulate,
        presets.gas({ count: COUNT, packing }),
        timeFor(collisions, packing),
      );
      return near(
        `Z of \`gas\` at its \`dt\` of 0.05, packing ${packing}`,
        end.compressibility,
        theory.compressibility(packing),
        0.01,
      );
    }),
  }),
};

export const gasEnergy = {
  quick: { count: 1000 },
  full: { count: 10_000 },
  async run(simulate, { count }) {
    const change = await simulate(gas(count, 0.3, { dt: undefined }), async (simulation) => {
      const start = await simulation.measure();
      await simulation.step(10_000);
      return (await simulation.measure()).kineticEnergy / start.kineticEnergy - 1;
    });
    return { rows: [atMost("Change of a gas's energy in 10,000 default steps", Math.abs(change), 1e-6)] };
  },
};

export const crystal = {
  quick: { time: 10 },
  full: { time: 100 },
  async run(simulate, { time }) {
    // 20 rows of 20 fit this box without a defect.
    const width = Math.sqrt((400 * Math.PI) / 4 / 0.78 / Math.sqrt(0.75));
    const box = { width, height: width * Math.sqrt(0.75), x: 'periodic', y: 'periodic' };
    const scene = { box, fill: [{ count: 400 }] };
    const usual = await measureOver(simulate, scene, 3 * time);
    const fine = await measureOver(simulate, { ...scene, dt: usual.dt / 10 }, time);
    const z = usual.compressibility;
    return {
      rows: [
        near(
          'Z of a crystal at packing 0.78: the default step against a tenth of it',
          z,
          fine.compressibility,
          0.02,
        ),
        near(
          "The same against a crystal's estimate, which a melt would miss",
          z,
          theory.compressibility(0.78),
          0.02,
        ),
      ],
    };
  },
};
