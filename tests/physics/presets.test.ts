import { readFileSync } from 'node:fs';
import { presets, theory } from 'jostle2d/node';
import { describe, expect, test } from 'vitest';
import { after, codesOf, film, largest, mean, relativeError, simulate, sum, times } from './support.js';

test('the manual lists every preset, and no two share a title or a description', () => {
  const manual = readFileSync(new URL('../../docs/scenes.md', import.meta.url), 'utf8');
  const section = manual.split(/^## /m).find((text) => text.startsWith('Presets'));
  const listed = [...section.matchAll(/^\| `(.+?)`/gm)].map(([, name]) => name);
  expect(listed.toSorted()).toEqual(Object.keys(presets).toSorted());
  const texts = Object.values(presets).flatMap(({ title, description }) => [title, description]);
  expect(new Set(texts.filter(Boolean)).size).toBe(2 * listed.length);
});

describe.each(Object.entries(presets))('%s', (name, preset) => {
  const startsEmpty = name === 'fountain';

  test('builds what its defaults say, and starts without a warning', async () => {
    expect(preset()).toEqual(preset(preset.defaults));
    const { count, warnings } = await after(preset(), 0);
    expect({ count, warnings }).toEqual({ count: startsEmpty ? 0 : preset.defaults.count, warnings: [] });
  });

  test.each([1, 2, 7, 60, 20_000])('lays out %s discs without overlap, and runs with no warning', (count) =>
    simulate(preset({ count }), async (simulation) => {
      expect([simulation.count, (await simulation.pairs()).i.length]).toEqual([startsEmpty ? 0 : count, 0]);
      await simulation.step(count > 100 ? 3 : 3000);
      expect(codesOf(await simulation.measure())).toEqual([]);
    }),
  );

  test('follows packing and temperature', async () => {
    const start = (options) => after(preset({ count: 400, ...options }), 0);
    if (startsEmpty) {
      const [thin, dense] = [0.05, 0.7].map((packing) => preset({ packing }).box.width ** 2);
      expect(thin / dense).toBeCloseTo(14, 0);
      return expect(preset({ temperature: 9 }).emitters[0].temperature).toBe(
        9 * preset().emitters[0].temperature,
      );
    }
    const [thin, dense, hot] = [
      await start({ packing: 0.05 }),
      await start({ packing: 0.7 }),
      await start({ temperature: 9 }),
    ];
    expect(dense.packing / thin.packing).toBeGreaterThan(name === 'galton' ? 2 : 3);
    const flow = name === 'wind-tunnel' ? hot.momentum[0] ** 2 / 2 / 400 : 0;
    expect((hot.kineticEnergy - flow) / 400 / 9).toBeCloseTo(1, 1);
  });
});

describe('what a preset promises', () => {
  /** It must also get there without a warning. */
  async function watch(name, steps, options = {}) {
    const end = await after(presets[name](options), steps, 'grid');
    expect(codesOf(end)).toEqual([]);
    return end;
  }
  const ofType = (end, type, key) => end[key].filter((_, i) => end.type[i] === type);
  const shareOf = (values, holds) => values.filter(holds).length / values.length;

  /** The discs in each of `bins` by `bins` squares. */
  function countsOf({ x, y, box }, bins) {
    const counts = new Array(bins * bins).fill(0);
    x.forEach(
      (_, i) =>
        counts[Math.floor((bins * x[i]) / box.width) + bins * Math.floor((bins * y[i]) / box.height)]++,
    );
    return counts;
  }

  /** The mean of each disc's sixfold order among its near neighbours: 1 in a crystal. */
  function hexagonalOrder({ x, y }) {
    const orders = x.map((_, i) => {
      const near = times(x.length, Number).filter(
        (j) => j !== i && (x[j] - x[i]) ** 2 + (y[j] - y[i]) ** 2 < 2.25,
      );
      const angles = near.map((j) => 6 * Math.atan2(y[j] - y[i], x[j] - x[i]));
      return Math.hypot(sum(angles.map(Math.cos)), sum(angles.map(Math.sin))) / 6;
    });
    return mean(orders);
  }

  test('gas: the benchmark is the scene that the manual states', async () => {
    expect(await watch('gas', 0)).toMatchObject({
      count: 10_000,
      packing: expect.closeTo(0.3, 4),
      temperature: expect.closeTo(1, 4),
      dt: 0.05,
      restitution: 1,
      box: { x: 'periodic', y: 'periodic' },
    });
  });

  test("mixing: as many cross the middle as Enskog's diffusion says", async () => {
    const end = await watch('mixing', 3000, { count: 2000 });
    const half = end.box.width / 2;
    const diffusion = 1 / theory.collisionRate(end.packing, 1);
    const crossed = shareOf(end.x, (x, i) => x > half === (end.type[i] === 0));
    expect(relativeError(crossed, Math.sqrt((diffusion * end.time) / Math.PI) / half)).toBeLessThan(0.2);
  });

  test('brownian: a large disc keeps changing course', async () => {
    const velocities = await simulate(presets.brownian({ count: 800 }), (simulation) =>
      film(simulation, 40, 75, async () => (await simulation.read()).vx[0]),
    );
    expect(velocities.filter((v, k) => v * velocities[k + 1] < 0).length).toBeGreaterThan(8);
  });

  test('cooling: clusters and voids form', async () => {
    const counts = countsOf(await watch('cooling', 3000, { count: 2000 }), 10);
    expect(largest(counts)).toBeGreaterThan(45);
    expect(shareOf(counts, (count) => count < 7)).toBeGreaterThan(0.15);
  });

  test('crystal: the fluid freezes', async () => {
    expect(hexagonalOrder(await watch('crystal', 500, { count: 800 }))).toBeLessThan(0.55);
    expect(hexagonalOrder(await watch('crystal', 5000, { count: 800 }))).toBeGreaterThan(0.8);
  });

  test('atmosphere: it thins with height', async () => {
    const { y, box } = await watch('atmosphere', 3000, { count: 1000 });
    const [low, middle, high] = times(3, (k) => shareOf(y, (at) => Math.floor((4 * at) / box.height) === k));
    expect(Math.min(low / middle, middle / high)).toBeGreaterThan(3);
    expect(high).toBeGreaterThan(0.005);
  });

  test('pile: the grains land and settle', async () => {
    const { y, box, temperature } = await watch('pile', 3000, { count: 600 });
    expect(largest(y)).toBeLessThan(box.height / 2);
    expect(temperature).toBeLessThan(0.002);
  });

  test('shaker: the large grains rise', async () => {
    const end = await watch('shaker', 16_000);
    const large = mean(ofType(end, 1, 'y'));
    expect(shareOf(end.y, (y) => y < large)).toBeGreaterThan(0.6);
  });

  test.each([undefined, 0.02])(
    'piston: with dt %s, half the room and over twice the temperature',
    async (dt) => {
      const { area, box, temperature } = await watch('piston', 4000, { count: 400, dt });
      expect(area / box.width / box.height).toBeCloseTo(0.5, 2);
      expect(temperature).toBeGreaterThan(2);
    },
  );

  test('shock-tube: a front sets the thin gas moving, and the far end has yet to feel it', () =>
    simulate(presets['shock-tube']({ count: 4000 }), async (simulation) => {
      await simulation.step(900);
      const { vx, temperature } = await simulation.fields({ bins: [6, 1] });
      expect(vx[3]).toBeGreaterThan(0.4);
      expect(Math.abs(vx[5])).toBeLessThan(0.15);
      expect(temperature[3]).toBeGreaterThan(1.5 * temperature[1]);
    }));

  test('heat-flow: the gas is hot and thin below, cold and dense above', () =>
    simulate(presets['heat-flow']({ count: 1000 }), async (simulation) => {
      await simulation.step(3000);
      const { density, temperature } = await simulation.fields({ bins: [1, 3] });
      expect(temperature[0]).toBeGreaterThan(2.5 * temperature[2]);
      expect(density[2]).toBeGreaterThan(2 * density[0]);
    }));

  test('galton: the discs end in the bins, in a bell about the middle', async () => {
    const { x, y, box, obstacles } = await watch('galton', 16_000, { count: 300 });
    expect(largest(y)).toBeLessThan(obstacles[0].segment[3]);
    const offsets = x.map((at) => at - box.width / 2);
    const spread = Math.sqrt(mean(offsets.map((offset) => offset * offset)));
    expect(Math.abs(mean(offsets))).toBeLessThan(spread / 4);
    // A flat top would have 58% within one standard deviation, and a Gaussian has 68%.
    expect(shareOf(offsets, (offset) => Math.abs(offset) < spread)).toBeGreaterThan(0.63);
  });

  test.each([16, 1200])('billiards: the break sets a rack of %s moving', async (count) => {
    const { vx, vy } = await watch('billiards', 4000, { count });
    expect(shareOf(vx, (_, i) => Math.hypot(vx[i], vy[i]) > 0.05)).toBeGreaterThan(0.8);
  });
});
