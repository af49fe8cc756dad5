import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomForces } from '../support/random-forces.mjs';
import { isTooStrong } from '../support/random-scenes.mjs';
import { EXACT_METHODS, expectGpuEqualsCpu, measureAfter, open, outcomeOf } from '../support/simulations.js';

async function forScenes(options, numRuns, check) {
  let energies = 0;
  const property = fc.asyncProperty(randomForces(options), async (scene) => {
    await open(scene).catch((error) => fc.pre(!isTooStrong(error)));
    energies += Math.abs((await check(scene)).potentialEnergy);
  });
  await fc.assert(property, { seed: 1, numRuns, unbiased: true, endOnFailure: true });
  expect(energies).toBeGreaterThan(0);
}

test.each(['closed', 'open'])(
  'in random %s scenes with forces, methods, threads, the reference and a resumed run agree',
  (kind) =>
    forScenes({ layouts: ['tiny', 'slit', 'fluid', 'mixed'], open: kind === 'open' }, 5, async (scene) => {
      const method = EXACT_METHODS[scene.seed % 3];
      const end = await measureAfter(scene, 36, { method, threads: 1 + (scene.seed % 2) });
      expect(outcomeOf(end)).toEqual(
        outcomeOf(await measureAfter(scene, 36, { method, backend: 'reference' })),
      );
      const other = await open(scene, { method: EXACT_METHODS[(scene.seed + 1) % 3] });
      await other.step(15);
      expect((await measureAfter(await other.save(), 21)).hash).toBe(end.hash);
      return end;
    }),
);

// Each mix of features compiles shaders of its own, so this takes few scenes. The soak takes many.
test('in random scenes with forces, the GPU equals the CPU', () =>
  forScenes({ layouts: ['slit', 'fluid'] }, 2, (scene) =>
    expectGpuEqualsCpu(scene, 36, { method: EXACT_METHODS[scene.seed % 3] }),
  ));

test('the loop for discs of one type equals the reference and the GPU, on any threads', async () => {
  const scene = {
    box: { width: 19, height: 23, x: 'periodic' },
    interactions: [{ types: [0, 0], lennardJones: { epsilon: 1 } }],
    fill: [{ count: 301 }],
  };
  const end = await expectGpuEqualsCpu(scene, 100, { method: 'neighbors' });
  for (const options of [{ backend: 'reference' }, { threads: 2 }])
    expect(outcomeOf(await measureAfter(scene, 100, { method: 'neighbors', ...options }))).toEqual(
      outcomeOf(end),
    );
});
