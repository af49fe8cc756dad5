// Runs whose hashes must be the same on every machine, for as long as RULES stays. `npm run pin` rewrites them.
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

/** Soft contacts, with friction, spin, a pinned disc and a surface that drags. */
const GRAINS = {
  box: { width: 16, height: 16, x: 'periodic' },
  dt: 0.01,
  gravity: [0, -1],
  restitution: 0.5,
  friction: 0.5,
  rollingFriction: 0.1,
  seed: 5,
  discs: [{ x: 8, y: 4, radius: 1.5, spin: 2, pinned: true }],
  fill: [{ count: 190, radius: [0.4, 0.5], temperature: 1 }],
  obstacles: [{ segment: [2, 10, 6, 9], radius: 0.1 }],
  walls: { bottom: { friction: 1, slide: 0.2 } },
};

/** Discs come and go, past an obstacle that moves. */
const FLOW = {
  box: { width: 24, height: 16 },
  dt: 0.04,
  seed: 7,
  fill: [{ count: 80 }],
  walls: { left: { inflow: { density: 0.2, velocity: [2, 0] } }, right: { open: true } },
  emitters: [{ region: [4, 13, 8, 15], rate: 3, velocity: [0, -2], type: 1 }],
  sinks: [{ region: [16, 0, 24, 2] }],
  obstacles: [{ segment: [10, 8, 15, 8], radius: 0.2, spin: 0.5, velocity: [0.2, 0] }],
};

/** Hard discs come to rest on each other, on a pinned disc and on obstacles, while others come, go and grow. */
const PILE = {
  box: { width: 12, height: 12 },
  dt: 0.03,
  gravity: [0, -2],
  restitution: 0.3,
  seed: 3,
  discs: [
    { x: 3, y: 2, radius: 0.8, pinned: true },
    { x: 3.2, y: 3, mass: 20 },
  ],
  fill: [{ count: 60, radius: [0.35, 0.5], region: [0, 0, 12, 7], temperature: 0 }],
  forces: [{ at: [5, 1], radius: 5, strength: -2 }],
  emitters: [{ region: [4, 8, 8, 10], rate: 4, velocity: [0, -4] }],
  sinks: [{ region: [11, 0, 12, 1] }],
  obstacles: [{ segment: [0, 1.5, 2, 0.5] }, { segment: [6, 2, 9, 2], radius: 0.2, velocity: [0, 0.1] }],
  events: [{ step: 70, set: { dt: 0.02 }, update: [{ id: 5, radius: 0.9 }] }],
};

/** A method on a GPU costs seconds of compiling, so `onGpu` lists those that reach something new. */
const PINNED = {
  gas: { scene: () => presets.gas({ count: 500 }), methods: METHODS, onGpu: METHODS },
  everything: { scene: () => EVERYTHING, methods: METHODS, onGpu: METHODS },
  grains: { scene: () => GRAINS, methods: ['brute', 'grid', 'neighbors'], onGpu: ['neighbors'] },
  flow: { scene: () => FLOW, methods: METHODS, onGpu: ['grid'] },
  pile: { scene: () => PILE, methods: METHODS, onGpu: ['grid'] },
};

/** The three exact methods share a hash. */
const kindOf = (method) => (method === 'stochastic' ? 'stochastic' : 'exact');

async function measurePinned(createSimulation, name, options) {
  const simulation = await createSimulation(PINNED[name].scene(), options);
  await simulation.step(100);
  return simulation.measure().finally(() => simulation.destroy());
}

/** What pinned.json should hold, from the reference back end. */
export async function referenceHashes(createSimulation) {
  const found = {};
  for (const [name, { methods }] of Object.entries(PINNED)) {
    found[name] = {};
    for (const method of ['grid', 'stochastic'].filter((method) => methods.includes(method))) {
      const { hash } = await measurePinned(createSimulation, name, { method, backend: 'reference' });
      found[name][kindOf(method)] = hash;
    }
  }
  return found;
}

/** Declares the tests, for one way of opening a simulation. `wantedOnGpu` narrows the cases that run there. */
export function testPinnedHashes(createSimulation, wantedOnGpu = () => true, isLong = () => false) {
  describe.each(Object.keys(PINNED))('the pinned hash of %s', (name) => {
    const { methods, onGpu } = PINNED[name];
    const runs = (method, backend) =>
      backend !== 'gpu' || (onGpu.includes(method) && wantedOnGpu(name, method));
    const cases = methods.flatMap((method) =>
      BACKENDS.filter((backend) => runs(method, backend)).map((backend) => [method, backend]),
    );
    for (const [method, backend] of cases)
      test(
        `holds for ${method} on the ${backend}`,
        { tags: backend === 'gpu' && isLong(name) ? 'soak' : [] },
        async () => {
          const { hash, warnings } = await measurePinned(createSimulation, name, { method, backend });
          expect(hash).toBe(hashes[name][kindOf(method)]);
          expect(warnings.map(({ code }) => code)).not.toContain('inexact-device');
        },
      );
  });
}
