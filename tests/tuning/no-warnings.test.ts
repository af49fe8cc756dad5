import fc from 'fast-check';
import { expect, test } from 'vitest';
import { after, codesOf } from '../physics/support.js';

const oneOf = (...values) => fc.constantFrom(...values);
const sometimes = (...values) => oneOf(undefined, undefined, ...values);

const choices = fc.record({
  length: oneOf(1, 3e-10, 5e4),
  time: oneOf(1, 1e-12, 3600),
  count: oneOf(1, 2, 10, 40),
  packing: oneOf(0.02, 0.2, 0.45),
  aspect: oneOf(1, 1, 4, 1 / 4),
  periodic: fc.boolean(),
  radius: oneOf([0.5, 0.5], [0.2, 0.5]),
  temperature: oneOf(1e-4, 1, 100),
  flow: oneOf(0, 0, 10),
  restitution: oneOf(1, 1, 0.99, 0.5, 0),
  heavy: sometimes(0.02, 10, 1000),
  gravity: sometimes(1e-3, 1, 100),
  force: sometimes(-20, -0.1, 20),
  obstacle: fc.boolean(),
  floor: sometimes('hot', 'cold', 'sticky', 'shaking'),
  seed: fc.nat(),
});

function sceneOf({ length, time, count, packing, aspect, radius, heavy, gravity, force, floor, ...more }) {
  const speed = length / time;
  const width = length * (3 + Math.sqrt((count / packing) * aspect));
  const height = length * (3 + Math.sqrt(count / packing / aspect));
  const fill = { temperature: more.temperature * speed ** 2, velocity: [more.flow * speed, 0] };
  const floors = {
    hot: { temperature: 50 * speed ** 2 },
    cold: { temperature: 0 },
    sticky: { restitution: 0 },
    shaking: { restitution: 0.5, oscillate: { amplitude: 0.3 * length, period: 2 * time } },
  };
  return {
    box: { width, height, x: more.periodic ? 'periodic' : 'wall' },
    seed: more.seed,
    restitution: more.restitution,
    gravity: [0, (-(gravity ?? 0) * speed) / time],
    walls: { bottom: floors[floor] },
    forces: force
      ? [{ at: [width / 2, height / 2], radius: 6 * length, strength: (force * speed) / time }]
      : [],
    obstacles: more.obstacle ? [{ circle: [width / 3, height / 4], radius: length / 2 }] : [],
    fill: [
      { ...fill, count, radius: radius.map((size) => size * length) },
      { ...fill, count: heavy ? 1 : 0, radius: 0.6 * length, mass: heavy },
    ],
  };
}

test('a default dt raises no warning', async () => {
  async function raisesNone(choice) {
    expect(codesOf(await after(sceneOf(choice), 1000, 'brute'))).toEqual([]);
  }
  await fc.assert(fc.asyncProperty(choices, raisesNone), { seed: 1, numRuns: 80 });
});
