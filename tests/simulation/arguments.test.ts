// What JavaScript lets a caller pass by mistake is refused by name, and never taken for something else.
import { expect, test } from 'vitest';
import {
  bench,
  countDiscs,
  createRenderer,
  createSimulation,
  gpuInfo,
  isCheckpoint,
  openDevice,
  presets,
  theory,
  verify,
  withSettings,
  writeParticles,
} from '../../src/node.js';
import { open } from '../support/simulations.js';

const gas = presets.gas({ count: 9 });

async function expectRefused(call, words) {
  await expect(async () => call()).rejects.toMatchObject({
    code: 'bad-input',
    message: expect.stringContaining(words),
  });
}

test.each([
  ['device must be a GPUDevice, not the text "gpu"', () => createSimulation(gas, { device: 'gpu' })],
  ['The options must be an object, not 5', () => createSimulation(gas, 5)],
  ['The scene must be an object, not a function', () => createSimulation(presets.gas)],
  ['The source is a promise', () => createSimulation(Promise.resolve(gas))],
  ['signal must be an AbortSignal', () => bench(gas, { signal: {} })],
  ['onRun must be a function', () => verify(gas, { onRun: true })],
  ['must be an object, not the text "nvidia"', () => gpuInfo('nvidia')],
  ['must be an object, not the text "intel"', () => openDevice('intel')],
  ['The scene must be a scene, not a function', () => withSettings(presets.gas, { seed: 1 })],
  ['The scene must be an object, not null', () => countDiscs(null)],
  ['need a column "id"', () => writeParticles(undefined, { format: 'csv' })],
  ['temperature must be a number of at least 0, not undefined', () => theory.collisionRate(0.3)],
  ['packing must be a number of at least 0, not -1', () => theory.compressibility(-1)],
  ['gravity must be a number, not a list of 2', () => theory.barometric(1, 1, [0, -1])],
])('%s', (words, call) => expectRefused(call, words));

test('false and null stand for an option that is left out', async () => {
  const simulation = await open(gas, { device: false, gpu: null, adapter: null });
  expect((await simulation.measure({ since: null })).backend).toBe('cpu');
  expect((await open(gas, { device: false, backend: 'gpu' })).backend).toBe('gpu');
  const few = { steps: 1, methods: ['grid'], onRun: false };
  expect((await bench(gas, { ...few, backends: ['cpu'], signal: false })).runs).toHaveLength(1);
  expect((await verify(gas, few)).same).toBe(true);
});

test('nothing is no checkpoint', () => expect(isCheckpoint(null)).toBe(false));

test('measure() takes an earlier measurement only as "since"', async () => {
  const simulation = await open(gas);
  const since = await simulation.measure();
  for (const options of [since, { from: since }])
    await expectRefused(() => simulation.measure(options), 'unknown key');
  await expectRefused(() => simulation.measure({ since: 5 }), 'since must be a measurement');
  await expectRefused(() => simulation.measure(null), 'must be an object');
});

test('writeParticles writes no NaN, and needs a box for the formats that have one', async () => {
  const simulation = await open(gas);
  const [particles, settings] = [await simulation.read(), await simulation.measure()];
  await expectRefused(
    () => writeParticles(particles, { format: 'xyz', settings }),
    "a simulation's settings",
  );
  expect([...writeParticles(particles, { format: 'csv', settings, trajectory: true })][1]).toMatch(/^0,0,0,/);
  particles.y[3] = NaN;
  await expectRefused(() => writeParticles(particles, { format: 'csv' }), 'y[3] must be a number, not NaN');
});

test('an encoder, a buffer or a target that is none is refused, and takes no step', async () => {
  const simulation = await open(gas, { backend: 'gpu' });
  const encoder = simulation.device.createCommandEncoder();
  const renderer = createRenderer(simulation, { format: 'rgba8unorm' });
  await expectRefused(() => simulation.encode(4), 'The encoder must be a GPUCommandEncoder, not 4');
  await expectRefused(() => simulation.encodeExport(undefined, {}), 'The encoder');
  await expectRefused(
    () => simulation.encodeExport(encoder, { positions: 'x' }),
    'positions must be a GPUBuffer',
  );
  await expectRefused(() => renderer.draw(undefined, {}), 'The encoder');
  await expectRefused(() => renderer.draw(encoder), 'The target must be a GPUTexture');
  renderer.destroy();
  expect((await simulation.measure()).step).toBe(0);
});
