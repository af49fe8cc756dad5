import type { CpuLaw } from './law.js';

export const soft: CpuLaw = {
  configure: ({ heap, kernels }, params) => heap.write('Softness', kernels.SOFTNESS, params.soft!),
  // Each chunk takes the contacts among its own discs, and one thread takes the rest.
  *respond({ kernels }) {
    yield 'touch';
    kernels.touchRest();
  },
  settle: 'settleSoft',
};
