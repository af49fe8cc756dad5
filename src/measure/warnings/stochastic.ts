// What the stochastic method, and its cells, do to a gas.
import { brief } from '../../core/errors.js';
import { cellError } from '../../physics/stochastic/step-size.js';
import { coefficientAt, defaultCell } from '../../scene/stochastic.js';
import { packingOf, type Check, type Evidence } from './evidence.js';

/** The share by which cells may thicken a gas, beyond what the default cell does. */
const NOTICEABLE = 0.1;
/** Above this packing, an ideal gas has under 90% of the pressure of real discs. */
const DENSE = 0.052;

export const coarseCells: Check = (evidence) => {
  const { scales, method, coefficient, auto } = evidence;
  const { census, setup, units } = scales;
  if (method !== 'stochastic' || auto.cellSize || coefficient === 0 || census.count < 2) return;
  const packing = packingOf(evidence);
  const errorAt = (size: number): number =>
    cellError(size / 2 / census.meanRadius, packing, coefficientAt(coefficient, packing));
  const best = defaultCell(setup.box, census, packing, coefficient);
  if (errorAt(setup.cellSize) <= errorAt(best) + NOTICEABLE) return;
  const key = 'stochastic.cellSize';
  const cellSize = Number(brief(best / units.perLength));
  const message = `Stochastic cells of this size make the gas over 10% too viscous: set ${key} to ${cellSize}.`;
  return { message, key, fix: { stochastic: { cellSize } } };
};

/** The least packing that explains so many collisions, which finds a dense clump in an empty box. */
function packingAroundDiscs({
  scales: { census, units },
  coefficient,
  sums,
  state,
  duration,
}: Evidence): number {
  const collisions = Number(sums.collisions) - 4 * Math.sqrt(Number(sums.collisions));
  if (collisions <= 0) return 0;
  const discs = Number(sums.count + state.count);
  const thermal =
    Math.sqrt(Number(sums.energy + state.energy) / discs / 2 / census.lightest) / units.perSpeed;
  const travel = (thermal * duration * units.perLength) / 2 / census.meanRadius;
  const perDiameter = (2 * collisions) / Math.max(1, census.count + Number(sums.removed)) / travel;
  return (perDiameter * Math.sqrt(Math.PI)) / 4 / coefficientAt(coefficient, DENSE);
}

export const denseGas: Check = (evidence) => {
  const { method, coefficient, scales } = evidence;
  if (method !== 'stochastic' || coefficient === 0 || scales.census.count < 2) return;
  if (Math.max(packingOf(evidence), packingAroundDiscs(evidence)) <= DENSE) return;
  const message =
    'Stochastic discs take up no room, so this dense gas has the pressure of an ideal one, is over 10% off in viscosity and heat flow, ' +
    'and forms no crystal or pile: for those, use the grid method.';
  return { message, key: 'method' };
};
