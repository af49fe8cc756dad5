import { createSimulation } from '../../src/index.js';
import { testPinnedHashes } from '../support/pinned.js';

// SwiftShader compiles slowly. These cases reach every stage, and every rule of a contact.
testPinnedHashes(createSimulation, (name, rules, method) =>
  name === 'gas' ? rules === 2 : method === 'grid',
);
