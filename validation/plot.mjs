import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { times } from './lab.mjs';

const CURVE_POINTS = 300;

/** Measured points over the curve of theory, as an SVG file. */
export function drawPlot({ title, axes, curve, points }) {
  const [first, last] = [points[0][0], points.at(-1)[0]];
  const line = times(CURVE_POINTS + 1, (k) => first + ((last - first) * k) / CURVE_POINTS).map((x) => [
    x,
    curve(x),
  ]);
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: 420,
    height: 300,
    marginTop: 36,
    marginBottom: 44,
    marginLeft: 56,
    ariaLabel: title,
    x: { label: axes[0], labelAnchor: 'center', labelArrow: false, nice: true },
    y: {
      label: axes[1],
      labelAnchor: 'center',
      labelArrow: false,
      nice: true,
      zero: true,
      grid: true,
      ticks: 5,
    },
    marks: [
      Plot.text([title], { frameAnchor: 'top', dy: -26, fontWeight: 'bold' }),
      Plot.line(line, { stroke: '#444' }),
      Plot.dot(points, { fill: '#e8590c', r: 3 }),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('style', 'font-size: 13px; color: #222; background: white');
  return `${svg.outerHTML}\n`;
}
