import { theory } from 'jostle2d/node';
import { inTurn } from '../lab.mjs';
import { measureGas } from './collisions.mjs';

const PACKINGS = [0.1, 0.3, 0.5, 0.65];

/** The error in Z as the step grows. It checks nothing, and so has no quick size. */
export const finiteStep = {
  full: { collisions: 1_000_000 },
  async run(simulate, { collisions }) {
    const errors = await inTurn([0.02, 0.05, 0.1, 0.15], async (dt) => [
      dt,
      ...(await inTurn(PACKINGS, async (packing) => {
        const { compressibility } = await measureGas(simulate, {
          packing,
          dt,
          collisions: collisions * packing,
        });
        return compressibility / theory.compressibility(packing) - 1;
      })),
    ]);
    return { rows: [], table: { packings: PACKINGS, errors } };
  },
};
