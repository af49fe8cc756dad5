// uPlot in the page's colours, at the size of its element.
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { brief, compact } from './format.js';

export const INK = {
  text: '#9aa6bf',
  grid: '#1e2638',
  measured: '#4cc3d9',
  second: '#f0a94b',
  theory: '#e9edf6',
};
const FONT = '11px Inter, system-ui, sans-serif';

const tick = (value: number | null): string =>
  value === null ? '' : Math.abs(value) >= 1000 && Math.abs(value) < 1e15 ? compact(value) : brief(value);

export const axis = (options: uPlot.Axis = {}): uPlot.Axis => ({
  stroke: INK.text,
  font: FONT,
  labelFont: FONT,
  grid: { stroke: INK.grid, width: 1 },
  ticks: { show: false },
  gap: 4,
  values: (_, splits) => splits.map(tick),
  ...options,
});

export const line = (stroke: string, options: uPlot.Series = {}): uPlot.Series => ({
  stroke,
  width: 1.75,
  points: { show: false },
  ...options,
});

export const theoryLine = (): uPlot.Series => line(INK.theory, { width: 1.25, dash: [5, 4] });

export const bars = (color: string): uPlot.Series =>
  line(color, { width: 0, fill: `${color}b0`, paths: uPlot.paths.bars!({ size: [0.85] }) });

const withZero: uPlot.Scale = {
  range: (_, least, most) => [Math.min(0, 1.15 * least), Math.max(0, 1.15 * most) || (least < 0 ? 0 : 1)],
};

export function chart(host: HTMLElement, options: Omit<uPlot.Options, 'width' | 'height'>): uPlot {
  const size = (): { width: number; height: number } => ({
    width: host.clientWidth,
    height: host.clientHeight,
  });
  const plot = new uPlot(
    {
      legend: { show: false },
      cursor: { show: false },
      padding: [8, 14, 0, 0],
      axes: [axis({ size: 22 }), axis({ size: 42, space: 24 })],
      ...options,
      scales: { x: { time: false }, y: withZero, ...options.scales },
      ...size(),
    },
    options.series.map(() => []) as unknown as uPlot.AlignedData,
    host,
  );
  const observer = new ResizeObserver(() => host.clientWidth && plot.setSize(size()));
  observer.observe(host);
  (plot.hooks.destroy ??= []).push(() => observer.disconnect());
  void document.fonts.load(FONT).then(() => plot.redraw(false, true));
  return plot;
}
