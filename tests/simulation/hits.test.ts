import { expect, test } from 'vitest';
import { HIT_WORDS, HitLog } from '../../src/physics/hits.js';
import { BACKENDS, LIMITS, presets } from '../../src/node.js';
import { open } from '../support/simulations.js';

const scene = {
  box: { width: 30, height: 20 },
  dt: 0.05,
  fill: [{ count: 150 }, { count: 10, type: 3, mass: 2 }],
  obstacles: [
    { circle: [10, 10], radius: 2 },
    { segment: [18, 10, 26, 10], spin: 0.3 },
  ],
  walls: { right: { open: true } },
};

async function hitsAfter(steps, options, source = scene) {
  const simulation = await open(source, { hits: true, ...options });
  await simulation.step(steps);
  return { hits: await simulation.hits(), run: await simulation.measure(), simulation };
}

const rowsOf = (hits) =>
  Array.from(hits.i, (_, k) =>
    Object.fromEntries(Object.entries(hits).map(([name, column]) => [name, column[k]])),
  );

test.each(['grid', 'stochastic'])(
  '%s reports every collision, in one order on all back ends',
  async (method) => {
    const [first, ...others] = await Promise.all(
      BACKENDS.map((backend) => hitsAfter(60, { method, backend })),
    );
    const { hits, run, simulation } = first;
    const counts = [0, 1, 2].map((kind) => hits.kind.filter((one) => one === kind).length);
    expect(Math.min(...counts)).toBeGreaterThan(10);
    expect([counts[0], counts[1] + counts[2], hits.dropped]).toEqual([run.collisions, run.wallCollisions, 0]);
    for (const other of others) expect(other.hits).toEqual(hits);
    expect((await simulation.hits()).i).toHaveLength(0);
    expect((await hitsAfter(60, { method, hits: undefined }).catch((error) => error)).message).toMatch(
      'needs the option',
    );
  },
);

test('a hit tells when, who, where and how hard', async () => {
  const discs = [
    { id: 9, x: 4, y: 5, vx: 1, mass: 3 },
    { id: 2, x: 7, y: 5 },
  ];
  const { hits } = await hitsAfter(45, {}, { box: { width: 10, height: 10 }, dt: 0.09, discs });
  expect(rowsOf(hits)).toMatchObject([
    { step: 23, kind: 0, i: 2, j: 9, x: expect.closeTo(6.5, 0.5), y: 5, impulse: expect.closeTo(1.5, 4) },
    { step: 41, kind: 2, i: 2, j: 1, x: 10, y: 5, impulse: expect.closeTo(3, 4) },
  ]);
});

test.each(BACKENDS)('the filter passes just the hits asked for, on the %s', async (backend) => {
  const all = rowsOf((await hitsAfter(60)).hits);
  const wanted = all.filter(
    ({ kind, i, j, impulse }) => (i >= 150 || (kind === 0 && j >= 150)) && impulse >= 1.2,
  );
  expect(wanted.length).toBeGreaterThan(5);
  expect(rowsOf((await hitsAfter(60, { backend, hits: { types: [3, 8], minImpulse: 1.2 } })).hits)).toEqual(
    wanted,
  );
});

test(
  "hits outlast the GPU's buffer, and a step with too many is dropped whole on every back end",
  { tags: 'soak' },
  async () => {
    const dense = { ...presets.gas({ count: 1500, packing: 0.6 }), dt: 0.1 };
    const { hits, run } = await hitsAfter(150, { backend: 'gpu' }, dense);
    expect(run.collisions).toBeGreaterThan(2 ** 16);
    expect([hits.i.length, hits.dropped]).toEqual([run.collisions, 0]);

    const crowd = {
      box: { width: 9, height: 9, x: 'periodic', y: 'periodic' },
      dt: 0.1,
      fill: [{ count: 300 }],
      stochastic: { coefficient: 1e5, cellSize: 9 },
    };
    for (const backend of BACKENDS) {
      const { hits, run } = await hitsAfter(2, { backend, method: 'stochastic' }, crowd);
      expect([hits.i.length, hits.dropped]).toEqual([0, run.collisions]);
    }
  },
);

test('past its limit the log keeps the earliest steps, and counts the rest', () => {
  const log = new HitLog({ types: [], leastImpulse: 0 });
  for (const count of [LIMITS.hits - 10, 11, 1]) {
    log.add(new Int32Array(HIT_WORDS * count));
    log.endStep(Infinity);
  }
  const { words, dropped } = log.take();
  expect([words.length / HIT_WORDS, dropped]).toEqual([LIMITS.hits - 10, 12]);
});
