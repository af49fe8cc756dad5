import { describe, expect, test } from 'vitest';
import { scenes, titles } from '../../bench/scenes/index.js';
import { createSimulation } from '../../dist/node.js';

const COUNT = 1600;

async function after(steps, name, count = COUNT) {
  const simulation = await createSimulation(await scenes[name](count), { backend: 'cpu' });
  await simulation.step(steps);
  const { i, j } = await simulation.pairs();
  // Pairs that share a disc resolve in the order of their ids.
  const depth = new Uint32Array(simulation.count);
  i.forEach((a, k) => (depth[a] = depth[j[k]] = 1 + Math.max(depth[a], depth[j[k]])));
  const result = {
    ...(await simulation.measure()),
    ...(await simulation.read()),
    box: simulation.settings.box,
    density: (await simulation.fields({ bins: 12 })).density,
    overlapsPerDisc: i.length / simulation.count,
    longestChain: Math.max(...depth),
  };
  simulation.destroy();
  return result;
}

describe('the benchmark scenes', () => {
  test.each(Object.keys(scenes))(
    '%s has a title and the count, and runs with no needless warning',
    async (name) => {
      const { count, warnings } = await after(20, name, 400);
      expect({ count, warnings: warnings.map(({ code }) => code), title: titles[name] }).toEqual({
        count: 400,
        // Its discs have no gaps at all.
        warnings: name === 'lattice' ? ['coarse-step'] : [],
        title: expect.any(String),
      });
    },
  );

  test('the dense gas has packing 0.7', async () => {
    expect((await after(0, 'dense')).packing).toBeCloseTo(0.7, 4);
  });

  test('the pile stays where it is laid, comes to rest there, and has ids in random order', async () => {
    // An overlap at the start bears no load yet, so the pile swings a little first.
    const [start, end] = [await after(0, 'pile'), await after(1200, 'pile')];
    expect(Math.max(...end.y.map((y, k) => Math.abs(y - start.y[k])))).toBeLessThan(0.05);
    expect(end.temperature).toBeLessThan(1e-5);
    expect(end.overlapsPerDisc).toBeGreaterThan(1.9);
    expect(end.longestChain).toBeLessThan(40);
  });

  test('the lattice keeps overlapping, in long chains', async () => {
    const { overlapsPerDisc, longestChain } = await after(200, 'lattice');
    expect(overlapsPerDisc).toBeGreaterThan(1.5);
    expect(longestChain).toBeGreaterThan(100);
  });

  test('mixed sizes are a hundred large discs in a million', () => {
    expect(scenes.mixed(1e6).fill).toMatchObject([
      { count: 999_900, radius: 0.5 },
      { count: 100, radius: 20 },
    ]);
  });

  test('clusters leave the density far less even than in a gas', async () => {
    const spread = ({ density }) => Math.sqrt(density.reduce((sum, n) => sum + (n - 0.382) ** 2, 0));
    expect(spread(await after(0, 'clusters'))).toBeGreaterThan(3 * spread(await after(100, 'gas')));
  });

  test('the sparse box is a million diameters wide, and the tall one ten', async () => {
    expect((await after(0, 'sparse')).box).toMatchObject({ width: 1e6, height: 1e6 });
    const { box, packing } = await after(0, 'tall');
    expect(box.width).toBe(10);
    expect(packing).toBeCloseTo(0.3, 4);
  });
});
