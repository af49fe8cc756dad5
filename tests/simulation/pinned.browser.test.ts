import { createSimulation } from '../../src/index.js';
import { testPinnedHashes } from '../support/pinned.js';

// SwiftShader compiles slowly. These cases reach every stage, and every rule of a contact.
testPinnedHashes(createSimulation, (name, method) => name === 'gas' || method === 'grid');
