// Holds the GPU against the CPU in your own CI. The results are exact, so no tolerance is needed.
// A machine without a GPU needs Chromium and a Vulkan loader, for their software adapter.
// Run it with: npx vitest run --root examples
import { createSimulation } from 'jostle2d/node';
import { expect, test } from 'vitest';

const scene = {
  box: { width: 40, height: 30 },
  gravity: [0, -1],
  restitution: 0.9,
  fill: [{ count: 300, radius: [0.3, 0.6], density: 1 }],
  obstacles: [{ circle: [20, 10], radius: 4 }],
};

async function runOn(backend) {
  const simulation = await createSimulation(scene, { backend });
  try {
    await simulation.step(100);
    const { hash, collisions } = await simulation.measure();
    return { hash, collisions, discs: await simulation.read() };
  } finally {
    simulation.destroy();
  }
}

test('the GPU gives the same bits as the CPU', { timeout: 120_000 }, async () => {
  const cpu = await runOn('cpu');
  expect(cpu.collisions).toBeGreaterThan(0);
  expect(await runOn('gpu')).toEqual(cpu);
});
