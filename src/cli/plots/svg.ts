// Draws a figure as wide as a journal's column, where its text comes out at 8 points.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { pngOf } from '../pictures/png.js';
import type { Axis, Chart, Figure, HeatMap, Series } from './panels.js';

const COLUMN_MILLIMETRES = 86;
const [WIDTH, FONT_SIZE, LINE] = [340, 11, 15];
const MARGINS = { marginLeft: 56, marginRight: 20, marginTop: 10, marginBottom: 36 };
/** Of Okabe and Ito's, those that show on white, and then three darker ones. */
const COLORS = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#8c6d31',
  '#6b6b6b',
  '#5e3c99',
];
const INK = '#222';
/** More would run together, so they become a line. */
const MOST_POINTS = 150;

const { document } = parseHTML('<html></html>');

function tickText(value: number): string {
  const [size, rounded] = [Math.abs(value), Number(value.toPrecision(8))];
  const text =
    size >= 1e5 || (size > 0 && size < 1e-3) ? rounded.toExponential().replace('+', '') : String(rounded);
  return text.replaceAll('-', '−');
}

/** A value that is constant but for rounding gets room around it, so that the noise does not look like a signal. */
function domainOf(values: number[], { log, zero }: Omit<Axis, 'label'>): number[] {
  const usable = [
    ...values.filter((value) => Number.isFinite(value) && (!log || value > 0)),
    ...(zero ? [0] : []),
  ];
  const [low, high] = [Math.min, Math.max].map((pick) => usable.reduce((a, b) => pick(a, b), usable[0] ?? 1));
  if (log)
    return [10 ** Math.floor(Math.log10(low)), 10 ** Math.ceil(Math.log10(high) + (low === high ? 0.5 : 0))];
  const room = high - low > 2e-3 * Math.abs(high) ? 0 : 0.01 * Math.abs(high) || 1;
  return [low - room, high + room];
}

function scaleOf(axis: Axis, values: number[], ticks: number): Plot.ScaleOptions {
  const domain = domainOf(values, axis);
  const common = {
    domain,
    label: axis.label,
    labelAnchor: 'center',
    labelArrow: false,
    tickFormat: tickText,
    tickSize: 4,
  } as const;
  if (!axis.log) return { ...common, type: 'linear', nice: ticks, ticks };
  const [first, last] = domain.map((end) => Math.round(Math.log10(end)));
  const stride = Math.ceil((last - first) / 7);
  const powers = Array.from(
    { length: Math.floor((last - first) / stride) + 1 },
    (_, k) => 10 ** (first + k * stride),
  );
  return { ...common, type: 'log', ticks: powers };
}

interface Look {
  color: string;
  dash?: string;
  hasLine: boolean;
  hasPoints: boolean;
  width: number;
}

function looksOf(all: Series[]): Look[] {
  const groups = all.map(({ style, group }, k) => (style === 'theory' ? style : (group ?? k)));
  const colored = [...new Set(groups.filter((group) => group !== 'theory'))];
  return all.map(({ style, x }, k) => {
    const hasPoints = (style === 'points' || style === 'both' || x.length === 1) && x.length <= MOST_POINTS;
    return {
      color: style === 'theory' ? INK : COLORS[colored.indexOf(groups[k]) % COLORS.length],
      dash: groups.indexOf(groups[k]) < k ? '4 3' : undefined,
      hasLine: x.length > 1 && (style !== 'points' || !hasPoints),
      hasPoints,
      width: style === 'theory' ? 1 : 1.5,
    };
  });
}

function marksOf({ x, y, errors }: Series, { color, dash, hasLine, hasPoints, width }: Look): Plot.Markish {
  const rows = Array.from(x, (_, k) => ({
    x: x[k],
    y: y[k],
    low: y[k] - (errors?.[k] ?? NaN),
    high: y[k] + (errors?.[k] ?? NaN),
  }));
  const place = { x: 'x', y: 'y' };
  return [
    hasLine ? Plot.line(rows, { ...place, stroke: color, strokeWidth: width, strokeDasharray: dash }) : null,
    errors && Plot.ruleX(rows, { x: 'x', y1: 'low', y2: 'high', stroke: color, marker: 'tick' }),
    hasPoints ? Plot.dot(rows, { ...place, fill: color, r: 2.2 }) : null,
  ];
}

/** Above the frame, where it covers no data. Entries run on in rows. */
function legendOf(all: Series[], looks: Look[]): { marks: Plot.Markish[]; height: number } {
  const named = all.flatMap(({ name }, k) => (name ? [{ name, ...looks[k] }] : []));
  let [left, row] = [0, 0];
  const placed = named.map((entry) => {
    const length = 34 + 0.54 * FONT_SIZE * entry.name.length;
    if (left > 0 && left + length > WIDTH - MARGINS.marginLeft) [left, row] = [0, row + 1];
    left += length;
    return { ...entry, dx: left - length, row };
  });
  const marks = placed.map(({ name, color, dash, hasLine, hasPoints, width, dx, row: own }) => {
    const at = { frameAnchor: 'top-left', dy: (own - row) * LINE - 10 } as const;
    const stroke = { stroke: color, strokeWidth: width, strokeDasharray: dash, strokeLinecap: 'butt' };
    return [
      hasLine ? Plot.vector([0], { ...at, ...stroke, dx: dx + 9, length: 18, rotate: 90, r: 0 }) : null,
      hasPoints ? Plot.dot([0], { ...at, dx: dx + 9, fill: color, r: 2.2 }) : null,
      Plot.text([name], { ...at, dx: dx + 23, lineAnchor: 'middle' }),
    ];
  });
  return { marks, height: named.length && (row + 1) * LINE };
}

function drawChart({ title, x, y, series }: Chart, frameHeight: number): Element {
  const looks = looksOf(series);
  const legend = legendOf(series, looks);
  const headHeight = legend.height + (title ? LINE * title.split('\n').length : 0);
  const marginTop = MARGINS.marginTop + headHeight;
  const heights = series.flatMap(({ y, errors }) =>
    Array.from(y).flatMap((value, k) => (errors?.[k] ? [value - errors[k], value + errors[k]] : value)),
  );
  const order = series
    .map((_, k) => k)
    .sort((a, b) => Number(series[b].style === 'theory') - Number(series[a].style === 'theory'));
  const across = series.flatMap(({ x }) => Array.from(x));
  return Plot.plot({
    document,
    width: WIDTH,
    height: marginTop + frameHeight + MARGINS.marginBottom,
    ...MARGINS,
    marginTop,
    x: scaleOf(x, across, 5),
    y: { ...scaleOf(y, heights, frameHeight > 150 ? 6 : 4), grid: true },
    marks: [
      Plot.frame({ strokeWidth: 0.75 }),
      order.map((k) => marksOf(series[k], looks[k])),
      legend.marks,
      title ? Plot.text([title], { frameAnchor: 'top', dy: -headHeight - 4, lineHeight: 1.3 }) : null,
    ],
  });
}

/** Pixels stretched over a rectangle, since a million bins would be too many elements. */
function imageOf(rows: string[][], [x, y, width, height]: number[]): Element {
  const data = new Uint8ClampedArray(Buffer.from(rows.flat().join(''), 'hex'));
  const png = pngOf({ width: rows[0].length, height: rows.length, data });
  const image = document.createElementNS('http://www.w3.org/2000/svg', 'image');
  const attributes = {
    x,
    y,
    width,
    height,
    preserveAspectRatio: 'none',
    style: 'image-rendering: pixelated',
  };
  for (const [name, value] of Object.entries({
    ...attributes,
    href: `data:image/png;base64,${png.toString('base64')}`,
  }))
    image.setAttribute(name, String(value));
  return image;
}

/** Two to five of them. */
function roundValuesIn([low, high]: number[]): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low) / 2));
  const step = [5, 2, 1].map((factor) => factor * power).find((step) => step <= (high - low) / 2) ?? power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => (first + k) * step);
}

function drawHeatMap({ label, edges, columns, values }: HeatMap): Element {
  const [left, bottom, right, top] = edges;
  const margins = { ...MARGINS, marginTop: 24, marginRight: 62 };
  const room = WIDTH - margins.marginLeft - margins.marginRight;
  // True to the box's shape, unless that would leave a sliver.
  const shape = Math.min(2.5, Math.max(0.25, (top - bottom) / (right - left)));
  const [across, down] = [room / Math.max(1, shape), room * Math.min(1, shape)];
  const domain = domainOf(Array.from(values), {});
  const colors = Plot.scale({ color: { type: 'linear', scheme: 'viridis', domain } });
  const hexOf = (value: number): string =>
    Number.isNaN(value) ? '00000000' : `${colors.apply(value).slice(1)}ff`;
  const rows = Array.from({ length: values.length / columns }, (_, row) =>
    Array.from({ length: columns }, (_, column) => hexOf(values[row * columns + column])),
  );
  const valueAt = (share: number): number => domain[0] + share * (domain[1] - domain[0]);
  const bar = Array.from({ length: 64 }, (_, k) => [hexOf(valueAt(1 - k / 63))]);
  const labels = roundValuesIn(domain).map((value) => [
    bottom + ((value - domain[0]) / (domain[1] - domain[0])) * (top - bottom),
    tickText(value),
  ]);
  return Plot.plot({
    ...{ document, width: WIDTH, height: margins.marginTop + down + margins.marginBottom, ...margins },
    marginRight: margins.marginRight + room - across,
    x: { ...scaleOf({ label: 'x' }, [left, right], across / 45), nice: false },
    y: { ...scaleOf({ label: 'y' }, [bottom, top], Math.max(2, down / 45)), nice: false },
    marks: [
      () => imageOf(rows.reverse(), [margins.marginLeft, margins.marginTop, across, down]) as SVGElement,
      () => imageOf(bar, [margins.marginLeft + across + 6, margins.marginTop, 8, down]) as SVGElement,
      Plot.frame({ strokeWidth: 0.75 }),
      Plot.text(labels, { y: '0', text: '1', frameAnchor: 'right', textAnchor: 'start', dx: 17 }),
      Plot.text([label], { frameAnchor: 'top-left', dy: -16 }),
    ],
  });
}

const MARKER = /plot-marker-\d+/g;

export function drawFigure(figure: Figure): string {
  const columns = 'series' in figure[0] ? 1 : 2;
  const width = columns * WIDTH;
  let height = 0;
  // Groups with plain attributes, since editors and converters differ over nested SVG and style sheets.
  const groups = figure.map((panel, k) => {
    const drawn = 'series' in panel ? drawChart(panel, figure.length > 1 ? 110 : 190) : drawHeatMap(panel);
    drawn.querySelector('style')?.remove();
    const place = `translate(${(k % columns) * WIDTH},${height})`;
    if (k % columns === columns - 1) height += Math.ceil(Number(drawn.getAttribute('height')));
    return `<g transform="${place}">${drawn.innerHTML.replaceAll('currentColor', INK)}</g>\n`;
  });
  // The library numbers its markers on from plot to plot, and one figure must always give the same file.
  const markers = [...new Set(groups.join('').match(MARKER))];
  const body = groups.join('').replace(MARKER, (id) => `plot-marker-${markers.indexOf(id) + 1}`);
  const [across, down] = [width, height].map((length) => ((COLUMN_MILLIMETRES * length) / WIDTH).toFixed(1));
  const text = `font-family="Helvetica, Arial, sans-serif" font-size="${FONT_SIZE}" text-anchor="middle" fill="${INK}"`;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${across}mm" height="${down}mm" viewBox="0 0 ${width} ${height}" ${text}>\n` +
    `<rect width="${width}" height="${height}" fill="white"/>\n${body}</svg>\n`
  );
}
