import { createSimulation } from '../../src/index.js';
import { testPinnedHashes } from '../support/pinned.js';

// SwiftShader compiles slowly. These cases reach every method, and every rule of a hard contact.
testPinnedHashes(
  createSimulation,
  (name, method) => name === 'gas' || (name === 'everything' && method === 'grid'),
  (name) => name !== 'gas',
);
