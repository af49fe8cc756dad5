// A longer form of the property in tests/simulation/resumes.test.ts.
import { expect, test } from 'vitest';
import { checkResumes } from '../support/resumes.js';

test.each([2, 3, 4, 5])(
  'random runs of every layout resume bit for bit after any call: seed %s',
  async (seed) => {
    expect(await checkResumes({ seed, numRuns: 50 })).toBeGreaterThan(0);
  },
);
