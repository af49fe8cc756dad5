import { describe, expect, test } from 'vitest';
import { open, orderedLattice } from '../support/simulations.js';
import { gas, mean, sum, times } from './support.js';

/** By the definition, in floats and with no code of the library's. */
function byDefinition({ x, y, type }, box, only) {
  const chosen = times(x.length, Number).filter((i) => only === undefined || type[i] === only);
  const shortest = (d, size, boundary) => (boundary === 'periodic' ? d - size * Math.round(d / size) : d);
  const psi = chosen.map((i) => {
    const angles = chosen
      .filter((j) => j !== i)
      .map((j) => [shortest(x[j] - x[i], box.width, box.x), shortest(y[j] - y[i], box.height, box.y)])
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
      .slice(0, 6)
      .map(([dx, dy]) => 6 * Math.atan2(dy, dx));
    return [Math.cos, Math.sin].map((part) => mean(angles.map(part)) || 0);
  });
  const global = Math.hypot(...[0, 1].map((k) => sum(psi.map((parts) => parts[k])))) / chosen.length || 0;
  return { global, local: psi.map((parts) => Math.hypot(...parts)) };
}

const SCENES = {
  'a fluid': gas(300, 0.5),
  'a mixture between walls': {
    box: { width: 40, height: 20, x: 'periodic' },
    fill: [{ count: 200 }, { count: 30, radius: 0.8, type: 7 }],
  },
  'a clump and a few strays in a huge box': {
    box: { width: 1e5, height: 1e4, y: 'periodic' },
    fill: [
      { count: 300, region: [0, 0, 30, 30] },
      { count: 4, type: 7 },
    ],
  },
  'a heap of tiny discs among large ones': {
    box: { width: 100, height: 100 },
    fill: [
      { count: 280, radius: 0.01, region: [0, 0, 1, 1] },
      { count: 20, radius: 4, region: [5, 5, 100, 100] },
    ],
  },
  'a lone disc': { box: { width: 9, height: 9 }, discs: [{ x: 1, y: 1, type: 7 }] },
};

test.each(Object.entries(SCENES))(
  'the bond order of %s is right, and equal on all back ends',
  async (_, scene) => {
    const [gpu, cpu, reference] = await Promise.all(
      ['gpu', 'cpu', 'reference'].map((backend) => open(scene, { backend })),
    );
    for (const simulation of [gpu, cpu, reference]) await simulation.step(10);
    for (const type of [undefined, 7]) {
      const found = await cpu.bondOrder({ type });
      const { global, local } = byDefinition(await cpu.read(), cpu.settings.box, type);
      expect([found.global, ...found.local]).toEqual(
        [global, ...local].map((value) => expect.closeTo(value, 4)),
      );
      expect(await gpu.bondOrder({ type })).toEqual(found);
      expect(await reference.bondOrder({ type })).toEqual(found);
    }
  },
);

describe.each(['cpu', 'gpu'])('on the %s', (backend) => {
  test('the bond order is 1 for a lattice, and near 0 for a dilute gas', async () => {
    const { global, local } = await (await open(orderedLattice(20, 20), { backend })).bondOrder();
    expect(Math.min(global, ...local)).toBeCloseTo(1, 5);
    expect((await (await open(gas(10_000, 0.02), { backend })).bondOrder()).global).toBeLessThan(0.02);
  });
});

test('equally near neighbours are chosen alike on the GPU and the CPU', async () => {
  const discs = times(100, (k) => ({ x: 1 + 2 * (k % 10), y: 1 + 2 * Math.floor(k / 10) }));
  const square = { box: { width: 20, height: 20, x: 'periodic' }, discs };
  const [gpu, cpu] = [await open(square, { backend: 'gpu' }), await open(square)];
  expect(await gpu.bondOrder()).toEqual(await cpu.bondOrder());
});

test('a heap on one point is refused quickly', async () => {
  const ones = new Float64Array(70_000).fill(1);
  const heap = await open(
    { box: { width: 1e3, height: 1e3 }, discs: { x: ones, y: ones } },
    { backend: 'reference' },
  );
  await expect(heap.bondOrder()).rejects.toMatchObject({ code: 'too-large' });
});
