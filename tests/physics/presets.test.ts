import { readFileSync } from 'node:fs';
import { presets, theory } from 'jostle2d/node';
import { describe, expect, test } from 'vitest';
import {
  after,
  codesOf,
  inTurn,
  largest,
  mean,
  meanOfLists,
  relativeError,
  simulate,
  sum,
  times,
} from './support.js';
import { leakRates } from './effusion.js';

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

  test('leaves the step and the scales to the run', () => {
    const { dt, contactTime, expect: hints } = preset();
    expect([dt, contactTime, hints]).toEqual([name === 'gas' ? 0.05 : undefined, undefined, undefined]);
  });

  test('builds what its defaults say, and starts without a warning', async () => {
    expect(preset()).toEqual(preset(preset.defaults));
    const { count, warnings } = await after(preset(), 0);
    expect({ count, warnings }).toEqual({ count: startsEmpty ? 0 : preset.defaults.count, warnings: [] });
  });

  test.each([1, 2, 7, 60, 20_000])('lays out %s discs without overlap, and runs with no warning', (count) =>
    simulate(preset({ count }), async (simulation) => {
      // Under a potential, discs keep off each other by their energy and not their radius.
      const overlaps = name === 'condensation' ? 0 : (await simulation.pairs()).i.length;
      expect([simulation.count, overlaps]).toEqual([startsEmpty ? 0 : count, 0]);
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

describe('what a preset promises', { tags: 'soak' }, () => {
  /** It must also get there without a warning. */
  async function reach(simulation, time) {
    await simulation.advance(time);
    const end = { ...(await simulation.measure()), ...(await simulation.read()), ...simulation.settings };
    expect(codesOf(end)).toEqual([]);
    return end;
  }
  const play = (name, options, use) => simulate(presets[name](options), use, 'grid');
  const watch = (name, time, options) => play(name, options, (simulation) => reach(simulation, time));

  /** The mean of each field over so many looks, `every` units of time apart. */
  async function meanFields(simulation, bins, looks, every) {
    const all = await inTurn(times(looks, Number), async () => {
      await simulation.advance(every);
      return simulation.fields({ bins });
    });
    const meanOf = (name) => [name, meanOfLists(all.map((fields) => fields[name]))];
    return Object.fromEntries(['density', 'vx', 'temperature'].map(meanOf));
  }
  const ofType = (end, type, key) => end[key].filter((_, i) => end.type[i] === type);
  const shareOf = (values, holds) => values.filter(holds).length / values.length;

  const movesBetween = (from, to) => from.x.map((x, i) => Math.hypot(to.x[i] - x, to.y[i] - from.y[i]));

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

  test.each([
    { packing: 0.6 },
    { packing: 0.8 },
    { temperature: 100 },
    { gravity: [0, -1] },
    { friction: 0.5 },
  ])('gas: with %j it leaves the step to the run', (options) =>
    expect(presets.gas(options).dt).toBeUndefined(),
  );

  test("mixing: as many cross the middle as Enskog's diffusion says", async () => {
    const end = await watch('mixing', 150, { count: 2000 });
    const half = end.box.width / 2;
    const diffusion = 1 / theory.collisionRate(end.packing, 1);
    const crossed = shareOf(end.x, (x, i) => x > half === (end.type[i] === 0));
    expect(relativeError(crossed, Math.sqrt((diffusion * end.time) / Math.PI) / half)).toBeLessThan(0.2);
  });

  test('brownian: a large disc keeps changing course', async () => {
    const velocities = await play('brownian', { count: 800 }, (simulation) =>
      inTurn(times(40, Number), async () => (await reach(simulation, 4)).vx[0]),
    );
    expect(velocities.filter((v, k) => v * velocities[k + 1] < 0).length).toBeGreaterThan(8);
  });

  test('cooling: clusters and voids form', async () => {
    const counts = countsOf(await watch('cooling', 500, { count: 2000 }), 10);
    expect(largest(counts)).toBeGreaterThan(45);
    expect(shareOf(counts, (count) => count < 7)).toBeGreaterThan(0.15);
  });

  test('crystal: the fluid freezes, and the discs stop wandering', () =>
    play('crystal', { count: 800 }, async (simulation) => {
      expect(hexagonalOrder(await reach(simulation, 8))).toBeLessThan(0.55);
      const [before, end] = [await reach(simulation, 80), await reach(simulation, 10)];
      expect(hexagonalOrder(end)).toBeGreaterThan(0.8);
      expect(shareOf(movesBetween(before, end), (move) => move < 0.5)).toBeGreaterThan(0.9);
    }));

  test('atmosphere: it thins exponentially with height, and is as warm above as below', () =>
    play('atmosphere', { count: 1000 }, async (simulation) => {
      const { box, gravity } = await reach(simulation, 400);
      const { density, temperature } = await meanFields(simulation, [1, 8], 100, 5);
      const thinning = (-gravity[1] * box.height) / 4 / temperature[2];
      expect(relativeError(Math.log(density[2] / density[4]), thinning)).toBeLessThan(0.15);
      expect(relativeError(temperature[3], temperature[0])).toBeLessThan(0.1);
    }));

  test('pile: the grains land and settle', async () => {
    const { y, box, temperature } = await watch('pile', 35, { count: 600 });
    expect(largest(y)).toBeLessThan(box.height / 2);
    expect(temperature).toBeLessThan(0.002);
  });

  test('shaker: the large grains rise', async () => {
    const end = await watch('shaker', 140);
    const large = mean(ofType(end, 1, 'y'));
    expect(shareOf(end.y, (y) => y < large)).toBeGreaterThan(0.6);
  });

  test.each([undefined, 0.02])(
    'piston: with dt %s, half the room and over twice the temperature',
    async (dt) => {
      const { area, box, temperature } = await watch('piston', 80, { count: 400, dt });
      expect(area / box.width / box.height).toBeCloseTo(0.5, 2);
      expect(temperature).toBeGreaterThan(2);
    },
  );

  test('shock-tube: a front sets the thin gas moving, and the far end has yet to feel it', () =>
    simulate(presets['shock-tube']({ count: 4000 }), async (simulation) => {
      await simulation.advance(35.5);
      const { vx, temperature } = await simulation.fields({ bins: [6, 1] });
      expect(vx[3]).toBeGreaterThan(0.4);
      expect(Math.abs(vx[5])).toBeLessThan(0.15);
      expect(temperature[3]).toBeGreaterThan(1.5 * temperature[1]);
    }));

  test('heat-flow: the gas is hot and thin below, cold and dense above, at one pressure', () =>
    play('heat-flow', { count: 1000 }, async (simulation) => {
      await reach(simulation, 300);
      await simulation.resetAverages();
      const { density, temperature } = await meanFields(simulation, [1, 3], 20, 10);
      const { wallPressure } = await simulation.measure();
      expect(temperature[0]).toBeGreaterThan(2.5 * temperature[2]);
      expect(density[2]).toBeGreaterThan(2 * density[0]);
      expect(relativeError(wallPressure.top, wallPressure.bottom)).toBeLessThan(0.05);
    }));

  test.each([0.01, 0.08, 0.3])('wind-tunnel: at packing %s the stream is at Mach 3', (packing) => {
    const [z, above] = [packing, 1.001 * packing].map(theory.compressibility);
    const sound = Math.sqrt(z + (above - z) / 0.001 + z * z);
    expect(presets['wind-tunnel']({ packing }).walls.left.inflow.velocity[0] / sound).toBeCloseTo(3, 1);
  });

  test('couette: the flow changes evenly from floor to ceiling', () =>
    play('couette', { count: 1000 }, async (simulation) => {
      await reach(simulation, 200);
      const { vx } = await meanFields(simulation, [1, 4], 100, 5);
      const rise = (vx[3] - vx[0]) / 3;
      expect(rise).toBeGreaterThan(0.35);
      for (const k of [0, 1, 2]) expect(relativeError(vx[k + 1] - vx[k], rise)).toBeLessThan(0.15);
    }));

  // So few discs tell the ratio to 8%. tests/sweeps has it at full size.
  test('effusion: light discs leak twice as fast as heavy ones', async () => {
    const { light, heavy } = await leakRates({ count: 150, time: 1000, seeds: 12 });
    expect(relativeError(light / heavy, 2)).toBeLessThan(0.16);
  });

  test('fountain: the count levels off near the one asked for, and discs fall on the paddle', () =>
    play('fountain', { count: 500 }, async (simulation) => {
      const [before, end] = [await reach(simulation, 60), await reach(simulation, 20)];
      expect(relativeError(end.count, before.count)).toBeLessThan(0.1);
      expect(relativeError(end.count, 500)).toBeLessThan(0.2);
      expect(end.obstacleForces[0][1]).toBeLessThan(0);
    }));

  test('hopper: the grains flow at one rate while their depth halves', () =>
    play('hopper', { count: 1000 }, async (simulation) => {
      const counts = await inTurn([12, 15, 15], async (time) => (await reach(simulation, time)).count);
      expect(counts[2]).toBeLessThan(counts[0] / 2);
      expect(relativeError(counts[1] - counts[2], counts[0] - counts[1])).toBeLessThan(0.2);
    }));

  test('drum: the grains stand at a slope, and the two halves wind into each other', () =>
    play('drum', { count: 150 }, async (simulation) => {
      const { x, y, type, box } = await reach(simulation, 210);
      expect((mean(x) - box.width / 2) / (box.height / 2 - mean(y))).toBeGreaterThan(0.25);
      const [left, right] = [0, 1].map((one) => mean(ofType({ x, type }, one, 'x')));
      expect(Math.abs(right - left)).toBeLessThan(box.width / 8);
    }));

  test('force-chains: the heavy disc settles, and a few contacts carry far more than most', () =>
    play('force-chains', { count: 500 }, async (simulation) => {
      // It goes on swinging on the springs, so its speed at a moment tells little.
      const [before, now] = [await reach(simulation, 30), await reach(simulation, 10)];
      expect(Math.hypot(now.x[0] - before.x[0], now.y[0] - before.y[0]) / 10).toBeLessThan(0.01);
      const forces = [...(await simulation.contacts()).normal].sort((a, b) => b - a);
      expect(sum(forces.slice(0, forces.length / 5)) / sum(forces)).toBeGreaterThan(0.45);
    }));

  test('galton: the discs end in the bins, in a bell about the middle', async () => {
    const { x, y, box, obstacles } = await watch('galton', 150, { count: 300 });
    expect(largest(y)).toBeLessThan(obstacles[0].segment[3]);
    const offsets = x.map((at) => at - box.width / 2);
    const spread = Math.sqrt(mean(offsets.map((offset) => offset * offset)));
    expect(Math.abs(mean(offsets))).toBeLessThan(spread / 4);
    // A flat top would have 58% within one standard deviation, and a Gaussian has 68%.
    expect(shareOf(offsets, (offset) => Math.abs(offset) < spread)).toBeGreaterThan(0.63);
  });

  test.each([
    [16, 18],
    [1200, 64],
  ])('billiards: the break sets a rack of %s moving', async (count, time) => {
    const { vx, vy } = await watch('billiards', time, { count });
    expect(shareOf(vx, (_, i) => Math.hypot(vx[i], vy[i]) > 0.05)).toBeGreaterThan(0.8);
  });

  test('condensation: most discs end in drops', async () => {
    const { potentialEnergy, count, temperature } = await simulate(
      presets.condensation({ count: 400 }),
      (simulation) => reach(simulation, 150),
    );
    expect(potentialEnergy / count).toBeLessThan(-1.8);
    expect(relativeError(temperature, 0.33)).toBeLessThan(0.2);
  });

  test('wet-heap: the wet column stands, and the dry one runs flat', async () => {
    const end = await watch('wet-heap', 25, { count: 400 });
    expect(mean(ofType(end, 1, 'y'))).toBeGreaterThan(1.3 * mean(ofType(end, 0, 'y')));
  });

  test('polymer: a chain is longer than one that may cross itself', () =>
    play('polymer', {}, async (simulation) => {
      const squares = await inTurn(times(20, Number), async () => {
        await reach(simulation, 20);
        const { x, y } = await simulation.read({ unwrap: true });
        const { width } = simulation.settings.box;
        const apart = (at, i) => at[i + 1] - at[i] - width * Math.round((at[i + 1] - at[i]) / width);
        const span = (at, first) => sum(times(19, (k) => apart(at, first + k)));
        return mean(times(30, (chain) => span(x, 20 * chain) ** 2 + span(y, 20 * chain) ** 2));
      });
      expect(mean(squares.slice(10))).toBeGreaterThan(3 * 19);
    }));

  test('swimmers: they jam into clusters, and leave voids', async () => {
    const counts = countsOf(await watch('swimmers', 150, { count: 1000 }), 8);
    expect(largest(counts)).toBeGreaterThan(30);
    expect(shareOf(counts, (count) => count < 8)).toBeGreaterThan(0.2);
  });

  test('osmosis: the solvent evens out, and the solute stays', async () => {
    const end = await watch('osmosis', 600, { count: 800 });
    const onLeft = (type) => shareOf(ofType(end, type, 'x'), (x) => x < end.box.width / 2);
    expect([onLeft(0), onLeft(1)]).toEqual([expect.closeTo(0.49, 1), 1]);
  });

  test('free-piston: the lid settles where the gas bears it', async () => {
    const { walls, faces, box, packing } = await watch('free-piston', 1500, { count: 400 });
    const pressure = (theory.compressibility(packing) * 400) / box.width / faces[3];
    expect(relativeError(pressure, walls.top.pressure)).toBeLessThan(0.2);
  });

  test("reaction: as many react as Arrhenius's law says", async () => {
    const end = await watch('reaction', 60);
    const left = 1 / (1 + theory.collisionRate(end.packing, 1) * Math.exp(-4) * 60);
    expect(
      relativeError(
        shareOf(end.type, (type) => type === 0),
        left,
      ),
    ).toBeLessThan(0.08);
  });

  test('shear-cell: the floor bears the load, and is dragged with a part of it', () =>
    play('shear-cell', { count: 300 }, async (simulation) => {
      await reach(simulation, 20);
      await simulation.resetAverages();
      await simulation.advance(40);
      const { wallPressure, wallShear } = await simulation.measure();
      expect(relativeError(wallPressure.bottom, 4)).toBeLessThan(0.03);
      expect(Math.abs(wallShear.bottom) / 4).toSatisfy((friction) => friction > 0.15 && friction < 0.7);
    }));
});
