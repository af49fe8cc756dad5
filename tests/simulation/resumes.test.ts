// A resumed run is the unbroken one, and saves the same bytes, wherever it is broken.
import { expect, test } from 'vitest';
import { readCheckpoint } from '../../src/io/checkpoint.js';
import { checkResumes, expectSameCheckpoint } from '../support/resumes.js';
import { BACKENDS, open } from '../support/simulations.js';

test('random runs resume after any call, also across changes of scales', async () => {
  expect(await checkResumes({ seed: 1, numRuns: 10, layouts: ['tiny', 'slit'] })).toBeGreaterThan(0);
});

/** Opens the run anew after each of these numbers of steps. Resolves to the state at each break. */
async function statesAtBreaks(scene, breaks, backend = 'cpu') {
  const unbroken = await open(scene);
  const states = [];
  let saved = await unbroken.save();
  for (const steps of breaks) {
    const resumed = await open(saved, { backend });
    await Promise.all([resumed.step(steps), unbroken.step(steps)]);
    saved = await resumed.save();
    resumed.destroy();
    expectSameCheckpoint(saved, await unbroken.save());
    states.push(readCheckpoint(saved));
  }
  return states;
}

/** Cold discs fly for long, so that reviews become rare, and then all hit a wall. */
const CRASH = {
  box: { width: 60, height: 14 },
  fill: [{ count: 90, region: [0, 0, 14, 14], temperature: 0, velocity: [1, 0] }],
};

test.each(BACKENDS)('before, at and after an alarm, on the %s', async (backend) => {
  // The back ends look at their counters before every 32nd step.
  const breaks = Array.from({ length: 30 }, () => [1, 30, 1]).flat();
  const states = await statesAtBreaks(CRASH, breaks, backend);
  const isEarly = ({ review }, k) =>
    k > 0 && review.step > states[k - 1].review.step && review.step < states[k - 1].review.next;
  expect(states.filter(isEarly).length).toBeGreaterThan(0);
});

// The unbroken run uses up its room, which lasts 1,024 steps, and is loaded anew where the other is not.
test.each(['neighbors', 'stochastic'])('while discs come and go: %s', async (method) => {
  const [emitters, sinks] = [
    [{ region: [0, 0, 8, 20], rate: 25, velocity: [8, 0] }],
    [{ region: [12, 0, 20, 20] }],
  ];
  const scene = { box: { width: 20, height: 20 }, method, dt: 0.05, emitters, sinks };
  const states = await statesAtBreaks(scene, [3, 700, 700]);
  expect(states.at(-1).progress.nextId).toBeGreaterThan(1500);
});

test('a skipped edit stays named', async () => {
  const simulation = await open({ ...CRASH, events: [{ step: 1, remove: [1000] }] });
  await simulation.step(2);
  const { warnings } = await (await open(await simulation.save())).measure();
  expect(warnings.map(({ code }) => code)).toContain('skipped-edit');
});
