import { sumBondOrder } from '../../backends/host/bond-order.js';
import { ONE } from '../../core/arithmetic.js';
import { LEFT_OUT, UNSETTLED } from '../../measure/bond-order.js';
import type { Run } from '../run.js';

/** ψ6 is the mean of exp(6i angle) over the directions to a disc's six nearest neighbours. */
export interface BondOrder {
  /** |mean ψ6|: 1 for one perfect crystal, and near 0 for a fluid or for many grains. */
  global: number;
  /** |ψ6| for each disc, in the order of ids. */
  local: Float64Array;
}

export async function bondOrderOf({ engine, gpu, scales }: Run, type?: number): Promise<BondOrder> {
  let psi6 = await gpu?.sumBondOrder(scales.census, type);
  if (!psi6 || psi6.includes(UNSETTLED))
    psi6 = sumBondOrder(await engine.read(), scales.setup.box, type, psi6);
  const sizes = new Float64Array(psi6.length / 2);
  let [count, sumX, sumY] = [0, 0, 0];
  for (let k = 0; k < psi6.length; k += 2) {
    const [x, y] = [psi6[k], psi6[k + 1]];
    if (x === LEFT_OUT) continue;
    sizes[count++] = Math.sqrt(x * x + y * y);
    sumX += x;
    sumY += y;
  }
  // Rounding may take a perfect lattice just past 1.
  const share = (size: number): number => Math.min(1, size / ONE / Math.max(1, Math.min(6, count - 1)));
  return {
    global: count && share(Math.sqrt(sumX * sumX + sumY * sumY) / count),
    local: sizes.subarray(0, count).map(share),
  };
}
