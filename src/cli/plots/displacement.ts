// The plot of --msd.
import { diffusionOf, theory, type Displacement } from '../../node.js';
import { rounded } from '../text.js';
import { curve, type Figure, type Series } from './figure.js';
import { meanOf, type Observed } from './gas.js';

/** Above this packing, discs are caged by their neighbours, which Enskog's theory leaves out. */
const DENSEST_FLUID = 0.65;

/** Free flight at first, and diffusion once a disc has forgotten its velocity. */
function enskogCurve(times: number[], gas: Observed): Series[] {
  const { box, restitution, damping } = gas.settings;
  const [packing, temperature] = [
    meanOf(gas, (state) => state.packing),
    meanOf(gas, (state) => state.temperature),
  ];
  const isFree = box.x === 'periodic' && box.y === 'periodic' && restitution === 1 && !damping;
  if (!gas.isUniform || !isFree || packing > DENSEST_FLUID || !(temperature > 0) || times.length === 0)
    return [];
  const { diameter, mass } = gas.disc!;
  const diffusion = theory.diffusion(packing, temperature, diameter, mass);
  const memory = (diffusion * mass) / temperature;
  return [curve('Enskog', times, (time) => 4 * diffusion * (time + memory * Math.expm1(-time / memory)))];
}

export function displacementFigure(frames: Displacement[], gas: Observed): Figure {
  const [x, y] = [frames.map(({ time }) => time), frames.map(({ msd }) => msd)];
  const diffusion = diffusionOf(frames);
  const name = diffusion === null ? 'measured' : `measured, D = ${rounded(diffusion)}`;
  return [
    {
      x: { label: 'time', zero: true },
      y: { label: 'mean squared displacement', zero: true },
      series: [{ name, x, y, style: 'line' }, ...enskogCurve(x, gas)],
    },
  ];
}
