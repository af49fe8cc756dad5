import { expect, test } from 'vitest';
import { createSimulation } from '../../src/node.js';
import { referenceHashes, testPinnedHashes } from '../support/pinned.js';

test('pinned.json is what `npm run pin` writes', async () => {
  const text = `${JSON.stringify(await referenceHashes(createSimulation), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot('../support/pinned.json');
});

testPinnedHashes(createSimulation);
