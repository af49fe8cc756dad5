// Each measurement against the same computed plainly from read().
import { describe, expect, test } from 'vitest';
import { theory } from '../../src/index.js';
import { film, gas, mean, meanOfLists, relativeError, simulate, simulateOn, sum, times } from './support.js';

const origin = [-7, 100];
const scene = {
  box: { width: 48, height: 30, origin, x: 'periodic', y: 'wall' },
  dt: 0.02,
  fill: [
    { count: 300, radius: [0.3, 0.6], density: 2, velocity: [1, 0] },
    { count: 100, mass: 7, type: 3, temperature: 3, region: [-7, 100, 20, 115] },
  ],
};

const closeTo = (values, digits = 9) => Array.from(values, (value) => expect.closeTo(value, digits));

const histogram = (values, bins, max) =>
  times(bins, (bin) => values.filter((value) => Math.floor((value / max) * bins) === bin).length);

/** The mean flow of these discs, and their temperature about it. */
function motionOf({ vx, vy, mass }, discs) {
  const total = (value) => sum(discs.map((i) => mass[i] * value(i)));
  const flow = [vx, vy].map((v) => total((i) => v[i]) / total(() => 1) || 0);
  const temperature = total((i) => (vx[i] - flow[0]) ** 2 + (vy[i] - flow[1]) ** 2) / 2 / discs.length || 0;
  return { mass: total(() => 1), vx: flow[0], vy: flow[1], temperature };
}

describe.each(['cpu', 'gpu'])('on the %s', (backend) => {
  const measured = (ask) =>
    simulateOn(backend)(
      scene,
      async (simulation) => {
        await simulation.step(20);
        return [await ask(simulation), await simulation.read()];
      },
      'grid',
    );

  test('measure() has the energy, momentum, temperature and packing of the discs', async () => {
    const [end, discs] = await measured((simulation) => simulation.measure());
    const { mass, vx, vy, temperature } = motionOf(discs, times(400, Number));
    const energy = 400 * temperature + (mass * (vx * vx + vy * vy)) / 2;
    const packing = sum(discs.radius.map((r) => Math.PI * r * r)) / 48 / 30;
    expect([end.kineticEnergy, ...end.momentum, end.temperature, end.packing]).toEqual(
      closeTo([energy, mass * vx, mass * vy, temperature, packing]),
    );
  });

  test('speeds() is their histogram, as a density', async () => {
    const [{ speed, density }, { vx, vy }] = await measured((simulation) =>
      simulation.speeds({ bins: 12, max: 3 }),
    );
    const counts = histogram(
      vx.map((_, i) => Math.hypot(vx[i], vy[i])),
      12,
      3,
    );
    expect(sum(counts)).toBeLessThan(400);
    expect([...speed]).toEqual(
      closeTo(
        times(12, (bin) => (bin + 0.5) / 4),
        5,
      ),
    );
    expect([...density]).toEqual(
      closeTo(
        counts.map((count) => (4 * count) / 400),
        5,
      ),
    );
  });

  test('speeds() takes in the fastest disc by default', async () => {
    const [{ speed, density }] = await measured((simulation) => simulation.speeds());
    expect(sum(density) * 2 * speed[0]).toBeCloseTo(1, 9);
    expect(density.at(-1)).toBeGreaterThan(0);
  });

  test.each(['x', 'y'])('speeds() of the component %s has both signs', async (component) => {
    const [[{ speed, density }, all], discs] = await measured((simulation) =>
      Promise.all([{ bins: 5, max: 2.5 }, {}].map((bins) => simulation.speeds({ ...bins, component }))),
    );
    const counts = histogram(
      discs[`v${component}`].map((v) => v + 2.5),
      5,
      5,
    );
    expect([...speed, ...density]).toEqual(
      closeTo([-2, -1, 0, 1, 2, ...counts.map((count) => count / 400)], 5),
    );
    expect(sum(all.density) * (all.speed[1] - all.speed[0])).toBeCloseTo(1, 9);
  });

  test('with a type, each is as if the other discs were not there', async () => {
    const askAll = async (simulation, type) => {
      const { count, kineticEnergy, momentum, temperature } = await simulation.measure({ type });
      const tables = [
        await simulation.speeds({ max: 3, type }),
        await simulation.fields({ bins: 4, type }),
      ].flatMap(Object.values);
      const { g } = await simulation.pairCorrelation({ bins: 5, max: 5, type });
      return {
        exact: [count, kineticEnergy, ...momentum, temperature, ...tables.flatMap((column) => [...column])],
        g,
      };
    };
    const [[ofType, ofNone], discs] = await measured(async (simulation) => [
      await askAll(simulation, 3),
      await askAll(simulation, 4),
    ]);
    const kept = Object.entries(discs).map(([name, column]) => [
      name,
      column.filter((_, i) => discs.type[i] === 3),
    ]);
    const alone = await simulate({ ...scene, fill: [], discs: Object.fromEntries(kept) }, askAll);
    expect(ofType.exact).toEqual(closeTo(alone.exact, 3));
    // The strip that centres can reach follows the mean radius of all discs.
    expect([...ofType.g.map((g, bin) => g / alone.g[bin] || 1)]).toEqual(closeTo([1, 1, 1, 1, 1], 2));
    expect([...ofNone.exact.slice(0, 5), ...ofNone.g]).toEqual(times(10, () => 0));
    expect(ofNone.exact).not.toContain(NaN);
  });

  test('fields() has the density, flow and temperature of each bin', async () => {
    const [fields, discs] = await measured((simulation) => simulation.fields({ bins: [16, 6] }));
    const binOf = (i) =>
      Math.floor((discs.x[i] - origin[0]) / 3) + 16 * Math.floor((discs.y[i] - origin[1]) / 5);
    const bins = times(96, (bin) => {
      const inside = times(400, Number).filter((i) => binOf(i) === bin);
      const { mass, ...motion } = motionOf(discs, inside);
      const [x, y] = [origin[0] + 3 * ((bin % 16) + 0.5), origin[1] + 5 * ((bin >> 4) + 0.5)];
      return { x, y, density: inside.length / 15, massDensity: mass / 15, ...motion };
    });
    for (const key of Object.keys(bins[0]))
      expect([...fields[key]], key).toEqual(
        closeTo(
          bins.map((bin) => bin[key]),
          6,
        ),
      );
  });

  test('pairCorrelation() counts the pairs at each distance, across the periodic edge too', async () => {
    const [{ r, g }, { x, y, radius }] = await measured((simulation) =>
      simulation.pairCorrelation({ bins: 16, max: 8 }),
    );
    const distances = times(400, (i) =>
      times(i, (j) => Math.hypot(x[i] - x[j] - 48 * Math.round((x[i] - x[j]) / 48), y[i] - y[j])),
    ).flat();
    // The share of pairs that points spread evenly over the strip would have in a ring.
    const height = 30 - 2 * mean(radius);
    const even = (at) => ((2 * Math.PI * at * 0.5) / 48 / height) * (1 - (2 * at) / Math.PI / height);
    const right = histogram(distances, 16, 8).map(
      (count, bin) => count / distances.length / even((bin + 0.5) / 2),
    );
    expect([...r]).toEqual(
      closeTo(
        times(16, (bin) => (bin + 0.5) / 2),
        5,
      ),
    );
    expect([...g]).toEqual(closeTo(right, 5));
  });
});

test('the pair correlation of a fluid is 0 inside a disc, as theory says at contact, and 1 far away', async () => {
  const g = await simulate(gas(1000, 0.3), async (simulation) =>
    meanOfLists(
      await film(simulation, 300, 20, async () => (await simulation.pairCorrelation({ max: 5 })).g),
    ),
  );
  expect(sum(g.slice(0, 19))).toBe(0);
  expect(relativeError(1.5 * g[20] - 0.5 * g[21], theory.contactCorrelation(0.3))).toBeLessThan(0.04);
  expect(relativeError(mean(g.slice(80)), 1)).toBeLessThan(0.005);
});

test('the pair correlation of scattered points between walls is 1 at every distance', async () => {
  const points = { box: { width: 30, height: 20 }, fill: [{ count: 4000, radius: 0.001 }] };
  const { g } = await simulate(points, (simulation) => simulation.pairCorrelation({ bins: 5, max: 10 }));
  for (const value of g) expect(relativeError(value, 1)).toBeLessThan(0.02);
});
