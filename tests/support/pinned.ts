// Runs whose hashes must be the same on every machine, for as long as RULES stays.
import { describe, expect, test } from 'vitest';
import { BACKENDS, METHODS, presets } from '../../src/index.js';
import hashes from './pinned.json';

/** A scene with every feature. */
export const EVERYTHING = {
  box: { width: 24, height: 20, origin: [-4, 1], x: 'periodic' },
  dt: 0.04,
  gravity: [0.05, -0.5],
  restitution: 0.9,
  seed: 11,
  discs: [{ x: 2, y: 15, vx: 1, radius: 2.5, mass: 30, type: 3 }],
  fill: [
    { count: 150, radius: [0.35, 0.55], density: 1.5, type: 1 },
    { count: 80, radius: [0.3, 0.4], temperature: 2, type: 2 },
  ],
  obstacles: [
    { circle: [19.5, 8], radius: 1.5 },
    { segment: [4, 5, 12, 7], radius: 0.1 },
  ],
  walls: {
    bottom: { temperature: 1.5, oscillate: { amplitude: 0.2, period: 1.5 } },
    top: { velocity: -0.4, restitution: 0.7 },
  },
  events: [
    { step: 20, set: { dt: 0.03, forces: [{ at: [8, 12], radius: 6, strength: -3 }] } },
    { step: 40, set: { restitution: 1, obstacles: [], walls: { top: { velocity: 0 } } } },
  ],
  stochastic: { coefficient: 'kinetic' },
};

/** `npm run pin` rewrites them. */
const PINNED = { gas: () => presets.gas({ count: 500 }), everything: () => EVERYTHING };

/** Declares the tests, for one way of opening a simulation. `onGpu` picks the cases that also run there. */
export function testPinnedHashes(createSimulation, onGpu = () => true) {
  describe.each(Object.keys(PINNED))('the pinned hash of %s', (name) => {
    const cases = METHODS.flatMap((method) =>
      BACKENDS.filter((backend) => backend !== 'gpu' || onGpu(name, method)).map((backend) => [
        method,
        backend,
      ]),
    );
    test.each(cases)('holds for %s on the %s', async (method, backend) => {
      const simulation = await createSimulation(PINNED[name](), { method, backend });
      await simulation.step(100);
      const { hash, warnings } = await simulation.measure();
      simulation.destroy();
      expect(hash).toBe(hashes[name][method === 'stochastic' ? 'stochastic' : 'exact']);
      expect(warnings.map(({ code }) => code)).not.toContain('inexact-device');
    });
  });
}
