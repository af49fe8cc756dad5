// The plots of --speeds, --pair-correlation and --fields.
import { theory } from '../../node.js';
import { rounded } from '../text.js';
import { curve, type Figure, type Series } from './figure.js';
import { meanOf, type Observed } from './gas.js';

export type Table = Record<string, Float64Array>;

/** Of speeds, or of the component that names the table's first column. */
export function speedsFigure(table: Table, gas: Observed): Figure {
  const [[name, all]] = Object.entries(table);
  const [first, last] = [table.density.findIndex(Boolean), table.density.findLastIndex(Boolean)];
  const [x, y] = [all, table.density].map((column) => (last < 0 ? column : column.subarray(first, last + 1)));
  const { masses } = gas;
  const temperature = meanOf(gas, (state) => state.temperature);
  const flow = x.reduce((sum, v, bin) => sum + v * y[bin], 0) / y.reduce((sum, share) => sum + share, 0);
  const density = (v: number, mass: number): number =>
    name === 'speed'
      ? theory.maxwell(v, temperature, mass)
      : Math.sqrt(mass / (2 * Math.PI * temperature)) *
        Math.exp((-mass * (v - flow) ** 2) / (2 * temperature));
  const maxwell = (v: number): number =>
    masses.reduce((sum, mass) => sum + density(v, mass), 0) / masses.length;
  const series: Series[] = [{ name: 'measured', x, y, style: 'points' }];
  if (temperature > 0)
    series.push(curve(`Maxwell, T = ${rounded(temperature)}`, [0, x[0], x.at(-1)!], maxwell));
  const label = name === 'speed' ? name : `velocity along ${name[1]}`;
  return [{ x: { label, zero: true }, y: { label: 'probability density', zero: true }, series }];
}

export function pairFigure({ r, g }: Table, gas: Observed): Figure {
  const series: Series[] = [{ name: 'measured', x: r, y: g, style: 'line' }];
  const contact = theory.contactCorrelation(meanOf(gas, (state) => state.packing));
  if (gas.isUniform && Number.isFinite(contact))
    series.push({ name: 'theory at contact', x: [gas.disc!.diameter], y: [contact], style: 'theory' });
  return [
    { x: { label: 'distance r', zero: true }, y: { label: 'pair correlation g(r)', zero: true }, series },
  ];
}

const FIELDS = {
  density: 'number density',
  vx: 'velocity along x',
  vy: 'velocity along y',
  temperature: 'temperature',
};

/** An isothermal, dilute atmosphere with as many discs as the profile has. */
function atmosphereOf(heights: Float64Array, density: Float64Array, pull: number, gas: Observed): Series {
  const temperature = meanOf(gas, (state) => state.temperature);
  const lowest = heights.at(pull > 0 ? 0 : -1)!;
  const share = (height: number): number =>
    theory.barometric(height - lowest, temperature, pull, gas.disc!.mass);
  const scale =
    density.reduce((sum, n) => sum + n, 0) / heights.reduce((sum, height) => sum + share(height), 0);
  return curve('dilute barometric law', heights, (height) => scale * share(height));
}

/** Profiles where the bins make one row or one column, and maps otherwise. */
export function fieldsFigure(table: Table, gas: Observed): Figure {
  const { box, gravity, restitution } = gas.settings;
  const columns = table.y.filter((y) => y === table.y[0]).length;
  // An empty bin has no velocity or temperature.
  const valuesOf = (name: string): Float64Array =>
    table[name].map((value, bin) => (name === 'density' || table.density[bin] > 0 ? value : NaN));
  if (columns > 1 && columns < table.y.length) {
    const edges = [...box.origin, box.origin[0] + box.width, box.origin[1] + box.height];
    return Object.entries(FIELDS).map(([name, label]) => ({ label, edges, columns, values: valuesOf(name) }));
  }
  const axis = columns > 1 ? 'x' : 'y';
  const x = table[axis];
  const points = (name: string, legend?: string): Series => ({
    name: legend,
    x,
    y: valuesOf(name),
    style: 'points',
  });
  const pull = -gravity[axis === 'x' ? 0 : 1];
  const isAtmosphere = pull !== 0 && gas.disc && restitution === 1 && box[axis] === 'wall';
  const density = isAtmosphere
    ? [points('density', 'measured'), atmosphereOf(x, table.density, pull, gas)]
    : [points('density')];
  return [
    { y: { label: FIELDS.density, zero: true }, series: density },
    { y: { label: 'mean velocity' }, series: [points('vx', 'along x'), points('vy', 'along y')] },
    { y: { label: FIELDS.temperature, zero: true }, series: [points('temperature')] },
  ].map((chart) => ({ x: { label: axis }, ...chart }));
}
