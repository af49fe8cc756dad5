import { expect, test } from 'vitest';
import { createSimulation, presets } from '../../src/node.js';
import { SMALL, read, rowsOf, succeed, sum, useScratchFolder, write } from './harness.js';

useScratchFolder();

const column = (name, key) => rowsOf(name).map((row) => row[key]);
const closeTo = (values) => [...values].map((value) => expect.closeTo(value, 9));

test('without --every they describe the last state', async () => {
  await succeed(`run ${SMALL} --steps 20 --speeds s.csv --fields f.csv --pair-correlation g.csv --bins 7`);
  const simulation = await createSimulation(presets.gas({ count: 100 }), { backend: 'cpu' });
  await simulation.step(20);
  for (const [name, header, expected] of [
    ['s.csv', 'speed,density', await simulation.speeds({ bins: 7 })],
    ['f.csv', 'x,y,density,vx,vy,temperature', await simulation.fields({ bins: 7 })],
    ['g.csv', 'r,g', await simulation.pairCorrelation({ bins: 7 })],
  ] as const) {
    expect(read(name).split('\n')[0]).toBe(header);
    for (const key of header.split(',')) expect(column(name, key)).toEqual([...expected[key]]);
  }
});

test.each([
  ['from rest', 0, 10],
  ['in an odd number of bins', 0.01, 7],
  ['in one bin', 1, 1],
])('mean speeds lose no disc as they grow %s', async (_, temperature, bins) => {
  await succeed(
    `run ${SMALL} --temperature ${temperature} --gravity 0.3,-1 --dt 0.05 --steps 90 --every 30 --speeds s.csv --bins ${bins} --out t.csv`,
  );
  const speeds = rowsOf('t.csv').map(({ vx, vy }) => Math.hypot(vx, vy));
  const width = 2 * column('s.csv', 'speed')[0];
  const inBin = (bin) => speeds.filter((speed) => Math.floor(speed / width) === bin).length;
  const expected = Array.from({ length: bins }, (_, bin) => inBin(bin) / speeds.length / width);
  expect(column('s.csv', 'density')).toEqual(closeTo(expected));
  expect(sum(expected) * width).toBeCloseTo(1, 12);
  expect(bins * width).toBeLessThan(2.01 * Math.max(...speeds));
});

test('mean fields are those of the discs of all frames taken together', async () => {
  const fill = [{ count: 40, region: [0, 0, 10, 20], radius: [0.3, 0.6], density: 2, velocity: [1, 0] }];
  write('scene.json', { box: { width: 40, height: 20 }, gravity: [0, -0.5], dt: 0.02, fill });
  await succeed('run scene.json --backend cpu --steps 200 --every 50 --fields f.csv --bins 4,2 --out t.csv');
  const bins = rowsOf('f.csv');
  expect(bins).toHaveLength(8);
  expect(bins.some(({ density }) => density === 0)).toBe(true);
  for (const bin of bins) {
    const discs = rowsOf('t.csv').filter(({ x, y }) => Math.abs(x - bin.x) < 5 && Math.abs(y - bin.y) < 5);
    const weighted = (value) => sum(discs.map((disc) => disc.mass * value(disc)));
    const [vx, vy] = ['vx', 'vy'].map((key) => weighted((disc) => disc[key]) / (weighted(() => 1) || 1));
    const heat = weighted((disc) => (disc.vx - vx) ** 2 + (disc.vy - vy) ** 2) / 2;
    const expected = [discs.length / 5 / 100, vx, vy, heat / (discs.length || 1)];
    expect([bin.density, bin.vx, bin.vy, bin.temperature]).toEqual(closeTo(expected));
  }
});

test.each([
  ['in a fixed box', {}],
  ['while a piston shortens its range', { right: { velocity: -1 } }],
])('the mean pair correlation keeps its bins %s', async (_, walls) => {
  const scene = { box: { width: 12, height: 12 }, dt: 0.02, fill: [{ count: 30 }], walls };
  write('scene.json', scene);
  await succeed('run scene.json --backend cpu --steps 200 --every 200 --pair-correlation g.csv --bins 10');
  const simulation = await createSimulation(scene, { backend: 'cpu' });
  const first = await simulation.pairCorrelation({ bins: 10 });
  await simulation.step(200);
  const bins = 'right' in walls ? 8 : 10;
  const last = await simulation.pairCorrelation({ bins, max: bins / 2 });
  expect(column('g.csv', 'r')).toEqual([...first.r]);
  expect(column('g.csv', 'g')).toEqual(closeTo(first.g.map((g, bin) => (g + (last.g[bin] ?? g)) / 2)));
});

test('means weigh frames by time, where steps change their length', async () => {
  // The disc takes as long over each half of the box, but five times the steps over the second.
  const [discs, events] = [[{ x: 0, y: 5, vx: 1 }], [{ step: 100, set: { dt: 0.01 } }]];
  write('scene.json', { box: { width: 10, height: 10, x: 'periodic' }, dt: 0.05, discs, events });
  await succeed('run scene.json --backend cpu --steps 600 --every 1 --fields f.csv --bins 2,1');
  expect(column('f.csv', 'density').map((density) => 50 * density)).toEqual(
    [0.5, 0.5].map((share) => expect.closeTo(share, 2)),
  );

  const pull = [{ step: 100, set: { dt: 0.01 }, update: [{ id: 0, vx: 0.2 }] }];
  write('scene.json', { box: { width: 10, height: 10, x: 'periodic' }, dt: 0.05, discs, events: pull });
  await succeed('run scene.json --backend cpu --steps 600 --every 5 --speeds s.csv');
  const rows = rowsOf('s.csv');
  expect(sum(rows.map(({ speed, density }) => speed * density)) * 2 * rows[0].speed).toBeCloseTo(0.6, 1);
});

test('a run for a time has about a hundred rows, where steps change their length', async () => {
  await succeed(`run ${SMALL} --set events.0={"step":10,"set":{"dt":0.005}} --time 10 --log log.csv`);
  expect(rowsOf('log.csv')).toHaveLength(100);
});

test('--hits has a row for each collision, and the log keeps the places of its columns', async () => {
  await succeed(`run ${SMALL} --steps 40 --hits h.csv --log l.csv`);
  expect(rowsOf('h.csv').length).toBe(sum(column('l.csv', 'collisions')));
  expect(read('h.csv')).toMatch(/^step,kind,i,j,x,y,impulse\n\d/);
  expect(read('l.csv')).toMatch(
    /^step,time,count,dt,.*,rebuilds,kineticEnergy,momentumX,.*,wallPressureTop,msPerStep,added,/,
  );
});
