// The test that a device takes, on drivers that err only where a large run would go.
import { expect, test } from 'vitest';
import { failedTests } from '../../src/simulation/self-test.js';
import { wrongDevice } from '../support/simulations.js';

test.each([
  ['the scan of a few tiles', 'grid', 'share += total_of(bin_counts[k]);', ''],
  ['the scan of many tiles', 'grid', 'share += tile_totals[k];', ''],
  [
    'a spill between shards',
    'grid',
    'return shard * size.shard_capacity + order;',
    'return (shard - min(tries, 1)) * size.shard_capacity + order;',
  ],
  [
    'a late wave',
    'grid',
    'if (shard >= lists.contacts.shards',
    'if (part.wave == 2 || shard >= lists.contacts.shards',
  ],
  ['a long chain', 'grid', 'begin_pass(sort.first, 1);', 'begin_pass(sort.first, 2);'],
  ['a crowd', 'stochastic', 'vec2u(a, wave - a)', 'vec2u(wave - a, a)'],
  [
    'the order of a crowd',
    'stochastic',
    '> grid.most_ordered) {\nenrol(slot, bin, shape.priority)',
    '> grid.most_ordered) {\nenrol(slot, bin, shape.priority / 2)',
  ],
])('finds a fault in %s', async (_, method, right, wrong) => {
  expect(await failedTests(await wrongDevice(right, wrong), method)).toEqual([`a small ${method} scene`]);
});
