// Runs whose hashes must be the same on every machine, and in every later release.
import { describe, expect, test } from 'vitest';
import { BACKENDS, METHODS, presets } from '../../src/index.js';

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

const PINNED = [
  { name: 'gas', rules: 1, exact: '9b45d04af022dcec', stochastic: 'b68eccbd5c4d5830' },
  { name: 'every feature', rules: 1, exact: '27f44c864c599469', stochastic: 'd7ff890ab26146ee' },
  { name: 'gas', rules: 2, exact: 'f296da5625740311', stochastic: '1806f66a66689a10' },
  { name: 'every feature', rules: 2, exact: 'e8fe45540e47d79f', stochastic: 'c3eef4996930ec23' },
];

/** Declares the tests, for one way of opening a simulation. `onGpu` picks the cases that also run there. */
export function testPinnedHashes(createSimulation, onGpu = () => true) {
  describe.each(PINNED)(
    'the pinned hash of $name under rules $rules',
    ({ name, rules, exact, stochastic }) => {
      const scene = name === 'gas' ? presets.gas({ count: 500, rules }) : { ...EVERYTHING, rules };
      const cases = METHODS.flatMap((method) =>
        BACKENDS.filter((backend) => backend !== 'gpu' || onGpu(name, rules, method)).map((backend) => [
          method,
          backend,
        ]),
      );
      test.each(cases)('holds for %s on the %s', async (method, backend) => {
        const simulation = await createSimulation(scene, { method, backend });
        await simulation.step(100);
        const { hash, warnings } = await simulation.measure();
        simulation.destroy();
        expect(hash).toBe(method === 'stochastic' ? stochastic : exact);
        expect(warnings.map(({ code }) => code)).not.toContain('inexact-device');
      });
    },
  );
}
