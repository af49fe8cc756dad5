import CRC32 from 'crc-32';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCheckpoint, writeCheckpoint } from '../../src/io/checkpoint.js';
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
  const state = readCheckpoint(await (await open(EVERYTHING)).save());
  await expect(createSimulation(writeCheckpoint({ ...state, rules: 7 }).buffer)).rejects.toThrow(
    'later rules',
  );
});

test('a checkpoint of a later format says so', async () => {
  const bytes = await (await open(EVERYTHING)).save();
  bytes[8] = 9;
  await expect(createSimulation(bytes)).rejects.toThrow(
    'has format 9, and this release reads formats 1 to 4',
  );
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
});
