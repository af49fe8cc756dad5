import { createSimulation } from '../../src/index.js';
import { testPinnedHashes } from '../support/pinned.js';

testPinnedHashes(createSimulation);
