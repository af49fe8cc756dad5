// What the stochastic method's cells do to a gas.
import { brief } from '../../core/errors.js';
import { cellError, suitableCell } from '../../physics/stochastic/step-size.js';
import { coefficientAt } from '../../scene/stochastic.js';
import { packingOf, type Check } from './evidence.js';

/** The share by which cells may thicken a gas. */
const NOTICEABLE = 0.1;

export const coarseCells: Check = (evidence) => {
  const { scales, method } = evidence;
  if (method !== 'stochastic' || evidence.coefficient === 0 || scales.census.count < 2) return;
  const packing = packingOf(evidence);
  const coefficient = coefficientAt(evidence.coefficient, packing);
  const diameter = 2 * scales.census.meanRadius;
  const size = scales.setup.cellSize / diameter;
  if (cellError(size, packing, coefficient) <= NOTICEABLE) return;
  const best = suitableCell(packing, coefficient);
  const key = 'stochastic.cellSize';
  const cellSize = Number(brief((best * diameter) / scales.units.perLength));
  if (cellError(best, packing, coefficient) <= NOTICEABLE) {
    const message = `Stochastic cells of this size make the gas over 10% too viscous: set ${key} to ${cellSize}.`;
    return { message, key, fix: { stochastic: { cellSize } } };
  }
  const message =
    'The gas is too dense for stochastic cells of any size, so its viscosity, diffusion and heat flow are off by over 10%: ' +
    'for those, use the grid method or a thinner gas.';
  return { message, key: 'method' };
};
