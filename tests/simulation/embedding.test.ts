import { describe, expect, test } from 'vitest';
import { METHODS, presets, requiredLimits } from '../../src/node.js';
import { EVERYTHING } from '../support/pinned.js';
import { measureAfter, open, outcomeOf, ownDevice } from '../support/simulations.js';

const gas = presets.gas({ count: 200 });

function submit({ device }, record) {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
}

async function expectAt(simulation, scene, steps) {
  expect(outcomeOf(await simulation.measure())).toEqual(
    outcomeOf(await measureAfter(scene, steps, { method: simulation.method })),
  );
}

describe("in the caller's encoder", () => {
  test.each(METHODS)(
    'frames of %s with unawaited syncs lose no step to full buffers or events',
    { tags: 'soak' },
    async (method) => {
      const simulation = await open(EVERYTHING, { method, backend: 'gpu', capacity: 1 });
      for (let frame = 0; frame < 12; frame++) {
        submit(simulation, (encoder) => simulation.encode(encoder, 5));
        void simulation.sync();
        await new Promise((resolve) => setTimeout(resolve, frame % 4));
      }
      await expectAt(simulation, EVERYTHING, 60);
    },
  );

  test('a discarded encoder counts for nothing, and two calls in one submit both count', async () => {
    const simulation = await open(gas, { backend: 'gpu' });
    simulation.encode(simulation.device.createCommandEncoder(), 7);
    submit(simulation, (encoder) => [3, 0, 2].forEach((steps) => simulation.encode(encoder, steps)));
    await simulation.step(4);
    await expectAt(simulation, gas, 9);
  });

  test('more steps than can be planned ahead are owed', async () => {
    const simulation = await open(presets.gas({ count: 20 }), { backend: 'gpu' });
    submit(simulation, (encoder) => simulation.encode(encoder, 300));
    await expectAt(simulation, presets.gas({ count: 20 }), 300);
  });

  test('set() falls after the steps submitted before it, and before those submitted after', async () => {
    const simulation = await open(gas, { backend: 'gpu' });
    submit(simulation, (encoder) => simulation.encode(encoder, 6));
    const set = simulation.set({ restitution: 0.5 });
    submit(simulation, (encoder) => simulation.encode(encoder, 8));
    await set;
    expect(simulation.events).toEqual([{ step: 6, set: { restitution: 0.5 } }]);
    await expectAt(simulation, { ...gas, events: simulation.events }, 14);
  });

  test('syncs that pile up become one, and still take every step', async () => {
    const simulation = await open(gas, { backend: 'gpu', capacity: 1 });
    const syncs = Array.from({ length: 10 }, () => {
      submit(simulation, (encoder) => simulation.encode(encoder, 2));
      return simulation.sync();
    });
    expect(new Set(syncs).size).toBe(1);
    await syncs[0];
    expect(simulation.settings.step).toBe(20);
  });

  test('the CPU back end says that it has none', async () => {
    const simulation = await open(gas);
    expect(() => simulation.encode(undefined)).toThrow('encode() needs the GPU back end');
  });
});

describe('encodeExport', () => {
  test('interleaves 32-bit values in the order of ids', async () => {
    const simulation = await open(EVERYTHING, { backend: 'gpu' });
    await simulation.step(3);
    const { device, count } = simulation;
    const [size, stride] = [28 * count, 28];
    const buffer = device.createBuffer({ size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
    const copy = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const at = (offset) => ({ buffer, offset, stride });
    submit(simulation, (encoder) => {
      simulation.encodeExport(encoder, { positions: at(0), velocities: at(8), radii: at(16), types: at(24) });
      encoder.copyBufferToBuffer(buffer, 0, copy, 0, size);
    });
    await copy.mapAsync(GPUMapMode.READ);
    const floats = new Float32Array(copy.getMappedRange());
    const discs = await simulation.read();
    for (let i = 0; i < count; i++) {
      ['x', 'y', 'vx', 'vy', 'radius'].forEach((name, k) =>
        expect(floats[7 * i + k]).toBeCloseTo(discs[name][i], 4),
      );
      expect([floats[7 * i + 5], new Uint32Array(floats.buffer)[7 * i + 6]]).toEqual([0, discs.type[i]]);
    }
  });

  test('takes a buffer that is larger than a binding', async () => {
    const simulation = await open(gas, { device: await ownDevice() });
    const { device } = simulation;
    const positions = device.createBuffer({ size: 2 ** 27 + 256, usage: GPUBufferUsage.STORAGE });
    device.pushErrorScope('validation');
    submit(simulation, (encoder) => simulation.encodeExport(encoder, { positions }));
    expect(await device.popErrorScope()).toBeNull();
  });

  test('refuses a buffer that is too small, or a stride that overlaps', async () => {
    const simulation = await open(gas, { backend: 'gpu' });
    const buffer = simulation.device.createBuffer({ size: 800, usage: GPUBufferUsage.STORAGE });
    const encoder = simulation.device.createCommandEncoder();
    expect(() => simulation.encodeExport(encoder, { positions: buffer })).toThrow('at least 1,600 bytes');
    expect(() => simulation.encodeExport(encoder, { positions: { buffer, stride: 4 } })).toThrow(
      'at least 8',
    );
    expect(() => simulation.encodeExport(encoder, { radius: buffer })).toThrow('"radii"');
  });
});

test('requiredLimits asks for the defaults at a million discs, and for more at sixteen', () => {
  expect(requiredLimits(presets.gas({ count: 1e6 }))).toEqual({
    maxBufferSize: 2 ** 28,
    maxStorageBufferBindingSize: 2 ** 27,
  });
  expect(requiredLimits(presets.gas({ count: 16e6 })).maxStorageBufferBindingSize).toBeGreaterThanOrEqual(
    16 * 16e6,
  );
});

test('a profile names each stage, and its steps count', async () => {
  const scene = { ...gas, events: [{ step: 10, set: { restitution: 0.5 } }] };
  const simulation = await open(scene, { backend: 'gpu' });
  const [stages] = await Promise.all([simulation.profile(22), simulation.step(3)]);
  const inEveryStep = stages.filter(({ dispatches }) => dispatches === 1);
  expect(inEveryStep.map(({ stage }) => stage)).toEqual(['drift-list', 'search-grid', 'link', 'drain']);
  expect(stages.map(({ stage }) => stage)).toEqual(expect.arrayContaining(['watch', 'scan']));
  expect(stages.every(({ msPerStep }) => msPerStep >= 0)).toBe(true);
  await expectAt(simulation, scene, 25);
});
