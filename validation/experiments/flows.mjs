// Open systems: inflow, drag, effusion, shear, and a paddle.
import { film, inTurn, largest, mean, meanOfLists, measureSettled, sum, times } from '../lab.mjs';
import { atMost, near } from '../rows.mjs';
import { viscosityOf } from './transport.mjs';

const allWalls = (settings) => ({ left: settings, right: settings, bottom: settings, top: settings });
const NO_COLLISIONS = [{ types: [0, 0], collide: false }];

/** The box starts empty, so all that it holds has come in. */
async function openBox(simulate, method, speed, { side, frames }) {
  const [density, name] = [0.05, `\`${method}\` ${speed ? 'at Mach 3' : 'at rest'}`];
  const scene = {
    box: { width: side, height: side },
    walls: allWalls({ inflow: { density, velocity: [speed, 0], temperature: 1 } }),
    stochastic: { coefficient: 2 },
  };
  const states = await simulate(
    scene,
    async (simulation) => {
      await simulation.advance(speed ? side : (side * side) / 12);
      return film(simulation, frames, Math.ceil(side / 4 / (1 + speed) / simulation.settings.dt), () =>
        simulation.measure(),
      );
    },
    method,
  );
  const flow = mean(states.map(({ momentum, count }) => momentum[0] / count));
  return [
    near(
      `A box with inflow on all sides, ${name}: density`,
      mean(states.map(({ count }) => count)) / side / side,
      density,
      0.02,
    ),
    near('Its temperature', mean(states.map(({ temperature }) => temperature)), 1, 0.02),
    speed ? near('Its flow', flow, speed, 0.02) : atMost('Its flow, in thermal speeds', Math.abs(flow), 0.02),
  ];
}

export const inflow = {
  quick: { side: 100, frames: 150 },
  full: { side: 200, frames: 400 },
  async run(simulate, size) {
    const cases = ['grid', 'stochastic'].flatMap((method) =>
      [0, 3 * Math.SQRT2].map((speed) => [method, speed]),
    );
    return {
      rows: (await inTurn(cases, ([method, speed]) => openBox(simulate, method, speed, size))).flat(),
    };
  },
};

export const drag = {
  quick: { hits: 8000 },
  full: { hits: 150_000 },
  run: async (simulate, { hits }) => ({
    rows: await inTurn(
      [
        [2, 3.15],
        [10, 2.687],
      ],
      async ([ratio, right]) => {
        const [density, speed, reach] = [0.5, ratio * Math.SQRT2, 10];
        const scene = {
          box: { width: 3 * reach, height: 3 * reach },
          walls: allWalls({ inflow: { density, velocity: [speed, 0], temperature: 1 } }),
          obstacles: [{ circle: [1.5 * reach, 1.5 * reach], radius: reach - 0.5 }],
          interactions: NO_COLLISIONS,
        };
        const { obstacleForces } = await simulate(
          scene,
          (simulation) => {
            const steps = (time) => Math.ceil(time / simulation.settings.dt);
            return measureSettled(
              simulation,
              steps((10 * reach) / speed),
              steps(hits / (2 * reach * density * speed)),
            );
          },
          'grid',
        );
        const check = `Drag coefficient of a smooth cylinder in a gas without collisions, speed ratio ${ratio}`;
        return near(check, obstacleForces[0][0] / (density * speed * speed * reach), right, 0.02);
      },
    ),
  }),
};

export const effusion = {
  full: { leavers: 50_000 },
  async run(simulate, { leavers }) {
    const [density, gap, side] = [4, 5, 5];
    const gas = { inflow: { density, temperature: 1 } };
    // All that is beyond the segments has passed the hole. Smooth walls keep the gas before it even.
    const scene = {
      box: { width: side + 4, height: 2 * side },
      dt: 0.05,
      walls: { left: gas, right: { open: true } },
      obstacles: [
        { segment: [side, 0, side, side - gap / 2] },
        { segment: [side, side + gap / 2, side, 2 * side] },
      ],
      interactions: NO_COLLISIONS,
    };
    const rate = (density * (gap - 1)) / Math.sqrt(2 * Math.PI);
    return simulate(
      scene,
      async (simulation) => {
        await simulation.advance(300);
        const energies = new Map();
        const beyond = async () => {
          const { id, x, vx, vy } = await simulation.read();
          id.forEach((one, i) => x[i] > side + 1 && energies.set(one, (vx[i] ** 2 + vy[i] ** 2) / 2));
        };
        await beyond();
        const [before, { time, dt }] = [energies.size, simulation.settings];
        await film(simulation, Math.ceil(leavers / rate / 4 / dt), 4, beyond);
        return {
          rows: [
            near(
              'Effusion through a hole of 5 diameters: the rate',
              (energies.size - before) / (simulation.settings.time - time),
              rate,
              0.03,
            ),
            near('The mean energy of what leaves', mean([...energies.values()].slice(before)), 1.5, 0.03),
          ],
        };
      },
      'grid',
    );
  },
};

export const couette = {
  quick: { width: 100, frames: 300 },
  full: { width: 400, frames: 1500 },
  run(simulate, { width, frames }) {
    const [height, packing, slide, bins] = [50, 0.15, 0.8, 10];
    const scene = {
      box: { width, height, x: 'periodic' },
      walls: { bottom: { temperature: 1, slide: -slide }, top: { temperature: 1, slide } },
      fill: [{ count: Math.round((4 * packing * width * height) / Math.PI) }],
    };
    return simulate(scene, async (simulation) => {
      await simulation.advance(400);
      await simulation.resetAverages();
      const fields = await film(simulation, frames, 100, () => simulation.fields({ bins: [1, bins] }));
      // Gas slips at a wall, so the gradient is taken from the middle.
      const [y, vx, temperature, density] = ['y', 'vx', 'temperature', 'density'].map((name) =>
        meanOfLists(fields.map((frame) => [...frame[name]])).slice(1, -1),
      );
      const offsets = y.map((at) => at - height / 2);
      const gradient =
        sum(times(y.length, (k) => offsets[k] * vx[k])) / sum(offsets.map((offset) => offset ** 2));
      const bend = largest(vx.map((flow, k) => Math.abs(flow - mean(vx) - gradient * offsets[k])));
      const { wallShear } = await simulation.measure();
      const right = viscosityOf((Math.PI * mean(density)) / 4, mean(temperature));
      return {
        rows: [
          atMost(
            "Couette flow at packing 0.15: the profile's departure from a line, over the walls' speed",
            bend / slide,
            0.07,
          ),
          near(
            'Its viscosity from the stress on the walls',
            (wallShear.bottom - wallShear.top) / 2 / gradient,
            right,
            0.07,
          ),
        ],
      };
    });
  },
};

export const paddle = {
  quick: {},
  full: {},
  run(simulate) {
    const [speed, mass] = [3, 2];
    const scene = {
      box: { width: 100, height: 20 },
      discs: [{ x: 10, y: 10, mass }],
      obstacles: [{ segment: [2, 5, 2, 15], radius: 0.2, velocity: [speed, 0] }],
    };
    return simulate(scene, async (simulation) => {
      await simulation.advance(5);
      const [{ vx }, { obstacleForces, time }] = [await simulation.read(), await simulation.measure()];
      return {
        rows: [
          near('A paddle at speed 3 meets a disc at rest: its speed after', vx[0], 2 * speed, 0.01),
          near(
            'The force on the paddle, summed over time',
            obstacleForces[0][0] * time,
            -2 * speed * mass,
            0.01,
          ),
        ],
      };
    });
  },
};
