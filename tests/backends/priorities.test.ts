// Priorities are any distinct 32-bit numbers, and no shader may take an index for one.
import { expect, test } from 'vitest';
import { ReferenceEngine } from '../../src/backends/reference/engine.js';
import { GpuEngine } from '../../src/backends/gpu/engine.js';
import { METHODS, openDevice } from '../../src/node.js';
import { buildState } from '../../src/scene/build.js';
import { loadFor } from '../../src/simulation/loader.js';
import { deriveParameters } from '../../src/scene/parameters.js';

/** A heated wall, an obstacle, and so many discs on one point that their chains or their cell stall the step. */
const state = buildState({
  box: { width: 20, height: 20 },
  dt: 0.05,
  walls: { bottom: { temperature: 2 } },
  obstacles: [{ segment: [2, 8, 9, 9] }],
  discs: Array.from({ length: 800 }, (_, k) => ({
    id: 7 * k + 3,
    ...(k < 520 ? { x: 15, y: 15 } : { x: 0.7 * (k % 20) + 0.5, y: 0.7 * Math.floor((k - 520) / 20) + 0.5 }),
    vx: (k % 7) - 3,
    vy: (k % 5) - 2,
    mass: 1 + (k % 3),
  })),
  stochastic: { coefficient: 20 },
});

async function outcome(method, open) {
  const { params } = deriveParameters({ ...state, method });
  const engine = await open({
    ...state,
    ...loadFor(state, params),
    method,
    params,
  });
  await engine.runTo(2);
  const result = [await engine.read(), await engine.totals()];
  engine.destroy();
  return result;
}

test.each(METHODS)('shuffled priorities give the bits of the CPU: %s', { tags: 'soak' }, async (method) => {
  const shuffled = await outcome(method, (start) => new ReferenceEngine(start));
  expect(await outcome(method, async (start) => GpuEngine.open(await openDevice(), start))).toEqual(shuffled);
});
