import { expect, test } from 'vitest';
import { presets } from '../../src/node.js';
import { open } from '../support/simulations.js';

const mixed = {
  box: { width: 25, height: 25, x: 'periodic' },
  dt: 0.02,
  fill: [{ count: 2, radius: 3 }, { count: 150 }],
};

test.each(['brute', 'grid', 'stochastic'])('the candidates of %s add up to its checks', async (method) => {
  // At rest and apart, so that the step searches the very state that is inspected.
  const simulation = await open(
    { ...mixed, fill: mixed.fill.map((fill) => ({ ...fill, temperature: 0 })) },
    { method },
  );
  await simulation.step();
  let candidates = 0;
  for (let id = 0; id < simulation.count; id++)
    candidates += (await simulation.inspect(id)).candidates.length;
  expect(candidates).toBe(2 * (await simulation.measure()).checks);
});

test('a neighbour list holds the discs that were within the skin at its build', async () => {
  const discs = [
    { x: 5, y: 5, vx: 1 },
    { x: 5, y: 6.3 },
    { x: 6.5, y: 5 },
  ];
  const simulation = await open(
    { box: { width: 10, height: 10 }, dt: 0.01, discs, neighbors: { skin: 0.4 } },
    { method: 'neighbors' },
  );
  await simulation.step(15);
  expect(await simulation.inspect(0)).toMatchObject({
    x: 5.15,
    anchor: [5.01, 5],
    skin: 0.4,
    candidates: [1],
  });
  await simulation.step(15);
  expect(await simulation.inspect(0)).toMatchObject({ anchor: [5.22, 5], candidates: [1, 2] });
  expect((await simulation.measure()).rebuilds).toBe(2);
});

test('a stochastic pair has the probability of the formula', async () => {
  const discs = [
    { x: 1, y: 1, vx: 3, radius: 0.2 },
    { x: 3, y: 3, vy: 4 },
    { x: 6, y: 1 },
  ];
  const scene = {
    box: { width: 8, height: 9 },
    dt: 0.05,
    discs,
    stochastic: { coefficient: 7.5, cellSize: 4 },
  };
  const { cell, candidates, probabilities } = await (await open(scene, { method: 'stochastic' })).inspect(0);
  expect([cell, candidates]).toEqual([[0, 0, 4, 4.5], [1]]);
  expect(probabilities[0]).toBeCloseTo(1 - Math.exp((-7.5 * 5 * 0.7 * 0.05) / 18), 6);
});

test('the grid shows nine cells, and an unknown id is refused', async () => {
  const simulation = await open(presets.gas({ count: 100 }));
  expect((await simulation.inspect(3)).cells).toHaveLength(9);
  await expect(simulation.inspect(100)).rejects.toThrow('There is no disc with the id 100.');
});

test('a large disc far away leaves the kinetic probability as it is', async () => {
  const near = [
    { x: 1, y: 1, vx: 1 },
    { x: 3, y: 3 },
    ...[5, 6.5].flatMap((x) => [1, 3, 5, 7].map((y) => ({ x, y }))),
  ];
  const probabilityBeside = async (...far) => {
    const scene = {
      box: { width: 400, height: 400 },
      dt: 0.01,
      discs: [...near, ...far],
      stochastic: { coefficient: 'kinetic', cellSize: 4 },
    };
    return (await (await open(scene, { method: 'stochastic' })).inspect(0)).probabilities[0];
  };
  const packing = (8 * Math.PI) / 4 / 64; // a corner has four cells around it
  const right = (2 * 0.01 * (1 - (7 * packing) / 16)) / (1 - packing) ** 2 / 16;
  expect((await probabilityBeside()) / right).toBeCloseTo(1, 3);
  expect((await probabilityBeside({ x: 300, y: 300, radius: 50 })) / right).toBeCloseTo(1, 3);
});
