import { expect, onTestFinished, test } from 'vitest';
import { dawn } from '../../src/dawn.js';
import { createRenderer, openDevice, presets, verify } from '../../src/node.js';
import { open } from '../support/simulations.js';

/** WebGPU as it is on an older GPU. */
async function gpu(name) {
  const entry = await dawn(name);
  return {
    requestAdapter: async (options) =>
      options?.featureLevel === 'compatibility' ? entry.requestAdapter(options) : null,
  };
}

test('with no core adapter, a device in compatibility mode runs to the bits of the CPU', async () => {
  const device = await openDevice({ gpu });
  onTestFinished(() => device.destroy());
  expect(device.features.has('core-features-and-limits')).toBe(false);
  const verdict = await verify(presets.gas({ count: 100 }), { gpu, steps: 20, methods: ['grid'] });
  expect(verdict).toMatchObject({ same: true, runs: [{ backend: 'cpu' }, { backend: 'gpu' }] });
  const simulation = await open(presets.gas({ count: 100 }), { device });
  expect(() => createRenderer(simulation, { format: 'bgra8unorm-srgb' })).toThrow('use "rgba8unorm-srgb"');
});
