// Random runs that are saved and opened anew after every call, held against the same calls on an unbroken run.
import fc from 'fast-check';
import { expect } from 'vitest';
import { readCheckpoint } from '../../src/io/checkpoint.js';
import { JostleError, METHODS, createSimulation } from '../../src/node.js';
import { isTooStrong, randomGrains, randomScenes } from './random-scenes.mjs';

const factor = fc.constantFrom(0.01, 0.3, 3, 100);

/** A disc like the first, in the middle of the box. */
async function newcomer(simulation) {
  const { box, radii, dt } = simulation.settings;
  const [mass = 1] = (await simulation.read()).mass;
  const [x, y] = [box.origin[0] + box.width / 2, box.origin[1] + box.height / 2];
  return { x, y, radius: radii.smallest, mass, vx: radii.smallest / dt / 10 };
}

/** Each takes its sizes from the run, and most outgrow its step or its scales. */
const CALLS = {
  step: [fc.oneof(fc.nat(3), fc.nat(100)), (simulation, steps) => simulation.step(steps)],
  toCheck: [
    fc.constant(32),
    (simulation, every) => simulation.step(every - (simulation.settings.step % every)),
  ],
  advance: [
    fc.constantFrom(1e-9, 0.4, 1, 7.3, 40.5),
    (simulation, steps) => simulation.advance(steps * simulation.settings.dt, { mostSteps: 30 }),
  ],
  dt: [factor, (simulation, times) => simulation.set({ dt: Math.min(times, 1.1) * simulation.settings.dt })],
  autoDt: [fc.constant('auto'), (simulation, dt) => simulation.set({ dt })],
  gravity: [
    factor,
    (simulation, times) => {
      const { radii, dt } = simulation.settings;
      return simulation.set({ gravity: [0, (-times * radii.mean) / dt / dt / 1e4] });
    },
  ],
  add: [
    fc.tuple(fc.constantFrom('radius', 'mass', 'vx'), factor),
    async (simulation, [name, times]) => {
      const disc = await newcomer(simulation);
      return simulation.add([{ ...disc, [name]: times * disc[name] }]);
    },
  ],
  remove: [
    fc.nat(40),
    async (simulation, count) => simulation.remove((await simulation.read()).id.slice(0, count)),
  ],
};

const callOf = (name) => fc.tuple(fc.constant(name), CALLS[name][0]);
const call = fc.oneof(
  { arbitrary: fc.oneof(...['step', 'toCheck', 'advance'].map(callOf)), weight: 2 },
  fc.oneof(...Object.keys(CALLS).map(callOf)),
);

/** A refusal is an outcome too, and must be the same. */
const outcomeOf = (simulation, [name, argument]) =>
  CALLS[name][1](simulation, argument).catch((error) => {
    if (error instanceof JostleError && error.code === 'bad-input') return error.message;
    throw error;
  });

/** The header first, for a message that can be read. */
export function expectSameCheckpoint(bytes, wanted) {
  const headerOf = (checkpoint) => ({ ...readCheckpoint(checkpoint), discs: undefined, springs: undefined });
  if (Buffer.compare(bytes, wanted) !== 0) expect(headerOf(bytes)).toEqual(headerOf(wanted));
  expect(Buffer.compare(bytes, wanted)).toBe(0);
}

/** Resolves to how many of the calls rescaled their run. */
export async function checkResumes({ layouts, ...parameters }) {
  const scene = fc.oneof(
    ...[randomScenes, randomGrains].flatMap((scenes) => [
      scenes({ layouts }),
      scenes({ layouts, open: true }),
    ]),
  );
  const calls = fc.array(call, { minLength: 1, maxLength: 10, size: 'max' });
  const options = { backend: 'cpu', threads: 1 };
  let rescales = 0;
  const property = fc.asyncProperty(
    scene,
    fc.constantFrom(...METHODS),
    calls,
    async (scene, method, calls) => {
      const unbroken = await createSimulation(scene, { ...options, method }).catch((error) => {
        fc.pre(!isTooStrong(error) && !/stochastic/.test(error.message));
        throw error;
      });
      let saved = await unbroken.save();
      for (const call of calls) {
        const [resumed, before] = [await createSimulation(saved, options), readCheckpoint(saved).units];
        expectSameCheckpoint(await resumed.save(), saved);
        expect(await outcomeOf(resumed, call)).toEqual(await outcomeOf(unbroken, call));
        saved = await unbroken.save();
        expectSameCheckpoint(await resumed.save(), saved);
        expect(resumed.settings).toEqual(unbroken.settings);
        if (readCheckpoint(saved).units.perSpeed !== before.perSpeed) rescales++;
        resumed.destroy();
      }
      unbroken.destroy();
    },
  );
  await fc.assert(property, { unbiased: true, ...parameters });
  return rescales;
}
