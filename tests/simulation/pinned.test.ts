import { createSimulation } from '../../src/node.js';
import { testPinnedHashes } from '../support/pinned.js';

testPinnedHashes(createSimulation);
