import { settle } from '../../../physics/soft/settle.js';
import type { CpuLaw } from './law.js';

export const soft: CpuLaw = {
  configure: ({ heap, kernels }, params) => heap.write('Softness', kernels.SOFTNESS, params.soft!),
  views: ({ records }) => ({ springs: records.springs(), kicks: records.kicks() }),
  // Each chunk takes the contacts among its own discs, and one thread takes the rest.
  *respond({ kernels }) {
    yield 'touch';
    kernels.touchRest();
  },
  lastTask: 'settle',
  settle,
};
