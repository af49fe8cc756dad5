// What Compare plans and concludes, on backends whose times are made up.
import { describe, expect, it } from 'vitest';
import { countsUpTo, crossover, race, runOf } from '../../src/demo/compare/race.js';
import { agreement, toCsv } from '../../src/demo/compare/tables.js';

const WAIT_MS = 4;

/** The GPU takes 0.1 ms a step at any count, plus a wait for each batch. The CPU takes as long at 2,000 discs. */
async function raceMadeUp(counts, most = Infinity) {
  const worker = {
    build: async ({ options }) => ({ checkpoints: { exact: options.count } }),
    async bench(count, { methods: [method], backends, steps }) {
      const ms = { gpu: 0.1 + WAIT_MS / steps, cpu: 0.1 * (count / 2000) ** (method === 'brute' ? 2 : 1) };
      const compared = backends.length === 2 && { speedUp: ms.cpu / ms.gpu, hashesAgree: true };
      return {
        runs: backends.map((backend) => ({ count, method, backend, msPerStep: ms[backend], ...compared })),
        skipped: [],
      };
    },
  };
  const backends = [
    { name: 'gpu', most, holder: 'this GPU' },
    { name: 'cpu', most: Infinity },
  ];
  const results = { runs: [], skipped: [] };
  for await (const { count } of race(worker, backends, counts, results)) expect(counts).toContain(count);
  return results;
}

describe('the race', () => {
  it('finds where the GPU overtakes, between two counts', async () => {
    const { count } = crossover(await raceMadeUp(countsUpTo(1e6)), 'grid');
    expect(count).toBeGreaterThan(2000);
    expect(count).toBeLessThan(2300);
    expect(crossover(await raceMadeUp([100, 300]), 'grid')).toBeUndefined();
    expect(crossover(await raceMadeUp([1e4, 1e5]), 'grid')).toMatchObject({ fromStart: true });
  });

  it('times the GPU over enough steps to hide the wait, however few the CPU manages', async () => {
    const { msPerStep, speedUp } = runOf(await raceMadeUp(countsUpTo(1e6)), 1e6, 'grid', 'gpu');
    expect(msPerStep).toBeLessThan(0.12);
    expect(speedUp).toBeCloseTo(50 / msPerStep);
  });

  it('skips what would take too long or does not fit, and says why', async () => {
    const results = await raceMadeUp([1e5, 3e5, 1e6], 5e5);
    expect(results.skipped).toContainEqual({
      count: 3e5,
      method: 'brute',
      backend: 'cpu',
      reason: 'a step would take about 2.3 s',
    });
    expect(results.skipped).toContainEqual({
      count: 1e6,
      method: 'grid',
      backend: 'gpu',
      reason: 'this GPU holds at most 500,000 discs',
    });
    expect(results.runs.length + results.skipped.length).toBe(3 * 4 * 2);
  });

  it('says so when hashes differ', () => {
    const runs = [true, false].map((hashesAgree) => ({ backend: 'gpu', hashesAgree }));
    expect(agreement({ runs })).toContain('different hashes in 1 of 2 runs');
  });

  it("keeps an adapter's name as text in a spreadsheet", () => {
    expect(toCsv({ runs: [{ count: 1, adapter: '=1+1' }], skipped: [] })).toContain(`1,,,"'=1+1"`);
  });
});
