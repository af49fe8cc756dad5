import CRC32 from 'crc-32';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { packCheckpoint, unpackCheckpoint } from '../../src/migrate/container.js';
import { JostleError, METHODS, createSimulation } from '../../src/node.js';
import { EVERYTHING } from '../support/pinned.js';
import { BACKENDS, open } from '../support/simulations.js';

const stateOf = async (simulation) => {
  const { hash, step, time, dt, area } = await simulation.measure();
  return { hash, step, time, dt, area, settings: simulation.settings };
};

describe.each(METHODS)('a run of %s resumed from a checkpoint is the unbroken run', (method) => {
  test.each(BACKENDS.flatMap((from) => BACKENDS.map((to) => [from, to])))(
    'from the %s to the %s',
    async (from, to) => {
      const unbroken = await open(EVERYTHING, { method });
      await unbroken.step(60);
      const first = await open(EVERYTHING, { method, backend: from });
      await first.step(25); // between its events
      const second = await open(await first.save(), { backend: to });
      await second.step(35);
      expect(await stateOf(second)).toEqual(await stateOf(unbroken));
      expect(await second.save()).toEqual(await unbroken.save());
    },
  );
});

test('a checkpoint of later rules says so', async () => {
  const { header, words } = unpackCheckpoint(await (await open(EVERYTHING)).save());
  const later = packCheckpoint({ ...header, rules: 7 }, [words]);
  await expect(createSimulation(later.buffer)).rejects.toThrow('later rules');
});

test('a checkpoint of a later format says so', async () => {
  const bytes = await (await open(EVERYTHING)).save();
  bytes[8] = 9;
  await expect(createSimulation(bytes)).rejects.toThrow(
    'has format 9, and this release reads formats 1 to 4',
  );
});

test('frames that are too short to tell apart do not hold a run', async () => {
  const simulation = await open({ ...EVERYTHING, events: [{ time: 0.1, every: 1e-30, count: 1e14 }] });
  await simulation.step(5);
  expect([simulation.settings.step, simulation.events]).toEqual([5, []]);
});

describe('damage', () => {
  const damage = fc.record({ at: fc.nat(), bit: fc.nat(7), kind: fc.constantFrom('cut', 'flip', 'swap') });

  function damaged(whole, { at, bit, kind }) {
    const bytes = whole.slice();
    const place = at % (bytes.length - 1);
    if (kind === 'cut') return bytes.slice(0, place);
    if (kind === 'swap' && bytes[place] !== bytes[place + 1]) bytes.subarray(place, place + 2).reverse();
    else bytes[place] ^= 1 << bit;
    return bytes;
  }

  const outcome = (bytes) =>
    createSimulation(bytes, { backend: 'cpu' }).then(
      (simulation) => simulation.step(2).then(() => 'ran'),
      (error) => error,
    );
  const isRefusal = (error) => error instanceof JostleError && /^[^\n]+\.$/.test(error.message);

  test('is refused in one sentence', async () => {
    const whole = await (await open(EVERYTHING)).save();
    const property = fc.asyncProperty(damage, async (how) => isRefusal(await outcome(damaged(whole, how))));
    await expect(fc.assert(property, { seed: 1, numRuns: 300, unbiased: true })).resolves.toBeUndefined();
  });

  test('behind a fresh checksum is refused too, or leaves a state that runs', async () => {
    const whole = await (await open(EVERYTHING)).save();
    let ran = 0;
    const property = fc.asyncProperty(damage, async (how) => {
      const bytes = damaged(whole, { ...how, at: 20 + (how.at % 2500) });
      new DataView(bytes.buffer).setInt32(bytes.length - 4, CRC32.buf(bytes.subarray(0, -4)), true);
      const result = await outcome(bytes);
      expect(result === 'ran' || isRefusal(result), String(result)).toBe(true);
      if (result === 'ran') ran++;
    });
    await fc.assert(property, { seed: 1, numRuns: 500, unbiased: true });
    // With a wrong checksum all would be refused unread.
    expect(ran).toBeGreaterThan(0);
  });

  describe('to one value of the header', () => {
    const scene = {
      box: { width: 8, height: 8, x: 'periodic' },
      fill: [{ count: 14 }],
      emitters: [{ region: [1, 5, 7, 7], rate: 1 }],
      obstacles: [{ circle: [4, 4], radius: 0.5, velocity: [0.1, 0] }],
      events: [{ time: 50, every: 0.5, count: 3 }],
    };

    async function withValue(path, value) {
      const simulation = await open(scene);
      await simulation.step(40);
      const { header, words } = unpackCheckpoint(await simulation.save());
      const keys = path.split('.');
      keys.slice(0, -1).reduce((object, key) => object[key], header)[keys.at(-1)] = value;
      return packCheckpoint(header, [words]);
    }

    test.each([
      ['method', 'quick', 'method'],
      ['method', undefined, 'method'],
      ['auto.dt', 1, 'auto.dt'],
      ['activity.count', 1e300, 'activity.count'],
      ['activity.fastest', 1e300, 'do not agree'],
      ['census.area', 1e100, 'do not agree'],
      ['census.totalMass', 1e100, 'do not agree'],
      ['units.dt', 1e-9, 'do not agree'],
      ['units.perSpeed', 1e-100, 'do not agree'],
      ['units.perMass', 1e-300, 'units.perMass'],
      ['clock.time', 1e300, 'out of order'],
      ['clock.since.bodies', [1e300], 'out of order'],
      ['epoch.step', 1e9, 'out of order'],
      ['review.step', 1e9, 'out of order'],
      ['review.counted.collisions', 'many', 'review.counted.collisions'],
      ['events.0.time', 0, 'out of order'],
      ['progress.owed.4', 1e9, 'progress.owed[4]'],
    ])('%s of %s is refused', async (path, value, cause) => {
      const error = await outcome(await withValue(path, value));
      expect(error).toBeInstanceOf(JostleError);
      expect(error.message).toMatch(/^The checkpoint is damaged: /);
      expect(error.message).toContain(cause);
    });
  });
});
