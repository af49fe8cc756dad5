// How work is spread over submits and read-backs. The clock is made up, so no test here takes a real time.
import { expect, onTestFinished, test, vi } from 'vitest';
import { Pace } from '../../src/demo/run/pace.js';
import { presets } from '../../src/node.js';
import { open, ownDevice } from '../support/simulations.js';

/** Calls `before` ahead of each call of a method. */
function intercept(object, method, before) {
  const original = object[method].bind(object);
  object[method] = (...given) => (before(...given), original(...given));
}

/** Calls `watch` with each object that a method makes. */
function watchMade(object, method, watch) {
  const original = object[method].bind(object);
  object[method] = (...given) => {
    const made = original(...given);
    watch(made);
    return made;
  };
}

/** The time of each read-back in 200 steps, on a device with these costs in milliseconds. */
async function readBackTimes({ latency, dispatch }) {
  const device = await ownDevice();
  const simulation = await open(presets.gas({ count: 100 }), { device, method: 'brute' });
  let now = 0;
  const times = [];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  watchMade(device, 'createBuffer', (buffer) =>
    intercept(buffer, 'mapAsync', () => times.push((now += latency))),
  );
  watchMade(device, 'createCommandEncoder', (encoder) =>
    watchMade(encoder, 'beginComputePass', (pass) =>
      intercept(pass, 'dispatchWorkgroups', () => (now += dispatch)),
    ),
  );
  await simulation.step(200);
  return times;
}

test('batches grow where every read-back waits 100 ms, as in Firefox', async () => {
  expect((await readBackTimes({ latency: 100, dispatch: 0.01 })).length).toBeLessThanOrEqual(6);
});

test('batches of slow steps stay short', { tags: 'soak' }, async () => {
  const times = await readBackTimes({ latency: 100, dispatch: 10 });
  expect(Math.max(...times.slice(1).map((time, k) => time - times[k]))).toBeLessThanOrEqual(200);
});

test("the page's batches grow again after one quick answer among slow ones", () => {
  const pace = new Pace();
  pace.took(1, 2, false);
  for (let frame = 0; frame < 20; frame++) pace.took(pace.most, 100, false);
  expect(pace.most).toBeGreaterThan(20);
});

test('a profile gives each slice of a long search a submit of its own', { tags: 'soak' }, async () => {
  const device = await ownDevice({ requiredFeatures: ['timestamp-query'] });
  const searches = [];
  // The search is counted and left out, as it would take a software adapter minutes.
  watchMade(device, 'createCommandEncoder', (encoder) => {
    const submit = searches.push(0) - 1;
    watchMade(encoder, 'beginComputePass', (pass) => {
      const dispatch = pass.dispatchWorkgroups.bind(pass);
      let stage;
      intercept(pass, 'setPipeline', ({ label }) => (stage = label));
      pass.dispatchWorkgroups = (x, y) =>
        stage.endsWith('search-all') && x > 100 ? searches[submit]++ : dispatch(x, y);
    });
  });
  const simulation = await open(presets.gas({ count: 100_000 }), { device, method: 'brute' });
  searches.fill(0);
  await simulation.profile(1);
  expect(searches.filter(Boolean)).toEqual([1, 1]);
});
