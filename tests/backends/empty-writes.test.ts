import { expect, onTestFinished, test, vi } from 'vitest';
import { createSimulation, openDevice, presets } from '../../src/node.js';

// An empty write is valid WebGPU, but it ends Deno 2.8 with a panic.
test.each([
  ['a plain gas', presets.gas({ count: 20 })],
  ['grains', presets.hopper({ count: 20 })],
  ['an empty box', { box: { width: 20, height: 20 } }],
])('%s sends no empty write to the GPU', async (_, scene) => {
  const device = await openDevice();
  onTestFinished(() => device.destroy());
  const writes = vi.spyOn(device.queue, 'writeBuffer');
  const simulation = await createSimulation(scene, { device });
  onTestFinished(() => simulation.destroy());
  await simulation.step(2);
  const sizes = writes.mock.calls.map(([, , data]) => data.byteLength);
  expect(sizes.length).toBeGreaterThan(0);
  expect(sizes).not.toContain(0);
});
