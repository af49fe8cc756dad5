import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../src/index.js';
import { runOf } from '../../src/simulation/simulation.js';
import { open } from '../support/simulations.js';

const gas = { box: { width: 30, height: 30, x: 'periodic', y: 'periodic' }, fill: [{ count: 300 }] };

/** Two clouds that fly for 1,600 steps before they meet, by when the reviews have become rare. */
const cloud = (left, velocity) => ({
  count: 100,
  region: [left, 0, left + 14, 14],
  temperature: 0,
  velocity: [velocity, 0],
});
const clouds = { box: { width: 600, height: 14 }, fill: [cloud(14, 1), cloud(572, -1)] };

async function stepsOfReviews(simulation, run) {
  const [{ reviewer }, steps] = [runOf(simulation), []];
  const review = reviewer.review.bind(reviewer);
  vi.spyOn(reviewer, 'review').mockImplementation((run) => (steps.push(run.step), review(run)));
  await run();
  return steps;
}

test('a steady run is reviewed about once in a thousand steps', async () => {
  const simulation = await open(gas);
  await simulation.step(2000);
  expect((await stepsOfReviews(simulation, () => simulation.step(20_000))).length).toBeLessThan(30);
});

test("a back end stops by itself where collisions set in, and the GPU at the same steps, also in a caller's encoders", async () => {
  const reviews = [];
  for (const [backend, encodes] of [['cpu'], ['gpu'], ['gpu', true]]) {
    const simulation = await open(clouds, { backend });
    async function inFrames() {
      for (let frame = 0; frame < 45; frame++) {
        const encoder = simulation.device.createCommandEncoder();
        simulation.encode(encoder, 50);
        simulation.device.queue.submit([encoder.finish()]);
        if (frame % 3 === 0) simulation.sync();
      }
      await simulation.sync();
    }
    const steps = await stepsOfReviews(simulation, encodes ? inFrames : () => simulation.step(2250));
    reviews.push([steps, (await simulation.measure()).hash]);
  }
  expect(reviews.slice(1)).toEqual([reviews[0], reviews[0]]);
  const simulation = await open(clouds, { hits: true });
  await simulation.step(2250);
  const [first] = (await simulation.hits()).step;
  expect(first).toBeGreaterThan(1100);
  expect(reviews[0][0].find((step) => step >= first)).toBeLessThan(first + 64);
});

test('equal frames are one record, which replays', async () => {
  const simulation = await open(gas);
  for (let frame = 0; frame < 200; frame++) {
    await simulation.advance(frame < 150 ? 1 / 3 : 1 / 60);
    if (frame === 70) await simulation.set({ restitution: 0.9 });
  }
  const { events } = simulation;
  expect(events.map(({ count }) => count)).toEqual([150, undefined, 50]);
  const replay = await open({ ...gas, events: JSON.parse(JSON.stringify(events)) });
  await replay.step(simulation.settings.step);
  expect(await replay.save()).toEqual(await simulation.save());
  expect(replay.events).toEqual(events);
});

test('a scene that is far slower than its frames moves in each, and by the right distance', async () => {
  const simulation = await open({ box: gas.box, discs: [{ x: 1, y: 1, vx: 1e-3 }] });
  for (let frame = 1; frame <= 100; frame++) {
    expect(await simulation.advance(1 / 60)).toBe(1);
    expect(Math.abs((await simulation.read()).x[0] - 1 - frame / 6e4)).toBeLessThan(3e-6);
  }
});

test('uneven frames past the limit on events end the record, and not the run', async () => {
  const limit = vi.spyOn(LIMITS, 'events', 'get').mockReturnValue(3);
  onTestFinished(() => limit.mockRestore());
  const simulation = await open(gas);
  for (let frame = 1; frame <= 6; frame++) await simulation.advance(frame);
  const { time, warnings } = await simulation.measure();
  expect([time, warnings.map(({ code }) => code)]).toEqual([21, ['record-ended']]);
  expect(simulation.events).toHaveLength(3);
});
