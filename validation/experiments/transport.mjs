// How fast discs, momentum and heat spread, at the default step.
import { diffusionOf, theory } from 'jostle2d/node';
import { film, gas, inTurn, mean, meanOfLists, sum, times } from '../lab.mjs';
import { near } from '../rows.mjs';

/** A dozen collisions of each disc at packing 0.3, and a whole number of default steps. */
const LAG = 4.8;

async function meanSquaredDisplacement(simulation, lags) {
  const { width } = simulation.settings.box;
  const square = (to, from) => (to - from - width * Math.round((to - from) / width)) ** 2;
  let before = await simulation.read();
  const means = await inTurn(times(lags, Number), async () => {
    await simulation.step(Math.round(LAG / simulation.settings.dt));
    const [from, to] = [before, (before = await simulation.read())];
    return mean(to.x.map((x, i) => square(x, from.x[i]) + square(to.y[i], from.y[i])));
  });
  return mean(means.slice(1));
}

export const diffusion = {
  quick: { lags: 40 },
  full: { lags: 200 },
  async run(simulate, { lags }) {
    const scene = gas(1000, 0.3, { dt: undefined });
    const dt = await simulate(scene, (simulation) => simulation.settings.dt);
    const [usual, fine] = await inTurn([dt, dt / 10], (dt) =>
      simulate({ ...scene, dt }, (simulation) => meanSquaredDisplacement(simulation, lags)),
    );
    const check = 'Mean squared displacement at packing 0.3: the default step against a tenth of it';
    return { rows: [near(check, usual, fine, 0.02)] };
  },
};

/** From 20 units of time after the origin to 100. */
async function diffusionFrom(simulation) {
  await simulation.resetDisplacement();
  const frames = await inTurn(times(10, Number), async () => {
    await simulation.advance(10);
    return simulation.displacement();
  });
  return diffusionOf(frames);
}

export const selfDiffusion = {
  // One origin gives a scatter of 5%.
  quick: { origins: 16 },
  full: { origins: 200 },
  run: (simulate, { origins }) =>
    simulate(gas(1000, 0.1, { dt: undefined }), async (simulation) => {
      await simulation.advance(20);
      const fits = await inTurn(times(origins, Number), () => diffusionFrom(simulation));
      const check =
        "Diffusion of 1,000 discs at packing 0.1 over times 20 to 100, against 1.1 times Enskog's";
      return { rows: [near(check, mean(fits), 1.1 * theory.diffusion(0.1, 1), 0.05)] };
    }),
};

export const conductivity = {
  // Its noise falls below what it has to spare only in a run too long for a test.
  full: { width: 400, frames: 4000 },
  run(simulate, { width, frames }) {
    const [height, packing, bins] = [80, 0.1, 20];
    const scene = {
      box: { width, height, x: 'periodic' },
      walls: { bottom: { temperature: 1.4 }, top: { temperature: 0.6 } },
      fill: [{ count: Math.round((4 * packing * width * height) / Math.PI) }],
    };
    return simulate(scene, async (simulation) => {
      await simulation.advance(600);
      await simulation.resetAverages();
      const fields = await film(simulation, frames, 50, () => simulation.fields({ bins: [1, bins] }));
      // The temperature jumps at a wall, so the gradient is taken from the middle.
      const [y, temperature, density] = ['y', 'temperature', 'density'].map((name) =>
        meanOfLists(fields.map((frame) => [...frame[name]])).slice(4, -4),
      );
      const offsets = y.map((at) => at - height / 2);
      const gradient =
        sum(offsets.map((offset, k) => offset * temperature[k])) / sum(offsets.map((offset) => offset ** 2));
      const { wallHeat } = await simulation.measure();
      const right = theory.conductivity((Math.PI * mean(density)) / 4, mean(temperature));
      const check = 'Heat conductivity between walls at 1.4 and 0.6, from `wallHeat`, packing 0.1';
      return { rows: [near(check, (wallHeat.top - wallHeat.bottom) / 2 / gradient, right, 0.07)] };
    });
  },
};

/** Enskog's, after Gass. */
export function viscosityOf(packing, temperature) {
  const g = theory.contactCorrelation(packing);
  return ((1.022 * Math.sqrt(temperature / Math.PI)) / 2) * (1 / g + 2 * packing + 3.49 * g * packing ** 2);
}

/** Of the shear wave, in thermal speeds. A larger one would heat the gas more. */
const AMPLITUDE = 0.4;
const BINS = 32;

/** The viscosity that makes a wave of this length decay as it does, and the one that theory gives. */
async function shearWave(simulate, { count, packing, length, method, ...settings }) {
  const density = (4 * packing) / Math.PI;
  const box = { width: count / density / length, height: length, x: 'periodic', y: 'periodic' };
  const wave = (2 * Math.PI) / length;
  const discs = await simulate({ box, fill: [{ count }] }, (simulation) => simulation.read());
  discs.vx = discs.vx.map((vx, i) => vx + AMPLITUDE * Math.sin(wave * discs.y[i]));
  const decayTime = density / viscosityOf(packing, 1) / wave ** 2;

  async function watch(simulation) {
    async function stateAfter(time) {
      await simulation.advance(time);
      const { y, vx, temperature } = await simulation.fields({ bins: [1, BINS] });
      const amplitude = sum(vx.map((flow, k) => flow * Math.sin(wave * y[k])));
      return { time: simulation.settings.time, amplitude, temperature: mean(temperature) };
    }
    // The stress takes a few collisions to build up.
    const [start, end] = [await stateAfter(0.05 * decayTime), await stateAfter(0.8 * decayTime)];
    const measured =
      (density * Math.log(start.amplitude / end.amplitude)) / (end.time - start.time) / wave ** 2;
    return [measured, viscosityOf(packing, (start.temperature + end.temperature) / 2)];
  }
  return simulate({ box, discs, ...settings }, watch, method);
}

const WAVES = {
  grid: { check: 'Viscosity from a shear wave, packing 0.1', within: 0.05, packing: 0.1, length: 100 },
  stochastic: {
    check: 'The same for `stochastic` at coefficient 2 and its defaults, packing 0.002',
    ...{ within: 0.07, packing: 0.002, length: 6000, stochastic: { coefficient: 2 } },
  },
};

export const viscosity = {
  // The stochastic row has less to spare, and needs more discs than a test has time for.
  quick: { count: 60_000, methods: ['grid'] },
  full: { count: 500_000, methods: ['grid', 'stochastic'] },
  run: async (simulate, { count, methods }) => ({
    rows: await inTurn(methods, async (method) => {
      const { check, within, ...wave } = WAVES[method];
      return near(check, ...(await shearWave(simulate, { ...wave, count, method })), within);
    }),
  }),
};
