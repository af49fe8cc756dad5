import { describe, expect, test } from 'vitest';
import { BACKENDS, METHODS, presets } from '../../src/node.js';
import { runOf } from '../../src/simulation/simulation.js';
import { measureAfter, open, pairsByDefinition, pairsOf } from '../support/simulations.js';

const gas = presets.gas({ count: 200 });
const hashOf = async (simulation) => (await simulation.measure()).hash;

async function play(simulation) {
  await simulation.step(5);
  const ids = await simulation.add([
    { x: 3, y: 4, vx: 1, type: 2 },
    { x: 9, y: 4, radius: 0.8, mass: 0.5 },
  ]);
  await simulation.step(5);
  await simulation.remove([0, 199, 7, ids[0]]);
  await simulation.update([{ id: 3, vx: 2, type: 5 }]);
  await simulation.step(5);
  await simulation.update({ id: Uint32Array.of(ids[1], 4), x: [1, 2], y: [1, 15] });
  await simulation.add({ x: Float32Array.of(5), y: [5] });
  await simulation.step(20);
}

describe.each(BACKENDS)('on the %s', (backend) => {
  test('add, remove and update change just the discs named', async () => {
    const simulation = await open(gas, { backend });
    await simulation.step(3);
    const before = await simulation.read();
    expect([...(await simulation.add([{ x: 1, y: 2, vy: -1, type: 4 }]))]).toEqual([200]);
    await simulation.remove([0, 5, 199]);
    await simulation.update([{ id: 6, vx: 3, radius: 0.25, type: 9 }]);
    const expected = Object.fromEntries(
      Object.entries(before).map(([name, column]) => {
        const values = [
          ...column,
          { id: 200, x: 1, y: 2, vx: 0, vy: -1, radius: 0.5, mass: 1, type: 4 }[name],
        ];
        values[6] = { vx: 3, radius: 0.25, type: 9 }[name] ?? values[6];
        return [name, values.filter((_, id) => ![0, 5, 199].includes(id))];
      }),
    );
    const after = await simulation.read();
    expect(Object.fromEntries(Object.entries(after).map(([name, column]) => [name, [...column]]))).toEqual(
      expected,
    );
    expect(await simulation.measure()).toMatchObject({ count: 198, added: 1, removed: 3 });
    expect(simulation.count).toBe(198);
    expect(await pairsOf(simulation)).toEqual(pairsByDefinition(after, simulation.settings.box));
    expect((await simulation.inspect(200)).x).toBe(1);
  });

  test.each(backend === 'gpu' ? ['neighbors'] : METHODS)(
    'edits replay as events, through JSON: %s',
    async (method) => {
      const simulation = await open(gas, { backend, method });
      await play(simulation);
      const events = JSON.parse(JSON.stringify(simulation.events));
      expect((await measureAfter({ ...gas, events }, 35, { method })).hash).toBe(await hashOf(simulation));
    },
  );

  test('a scene may start empty, grow past its room, and be emptied again', async () => {
    const simulation = await open({ box: { width: 300, height: 300 }, gravity: [0, -1] }, { backend });
    await simulation.step(2);
    expect(await simulation.measure()).toMatchObject({
      count: 0,
      temperature: 0,
      compressibility: null,
      warnings: [],
    });
    for (let row = 0; row < 15; row++) {
      await simulation.add(
        Array.from({ length: 200 }, (_, k) => ({ x: 1 + 1.4 * k, y: 50 + 2 * row, mass: 1 + row })),
      );
      await simulation.step(1);
    }
    const { id } = await simulation.read();
    expect([...id]).toEqual(Array.from({ length: 3000 }, (_, k) => k));
    await simulation.remove(id);
    await simulation.step(2);
    const copy = await open(await simulation.save());
    expect([
      simulation.count,
      (await simulation.pairs()).i.length,
      ...(await copy.add([{ x: 1, y: 1 }])),
    ]).toEqual([0, 0, 3000]);
  });
});

test('under the stochastic method too, a checkpoint after edits goes on bit for bit', async () => {
  const simulation = await open(presets.gas({ count: 200 }), { method: 'stochastic' });
  await play(simulation);
  const checkpoint = await simulation.save();
  await simulation.step(30);
  expect((await measureAfter(checkpoint, 30, { method: 'stochastic' })).hash).toBe(await hashOf(simulation));
});

test('after the first, an edit of a few discs does not load the back end anew', async () => {
  const simulation = await open(gas);
  await simulation.update([{ id: 1, type: 1 }]);
  const { load } = runOf(simulation).loader;
  for (let k = 0; k < 20; k++) await simulation.remove(await simulation.add([{ x: 1, y: 1 }]));
  expect(runOf(simulation).loader.load).toBe(load);
});

test.each([
  ['remove', [1, 4000], 'There is no disc with the id 4000.'],
  ['remove', [1.5], 'remove[0] must be a whole number'],
  ['remove', 3, 'remove must be an array of numbers, not 3.'],
  [
    'update',
    [
      { id: 1, vx: 1 },
      { id: 4000, vx: 1 },
    ],
    'There is no disc with the id 4000.',
  ],
  ['update', [{ id: 1 }, { id: 1 }], 'update has the id 1 twice.'],
  ['update', [{ vx: 1 }], 'update[0] needs the key "id".'],
  ['update', { id: [1, 2], vx: [1] }, 'update.vx has 1 values, but update.id has 2.'],
  [
    'add',
    [
      { x: 1, y: 1 },
      { x: 25, y: 1 },
    ],
    'add[1].x of 25 is beyond a wall: the walls stand at 0 and 20.',
  ],
  [
    'add',
    [{ x: 1, y: 1, id: 2 }],
    'The id 2 cannot be given to a new disc: leave it out, or use ids from 10 up.',
  ],
  ['add', [{ x: 1, y: 1, mass: 5e6 }], 'the limit is 1,048,576'],
  ['add', [{ x: 1, y: 1, radius: 11 }], 'add[0].radius of 11 is too large for the box'],
  ['add', { x: [NaN], y: [1] }, 'add.x[0] must be a number'],
  ['add', undefined, 'add must be a list'],
])('%s(%j) is refused, and leaves the run as it was', async (call, given, message) => {
  const simulation = await open({ box: { width: 20, height: 20 }, fill: [{ count: 10 }] });
  const before = await simulation.save();
  await expect(simulation[call](given)).rejects.toThrow(message);
  expect([await simulation.save(), simulation.events]).toEqual([before, []]);
});

test('expect makes room at the start, and changes no result', async () => {
  const hinted = await open({ ...gas, expect: { count: 5000, mass: 5000, radius: 4, speed: 300 } });
  expect(runOf(hinted).loader.load.capacity).toBeGreaterThanOrEqual(5000);
  await hinted.step(50);
  expect(await hashOf(hinted)).toBe((await measureAfter(gas, 50)).hash);
});

test("a scene's event goes on without a disc that is not there, and warns", async () => {
  const { count, warnings } = await measureAfter({ ...gas, events: [{ step: 2, remove: [1, 999] }] }, 3);
  expect([count, warnings.map(({ code }) => code)]).toEqual([199, ['skipped-edit']]);
});

test('encodeExport keeps the order of ids once discs have gone, with zeros after the last', async () => {
  const simulation = await open(gas, { backend: 'gpu' });
  await play(simulation);
  const { device } = simulation;
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: 4 * 220, usage });
  device.queue.writeBuffer(buffer, 0, new Uint32Array(220).fill(7));
  const encoder = device.createCommandEncoder();
  simulation.encodeExport(encoder, { ids: buffer });
  device.queue.submit([encoder.finish()]);
  const [bytes] = await runOf(simulation).gpu.world.fetch([{ buffer }]);
  expect([...new Uint32Array(bytes)]).toEqual([...(await simulation.read()).id, ...new Array(21).fill(0)]);
});
