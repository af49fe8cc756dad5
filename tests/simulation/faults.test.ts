// Every fault ends in the right result or in a clear error.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { layoutOf, memberOf } from '../../src/backends/gpu/layout.js';
import { shaders } from '../../src/backends/gpu/shaders.js';
import { readCheckpoint, writeCheckpoint } from '../../src/io/checkpoint.js';
import {
  JostleError,
  LIMITS,
  METHODS,
  checkCount,
  createSimulation,
  gpuInfo,
  openDevice,
  presets,
  verify,
} from '../../src/node.js';
import { runOf } from '../../src/simulation/simulation.js';
import {
  BACKENDS,
  EXACT_METHODS,
  expectGpuEqualsCpu,
  measureAfter,
  open,
  outcomeOf,
  ownDevice,
  pairsOf,
  wrongDevice,
} from '../support/simulations.js';

const gas = presets.gas({ count: 300 });
const codeOf = (promise) =>
  promise.then(
    () => 'resolved',
    (error) => (error instanceof JostleError ? error.code : error),
  );
const onOnePoint = (count, more = {}) => ({
  box: { width: 60, height: 60 },
  dt: 0.01,
  discs: { x: new Float64Array(count).fill(30), y: new Float64Array(count).fill(30) },
  ...more,
});

describe('a full buffer leaves no trace', () => {
  // The contacts keep growing in number as the discs fall, so the lists fill again in the middle of batches.
  const falling = {
    box: { width: 12, height: 60 },
    dt: 0.02,
    gravity: [0, -5],
    restitution: 0.3,
    fill: [{ count: 290 }],
  };

  test.each(EXACT_METHODS)('in a run of %s', (method) =>
    expectGpuEqualsCpu(falling, 150, { method, capacity: 1 }),
  );

  test.each(EXACT_METHODS)('in pairs() of %s', async (method) => {
    const pairs = await pairsOf(await open(onOnePoint(40), { method, backend: 'gpu', capacity: 1 }));
    expect(pairs).toHaveLength((40 * 39) / 2);
    expect(new Set(pairs.map(String)).size).toBe(pairs.length);
  });

  test('a list that can grow no more is used to its last entry', { tags: 'soak' }, async () => {
    const device = await ownDevice();
    const maxBufferSize = 20 * 16 * 1000;
    const limits = new Proxy(device.limits, {
      get: (all, name) => (name === 'maxBufferSize' ? maxBufferSize : all[name]),
    });
    Object.defineProperty(device, 'limits', { value: limits });
    const heap = (count) => ({
      ...presets.gas({ count: 4096, packing: 0.01 }),
      discs: onOnePoint(count).discs,
    });
    expect(await pairsOf(await open(heap(179), { device }))).toHaveLength((179 * 178) / 2);
    await expect(pairsOf(await open(heap(180), { device }))).rejects.toThrow('More than 16,000 pairs');
  });

  test('one heap spills into the other shards, and the list need not grow', async () => {
    const heap = { ...presets.gas({ count: 4096, packing: 0.01 }), discs: onOnePoint(32).discs };
    const simulation = await open(heap, { backend: 'gpu' });
    const before = simulation.gpuBytes;
    await simulation.step();
    expect(simulation.gpuBytes).toBe(before);
    expect(outcomeOf(await simulation.measure())).toEqual(outcomeOf(await measureAfter(heap, 1)));
  });
});

describe('hard states', { tags: 'soak' }, () => {
  const box = { width: 12, height: 12 };
  const corners = [0, 3, 6, 12].flatMap((x) => [0, 3, 6, 12].map((y) => ({ x, y, vx: y - 6, vy: 6 - x })));
  const scenes = {
    'one disc': { box, discs: [{ x: 1, y: 1, vx: -3, vy: 7 }] },
    'a disc nearly as wide as the box': {
      box,
      discs: [
        { x: 6, y: 6, vx: 3, radius: 5.999 },
        { x: 0.6, y: 0.6, vx: 1 },
      ],
    },
    'discs on cell edges and corners': { box, discs: corners },
    'the same in a periodic box, and outside it': {
      box: { ...box, x: 'periodic', y: 'periodic' },
      discs: [...corners, { x: -1e6, y: 36 }],
    },
    'a mass ratio of a million': {
      box,
      discs: [{ x: 3, y: 6, vx: 1, mass: 1e6 }],
      dt: 0.05,
      fill: [{ count: 70 }],
    },
    'a radius ratio of a thousand': {
      box: { width: 30, height: 30 },
      discs: [{ x: 15, y: 15, vx: 1, radius: 10, mass: 100 }],
      fill: [{ count: 300, radius: 0.01, region: [24.9, 14, 25.9, 16] }],
    },
    'the fastest speed': {
      box: { ...box, x: 'periodic' },
      dt: 1,
      discs: corners.map(({ x, y }, k) => ({
        x,
        y,
        vx: k % 2 ? 6.7 : -6.7,
        vy: k % 3 ? 6.7 : -6.7,
        mass: 1 + 1e5 * (k % 5),
      })),
    },
    'a piston that closes on the discs': {
      box,
      dt: 0.05,
      walls: { top: { velocity: -4 } },
      fill: [{ count: 60 }],
    },
  };

  test.each(Object.entries(scenes))('%s', async (_, scene) => {
    const hashes = [];
    for (const method of METHODS) hashes.push((await expectGpuEqualsCpu(scene, 60, { method })).hash);
    expect(new Set(hashes.slice(0, 3)).size).toBe(1);
  });

  test('the closing piston stops short of crushing, keeps every disc inside and says so', async () => {
    const simulation = await open(scenes['a piston that closes on the discs']);
    await simulation.step(100);
    const top = simulation.settings.faces[3];
    expect(top).toBeGreaterThan((60 * Math.PI) / 4 / 12);
    expect(Math.max(...(await simulation.read()).y)).toBeLessThan(top);
    expect((await simulation.measure()).warnings.map(({ code }) => code)).toContain('wall-stopped');
  });

  test('a dt at which discs fly through each other is warned of', async () => {
    const { warnings } = await measureAfter(scenes['the fastest speed'], 60);
    expect(warnings.map(({ code }) => code)).toEqual(expect.arrayContaining(['fast-discs']));
  });

  test.each(['grid', 'stochastic'])('800 discs on one point: %s', async (method) => {
    const heated = method === 'stochastic' ? { temperature: 1 } : {};
    const { checks } = await expectGpuEqualsCpu(onOnePoint(800, heated), 1, { method });
    expect(checks).toBe((800 * 799) / 2);
  });

  test.each(METHODS)('step numbers past 2^32: %s', async (method) => {
    const state = readCheckpoint(await (await open(gas)).save());
    state.clock.step = state.epoch.step = 2 ** 32 - 10;
    const late = await expectGpuEqualsCpu(writeCheckpoint(state), 20, { method });
    expect([late.step, late.time]).toEqual([2 ** 32 + 10, 1]);
  });

  test('counters past 2^32', async () => {
    const simulation = await open(gas, { backend: 'gpu' });
    const firstWord = memberOf(layoutOf(shaders.fold, 'tally'), 'words').offset;
    simulation.device.queue.writeBuffer(
      runOf(simulation).gpu.world.buffers.tally.buffer,
      firstWord,
      Uint32Array.of(2 ** 32 - 1),
    );
    await simulation.step(3);
    expect((await simulation.measure()).checks).toBe(2 ** 32 - 1 + (await measureAfter(gas, 3)).checks);
  });
});

describe('too large', () => {
  test('more discs than the device holds are refused with the limit and what would fit', async () => {
    const refusal = createSimulation(presets.gas({ count: 9e6 }), { device: await ownDevice() });
    await expect(refusal).rejects.toThrow(
      /9,000,000 discs do not fit .*maxStorageBufferBindingSize.* allow 8,388,608\./,
    );
  });

  test('more discs than the host holds are refused with what would fit', async () => {
    const memory = vi.spyOn(process, 'constrainedMemory').mockReturnValue(2 ** 28);
    onTestFinished(() => memory.mockRestore());
    await expect(createSimulation(presets.gas({ count: 2e6 }))).rejects.toThrow(
      '256 MiB of memory here, which hold about 1,342,177.',
    );
  });

  test('more discs than brute force takes are refused by every call that runs it', async () => {
    const scene = presets.gas({ count: LIMITS.bruteDiscs + 1 });
    for (const attempt of [
      () => createSimulation(scene, { method: 'brute' }),
      () => verify(scene, { methods: ['grid', 'brute'] }),
      () => checkCount(LIMITS.bruteDiscs + 1, { method: 'brute' }),
    ])
      await expect(attempt()).rejects.toThrow('Brute force takes at most 2,097,152 discs');
  });

  test('checkCount refuses what the device or the host would, and no more', async () => {
    const device = await ownDevice();
    expect(await codeOf(checkCount(2 ** 23, { device }))).toBe('resolved');
    expect(await codeOf(checkCount(2 ** 23 + 1, { device }))).toBe('too-large');
    const checkpoint = await (await open(gas)).save();
    const memory = vi.spyOn(process, 'constrainedMemory').mockReturnValue(50_000);
    onTestFinished(() => memory.mockRestore());
    for (const attempt of [checkCount(300), createSimulation(checkpoint)])
      expect(await codeOf(attempt)).toBe('too-large');
  });

  test('more pairs than the device holds stop the run, and every later call says why', async () => {
    const simulation = await open(onOnePoint(50_000), { method: 'grid', device: await ownDevice() });
    await expect(simulation.step()).rejects.toThrow(/More than 6,710,\d+ pairs/);
    expect(await codeOf(simulation.read())).toBe('too-large');
  });

  test.each(BACKENDS)('a stochastic cell past its limit stops the run on the %s', async (backend) => {
    const simulation = await open(onOnePoint(2 ** 16 + 1), { method: 'stochastic', backend });
    await expect(simulation.step()).rejects.toThrow('more than 65,536 discs');
  });

  test('too many bins are refused, and the run goes on', async () => {
    const simulation = await open(gas);
    expect(await codeOf(simulation.fields({ bins: 5000 }))).toBe('too-large');
    expect(await codeOf(simulation.step())).toBe('resolved');
  });
});

describe('a lost device rejects every call with one error', () => {
  test('before or during creation', async () => {
    const [before, during] = [await ownDevice(), await ownDevice()];
    before.destroy();
    const creations = [before, during].map((device) => codeOf(createSimulation(gas, { device })));
    setTimeout(() => during.destroy());
    expect(await Promise.all(creations)).toEqual(['device-lost', 'device-lost']);
  });

  test('during steps and reads', async () => {
    const device = await ownDevice();
    const [stepping, reading, idle] = [
      await open(gas, { device }),
      await open(gas, { device }),
      await open(gas, { device }),
    ];
    const pending = [stepping.step(1e9), stepping.measure(), stepping.save()].map(codeOf);
    await idle.step(20);
    pending.push(...[reading.read(), reading.pairs()].map(codeOf));
    device.destroy();
    expect(await Promise.all([...pending, codeOf(idle.speeds()), codeOf(idle.step())])).toEqual(
      new Array(7).fill('device-lost'),
    );
    expect(() => idle.encode(undefined)).toThrow('The GPU device was lost');
  });

  test('and the next simulation gets a new one', async () => {
    const options = { adapter: 'low-power' }; // a device that no other test shares
    const first = await openDevice(options);
    expect(await openDevice(options)).toBe(first);
    first.destroy();
    const second = await openDevice(options);
    expect(second).not.toBe(first);
    second.destroy();
  });
});

describe('misuse', () => {
  test.each(BACKENDS)('overlapping calls take effect in order on the %s', async (backend) => {
    const simulation = await open(gas, { backend });
    const [, early, , , late, discs] = await Promise.all([
      simulation.step(5),
      simulation.measure(),
      simulation.step(3),
      simulation.step(4),
      simulation.measure(),
      simulation.read(),
      simulation.step(50),
    ]);
    const twin = await open(gas);
    await twin.step(12);
    expect([early.step, late.hash, discs]).toEqual([5, (await twin.measure()).hash, await twin.read()]);
  });

  test.each(BACKENDS)('destroy ends pending and later calls on the %s', async (backend) => {
    const simulation = await open(gas, { backend });
    const pending = [simulation.step(1e9), simulation.read()].map(codeOf);
    await new Promise((resolve) => setTimeout(resolve, 20));
    simulation.destroy();
    expect(await Promise.all([...pending, codeOf(simulation.measure())])).toEqual(
      new Array(3).fill('destroyed'),
    );
  });

  test('a bad number of steps is refused, and the run goes on', async () => {
    const simulation = await open(gas);
    for (const steps of [-1, 1.5, NaN, '3']) expect(await codeOf(simulation.step(steps))).toBe('bad-input');
    await simulation.step();
    expect(simulation.settings.step).toBe(1);
  });

  test('verify does not pass by comparing nothing', () =>
    expect(verify(gas, { methods: [] })).rejects.toThrow('nothing would be compared'));

  test('two simulations share a device', async () => {
    const scenes = [gas, presets.gas({ count: 90, seed: 2 })];
    const together = await Promise.all(scenes.map((scene) => measureAfter(scene, 30, { backend: 'gpu' })));
    for (const [k, scene] of scenes.entries())
      expect(together[k].hash).toBe((await measureAfter(scene, 30)).hash);
  });

  test('a hundred simulations leave no buffer behind', { tags: 'soak' }, async () => {
    const device = await ownDevice();
    const alive = new Set();
    const createBuffer = device.createBuffer.bind(device);
    device.createBuffer = (descriptor) => {
      const buffer = createBuffer(descriptor);
      const destroy = buffer.destroy.bind(buffer);
      buffer.destroy = () => alive.delete(buffer) && destroy();
      alive.add(buffer);
      return buffer;
    };
    for (let k = 0; k < 100; k++) {
      const simulation = await createSimulation(onOnePoint(3), { device, capacity: 1 });
      if (k % 10 === 0)
        await Promise.all([simulation.step(), simulation.pairs(), simulation.measure(), simulation.speeds()]);
      expect(alive.size).toBeGreaterThan(0);
      simulation.destroy();
    }
    expect(alive.size).toBe(0);
  });
});

describe('a wrong driver', () => {
  test('that is one unit off in one function is named at opening, and fails verify', async () => {
    const device = await wrongDevice('+ bias - guess * u32(c)', '+ bias + u32(c) - guess * u32(c)');
    const { warnings } = await measureAfter(gas, 1, { device });
    expect(warnings).toEqual([{ code: 'inexact-device', message: expect.stringContaining('(muldiv, ') }]);
    expect((await gpuInfo({ device })).failedTests[0]).toBe('muldiv');
    expect((await verify(gas, { device, steps: 0, methods: ['grid'] })).same).toBe(false);
  });

  test('is not used unless it is asked for', async () => {
    const device = await wrongDevice('+ bias - guess * u32(c)', '+ bias + u32(c) - guess * u32(c)');
    const simulation = await open(gas, { device, backend: undefined });
    await simulation.step(5);
    expect(simulation.cpuReason).toContain('failed the known-answer test (muldiv, ');
    expect(await simulation.measure()).toMatchObject({
      backend: 'cpu',
      warnings: [],
      hash: (await measureAfter(gas, 5)).hash,
    });
    expect(() => simulation.encode(device.createCommandEncoder(), 1)).toThrow('known-answer test');
  });

  test('that errs only in the code of a heated wall is named for a scene that has one', async () => {
    const device = await wrongDevice(
      'response.impulse = arriving + leaving.x;',
      'response.impulse = arriving + leaving.x + 1;',
    );
    const heated = {
      box: { width: 9, height: 9 },
      walls: { left: { temperature: 1 } },
      fill: [{ count: 5 }],
    };
    expect((await measureAfter(heated, 0, { device })).warnings.map(({ code }) => code)).toEqual([
      'inexact-device',
    ]);
  });

  test.each([
    ['drops a neighbouring cell', 'add_bin(level, bin, vec2i(-1, 1));', ''],
    [
      'swaps the order of pairs',
      'partner_priority(sort.left) < partner_priority(sort.right)',
      'partner_priority(sort.left) > partner_priority(sort.right)',
    ],
  ])('that %s is found by verify, with its first step and disc', async (_, right, wrong) => {
    const device = await wrongDevice(right, wrong);
    const { same, differences } = await verify(gas, { device, steps: 30, methods: ['grid'] });
    expect(same).toBe(false);
    const [{ step, disc, between }] = differences;
    expect(between).toEqual(['grid on the CPU', 'grid on the GPU']);

    const twins = [await open(gas), await open(gas, { device })];
    const stepAndRead = (steps) => Promise.all(twins.map((twin) => twin.step(steps).then(() => twin.read())));
    const before = await stepAndRead(step - 1);
    expect(before[1]).toEqual(before[0]);
    const [onCpu, onGpu] = await stepAndRead(1);
    expect(onCpu.x.findIndex((x, i) => x !== onGpu.x[i] || onCpu.vx[i] !== onGpu.vx[i])).toBe(disc ?? -1);
  });
});
