// A chart with its title and its key.
import type uPlot from 'uplot';
import type { Wants } from '../run/driver.js';
import type { Session } from '../run/session.js';
import { INK, chart, line, theoryLine } from '../ui/chart.js';
import { element, setText } from '../ui/dom.js';
import { brief } from '../ui/format.js';

export interface Plot {
  figure: Figure;
  wants?(session: Session): Wants;
  /** Called after each measurement. */
  add(session: Session): void;
}

export interface Curve {
  name: string;
  series: uPlot.Series;
  /** Its `data-value`, if the key shows its latest value. */
  value?: string;
}

export type Value = number | null;

export const measured = (name: string, value?: string): Curve => ({
  name,
  value,
  series: line(INK.measured),
});
export const second = (name: string, value?: string): Curve => ({ name, value, series: line(INK.second) });
export const expected = (name: string, value?: string): Curve => ({ name, value, series: theoryLine() });

export class Figure {
  readonly root: HTMLElement;
  private readonly chart: uPlot;
  private readonly keys: { key: HTMLElement; number?: HTMLElement }[];

  constructor(title: string, curves: Curve[], scales?: uPlot.Scales) {
    this.keys = curves.map(({ name, series, value }) => {
      const style = series.dash ? 'theory' : series.stroke === INK.second ? 'second' : '';
      const number = value ? element('b') : undefined;
      if (number) number.dataset.value = value;
      return { key: element('span', { className: `key ${style}` }, `${name} `, number ?? ''), number };
    });
    const ariaLabel = `${title}: ${curves.map(({ name }) => name).join(' and ')}`;
    const host = element('div', { className: 'plot', role: 'img', ariaLabel });
    const caption = element('figcaption', {}, element('h3', {}, title), ...this.keys.map(({ key }) => key));
    this.root = element('figure', {}, caption, host);
    this.chart = chart(host, { series: [{}, ...curves.map(({ series }) => series)], scales });
  }

  destroy(): void {
    this.chart.destroy();
  }

  /** The places along x, and then each curve's values. A curve with none has no key either. */
  show(columns: ArrayLike<Value>[]): void {
    this.chart.setData(columns as uPlot.AlignedData);
    this.keys.forEach(({ key, number }, k) => {
      const values = Array.from(columns[k + 1]);
      const latest = values.at(-1) ?? null;
      key.hidden = k > 0 && values.every((value) => value === null);
      if (number) setText(number, latest === null ? '–' : brief(latest));
    });
  }
}
