// Running by simulated time, and a step that follows the run.
import { describe, expect, test } from 'vitest';
import { BACKENDS, presets } from '../../src/node.js';
import { open, orderedLattice } from '../support/simulations.js';

const hashOf = async (simulation) => (await simulation.measure()).hash;
const piston = presets.piston({ count: 100, dt: 'auto' });

describe('with a fixed dt', () => {
  test('advance takes whole steps, and carries the rest over, also through a checkpoint', async () => {
    const simulation = await open(presets.gas({ count: 20, dt: 0.04 }));
    expect([await simulation.advance(0.03), await simulation.advance(0.07)]).toEqual([0, 2]);
    expect(simulation.settings.carry).toBeCloseTo(0.02, 12);
    expect(await (await open(await simulation.save())).advance(0.02)).toBe(1);
  });

  test('sixty frames of 1/60 are sixty steps of 1/60', async () => {
    const simulation = await open(presets.gas({ count: 20, dt: 1 / 60 }));
    for (let frame = 0; frame < 600; frame++) expect(await simulation.advance(1 / 60)).toBe(1);
  });

  test('an event at a time comes with the first step that reaches it', async () => {
    const events = [{ time: 0.1, set: { restitution: 0.5 } }];
    const simulation = await open({ ...presets.gas({ count: 20, dt: 0.04 }), events });
    await simulation.step(2);
    expect(simulation.settings.restitution).toBe(1);
    await simulation.step();
    expect(simulation.settings.restitution).toBe(0.5);
  });

  test('mostSteps ends it sooner, and nothing is owed', async () => {
    const simulation = await open(presets.gas({ count: 20 }));
    expect(await simulation.advance(100, { mostSteps: 7 })).toBe(7);
    expect(await simulation.advance(0)).toBe(0);
  });

  test.each([-1, NaN, '1', 1e300])('a time of %s is refused, and the run goes on', async (time) => {
    const simulation = await open(presets.gas({ count: 20 }));
    await expect(simulation.advance(time)).rejects.toMatchObject({ code: 'bad-input' });
    expect(await simulation.advance(0.1)).toBe(2);
  });
});

describe('with dt "auto"', () => {
  test('advance ends on its time, and the piston stops at half the box', async () => {
    const simulation = await open(piston);
    await simulation.advance(40.123);
    const { time, faces, box } = simulation.settings;
    expect(time).toBeCloseTo(40.123, 9);
    expect(faces[2] / box.width).toBeCloseTo(0.5, 4);
  });

  test.each([
    ['shortens as a gas is squeezed', piston, 0.8],
    ['lengthens as one cools', presets.cooling({ count: 1500, dt: 'auto' }), 3],
  ])('the step %s', async (_, scene, ratio) => {
    const simulation = await open(scene);
    const first = simulation.settings.dt;
    await simulation.advance(40);
    expect(Math.log(simulation.settings.dt / first) / Math.log(ratio)).toBeGreaterThan(1);
    expect((await simulation.measure()).warnings).toEqual([]);
  });

  test('the result is the same on every back end, in any batches and through a checkpoint', async () => {
    const whole = await open(piston);
    await whole.step(400);
    for (const backend of BACKENDS) {
      const first = await open(piston, { backend });
      for (const steps of [1, 30, 2, 100]) await first.step(steps);
      const second = await open(await first.save(), { backend });
      await second.step(267);
      expect([await hashOf(second), second.settings.time]).toEqual([
        await hashOf(whole),
        whole.settings.time,
      ]);
    }
  });

  test('its events replay a run that went frame by frame', async () => {
    const live = await open(piston);
    for (let frame = 0; frame < 50; frame++) {
      await live.advance(0.3);
      if (frame === 20) await live.set({ gravity: [0, -0.1] });
    }
    const replay = await open({ ...piston, events: live.events });
    await replay.step(live.settings.step);
    expect(await hashOf(replay)).toBe(await hashOf(live));
  });

  test('discs that are jammed do not shorten the step without end', async () => {
    const simulation = await open({ ...orderedLattice(8, 8), dt: 'auto' });
    const first = simulation.settings.dt;
    await simulation.step(1000);
    expect(simulation.settings.dt).toBeGreaterThan(first / 100);
  });

  test('a disc that gravity speeds up without end does not tunnel', async () => {
    const simulation = await open({
      box: { width: 4, height: 3000 },
      dt: 'auto',
      gravity: [0, -10],
      obstacles: [{ segment: [0, 10, 4, 10] }],
      discs: [{ x: 2, y: 2990 }],
    });
    await simulation.advance(30);
    const { y, vy } = await simulation.read();
    expect(y[0]).toBeGreaterThan(10);
    expect((y[0] + vy[0] ** 2 / 20) / 2990).toBeCloseTo(1, 3);
  });
});
