// Every plot of the page: uPlot in the page's colours and at the size of its place, under a title and a key.
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { element, setText } from './dom.js';
import { brief, compact } from './format.js';

export const INK = {
  text: '#9aa6bf',
  grid: '#1e2638',
  measured: '#4cc3d9',
  second: '#f0a94b',
  theory: '#e9edf6',
};
const FONT = '11px Inter, system-ui, sans-serif';

const STYLES = {
  measured: { stroke: INK.measured },
  second: { stroke: INK.second },
  theory: { stroke: INK.theory, width: 1.25, dash: [5, 4] },
  bars: {
    stroke: INK.measured,
    width: 0,
    fill: `${INK.measured}b0`,
    paths: uPlot.paths.bars!({ size: [0.85] }),
  },
} satisfies Record<string, uPlot.Series>;

export type Value = number | null;

export interface Curve {
  /** Without one, it has no key. */
  name?: string;
  style?: keyof typeof STYLES;
  /** In place of its style's. */
  color?: string;
  /** Its `data-value`, if the key shows its latest value. */
  value?: string;
  /** What differs from its style. */
  series?: uPlot.Series;
}

export const measured = (name: string, value?: string): Curve => ({ name, value, style: 'measured' });
export const second = (name: string, value?: string): Curve => ({ name, value, style: 'second' });
export const expected = (name: string, value?: string): Curve => ({ name, value, style: 'theory' });

const tick = (value: Value): string =>
  value === null ? '' : Math.abs(value) >= 1000 && Math.abs(value) < 1e15 ? compact(value) : brief(value);

const AXIS: uPlot.Axis = {
  stroke: INK.text,
  font: FONT,
  labelFont: FONT,
  grid: { stroke: INK.grid, width: 1 },
  ticks: { show: false },
  gap: 4,
  values: (_, splits) => splits.map(tick),
};

const WITH_ZERO: uPlot.Scale = {
  range: (_, least, most) => [Math.min(0, 1.15 * least), Math.max(0, 1.15 * most) || (least < 0 ? 0 : 1)],
};

export class Figure {
  readonly root: HTMLElement;
  readonly caption: HTMLElement;
  private readonly chart: uPlot;
  private readonly resizing: ResizeObserver;
  private readonly keys: { key: HTMLElement; number: HTMLElement }[];

  constructor(
    title: string,
    private readonly curves: Curve[],
    { axes = [{ size: 22 }, { size: 42, space: 24 }], scales, ...options }: Partial<uPlot.Options> = {},
  ) {
    this.keys = curves.map(({ name, style, value, color = '' }) => {
      const number = element('b');
      if (value) number.dataset.value = value;
      const key = element('span', { className: `key ${style}`, hidden: !name }, `${name} `, number);
      key.style.setProperty('--ink', color);
      return { key, number };
    });
    const ariaLabel = [title, ...curves.flatMap(({ name }) => name ?? [])].filter(Boolean).join(', ');
    const host = element('div', { className: 'plot', role: 'img', ariaLabel });
    const keys = this.keys.map(({ key }) => key).filter(({ hidden }) => !hidden);
    this.caption = element('figcaption', {}, title && element('h3', {}, title), ...keys);
    this.root = element('figure', {}, this.caption, host);

    const size = (): Pick<uPlot, 'width' | 'height'> => ({
      width: host.clientWidth,
      height: host.clientHeight,
    });
    const line = { width: 1.75, points: { show: false } };
    const all: uPlot.Options = {
      legend: { show: false },
      cursor: { show: false },
      padding: [8, 14, 0, 0],
      axes: axes.map((axis) => ({ ...AXIS, ...axis })),
      series: [
        {},
        ...curves.map(({ style, color, series }) => ({
          ...line,
          stroke: color,
          ...(style && STYLES[style]),
          ...series,
        })),
      ],
      scales: { x: { time: false }, y: WITH_ZERO, ...scales },
      ...options,
      ...size(),
    };
    this.chart = new uPlot(all, [[], ...curves.map(() => [])], host);
    this.resizing = new ResizeObserver(() => host.clientWidth && this.chart.setSize(size()));
    this.resizing.observe(host);
    void document.fonts.load(FONT).then(() => this.chart.redraw(false, true));
  }

  destroy(): void {
    this.resizing.disconnect();
    this.chart.destroy();
  }

  /** The places along x, and then each curve's values. A curve with none has no key either. */
  show(x: ArrayLike<number>, ...columns: ArrayLike<Value>[]): void {
    this.chart.setData([x, ...columns] as uPlot.AlignedData);
    this.keys.forEach(({ key, number }, k) => {
      const values = Array.from(columns[k]);
      const latest = values.at(-1) ?? null;
      key.hidden = k > 0 && values.every((value) => value === null);
      if (this.curves[k].value) setText(number, latest === null ? '–' : brief(latest));
    });
  }
}
