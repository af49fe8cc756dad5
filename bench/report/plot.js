// Time against count for `gas`, as one SVG file.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { PEERS } from '../peers/index.js';
import { brief, grouped, seriesOf } from '../rows.js';

const COLORS = {
  brute: '#d55e00',
  grid: '#0072b2',
  neighbors: '#009e73',
  stochastic: '#cc79a7',
  cuda: '#000000',
  rapier: '#8c6d31',
  box2d: '#e69f00',
  lammps: '#6b6b6b',
};
const [WIDTH, HEIGHT, LEGEND_WIDTH, LEGEND_PITCH] = [940, 540, 270, 20];

const lookOf = ({ method, backend }) => ({
  stroke: COLORS[method],
  strokeDasharray: backend === 'gpu' ? '6 4' : undefined,
  strokeWidth: PEERS[method] ? 1.25 : 2.25,
});

function logAxis(label, values, tickFormat) {
  const [low, high] = [
    Math.floor(Math.log10(Math.min(...values))),
    Math.ceil(Math.log10(Math.max(...values))),
  ];
  const ticks = Array.from({ length: Math.max(1, high - low) + 1 }, (_, k) => Number(`1e${low + k}`));
  return {
    type: 'log',
    label,
    ticks,
    domain: [ticks[0], ticks.at(-1)],
    tickFormat,
    grid: true,
    labelArrow: false,
  };
}

function legendEntry(name, run, index) {
  const place = { frameAnchor: 'top-right', dy: 10 + index * LEGEND_PITCH };
  return [
    Plot.vector([0], {
      ...place,
      ...lookOf(run),
      dx: 36,
      length: 32,
      rotate: 90,
      r: 0,
      strokeLinecap: 'butt',
    }),
    Plot.text([name], { ...place, dx: 60, textAnchor: 'start', lineAnchor: 'middle' }),
  ];
}

export function plotOf({ runs, hardware }) {
  const gas = runs
    .filter(({ scene, method }) => scene === 'gas' && method !== 'gsd')
    .sort((a, b) => a.backend.localeCompare(b.backend) || a.size - b.size);
  const names = [...new Set(gas.map((run) => seriesOf(run, hardware)))];
  const marks = names.flatMap((name, index) => {
    const series = gas.filter((run) => seriesOf(run, hardware) === name);
    const position = { x: 'size', y: 'msPerStep' };
    return [
      Plot.line(series, { ...position, ...lookOf(series[0]) }),
      Plot.dot(series, { ...position, fill: COLORS[series[0].method], r: 2.5 }),
      ...legendEntry(name, series[0], index),
    ];
  });
  const adapter =
    hardware.gpu && `${hardware.gpu.name}${hardware.gpu.software ? ' (software, not a GPU)' : ''}`;
  const valuesOf = (key) => (gas.length > 0 ? gas.map((run) => run[key]) : [1]);
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: WIDTH,
    height: HEIGHT,
    marginTop: 36,
    marginRight: LEGEND_WIDTH,
    marginBottom: 80,
    marginLeft: 64,
    x: { ...logAxis('discs', valuesOf('size'), grouped), labelAnchor: 'center', labelOffset: 40 },
    y: logAxis('ms for a step of gas (dt 0.1)', valuesOf('msPerStep'), brief),
    marks: [
      ...marks,
      Plot.text([[hardware.cpu, adapter].filter(Boolean).join('\n')], {
        frameAnchor: 'bottom-left',
        dy: 74,
        fontSize: 11,
      }),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('style', 'font-size: 13px; color: #222; background: white');
  return `${svg.outerHTML}\n`;
}
