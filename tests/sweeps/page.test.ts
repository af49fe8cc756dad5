import { test } from 'vitest';
import { useStillClock } from '../demo/tab.js';
import { actAtRandom } from '../demo/visitor.js';

useStillClock();

test.each([2, 3, 4, 5])("a visitor's run is never lost or changed (seed %i)", (seed) =>
  actAtRandom(seed, 100),
);
