import type { CpuLaw } from './law.js';

export const hard: CpuLaw = {
  // Each chunk takes the contacts that wait for no other chunk's, and one thread takes the rest.
  *respond({ kernels }) {
    yield 'resolve';
    kernels.resolveRest();
  },
  settle: 'settleHard',
};
