// Time against count on log axes, with a ring where the GPU overtakes.
import uPlot from 'uplot';
import { METHODS, PALETTE, type Method } from '../../index.js';
import { INK, axis, chart, line } from '../ui/chart.js';
import { compact } from '../ui/format.js';
import { crossover, runOf, type Results } from './race.js';

export const METHOD_COLORS: Record<Method, string> = {
  brute: PALETTE.types[1],
  grid: PALETTE.types[0],
  neighbors: PALETTE.types[2],
  stochastic: PALETTE.types[4],
};

const LINES = METHODS.flatMap((method) => (['gpu', 'cpu'] as const).map((backend) => ({ method, backend })));

const duration = (ms: number): string =>
  ms >= 1000 ? `${compact(ms / 1000)} s` : ms >= 1 ? `${compact(ms)} ms` : `${compact(ms * 1000)} µs`;

/** An axis with a line at each power of ten. */
const decades = (label: string, format: (value: number) => string, size: number): uPlot.Axis =>
  axis({
    label,
    size,
    labelSize: 20,
    splits(_, _axis, least, most) {
      const first = Math.ceil(Math.log10(least));
      return Array.from({ length: Math.floor(Math.log10(most)) - first + 1 }, (_, k) => 10 ** (first + k));
    },
    filter: (_, splits) => splits,
    values: (_, splits) => splits.map(format),
  });

export class Graph {
  private readonly plot: uPlot;
  private results: Results = { runs: [], skipped: [] };
  private counts = [100, 1e6];

  constructor(host: HTMLElement) {
    const series = LINES.map(({ method, backend }) => {
      const color = METHOD_COLORS[method];
      const points = { show: true, size: 7, fill: backend === 'gpu' ? color : PALETTE.floor };
      return line(color, backend === 'gpu' ? { width: 2.5, points } : { width: 1.5, dash: [6, 5], points });
    });
    const times = (): number[] => this.results.runs.map(({ msPerStep }) => msPerStep).filter(Boolean);
    this.plot = chart(host, {
      series: [{}, ...series],
      scales: {
        x: { time: false, distr: 3, range: () => [this.counts[0] / 1.3, this.counts.at(-1)! * 1.3] },
        y: { distr: 3, range: () => [Math.min(0.01, ...times()) / 1.5, Math.max(100, ...times()) * 1.5] },
      },
      axes: [decades('discs', compact, 26), decades('time for one step', duration, 54)],
      hooks: { draw: [(plot) => this.markCrossovers(plot)] },
    });
  }

  show(results: Results, counts: number[]): void {
    [this.results, this.counts] = [results, counts];
    const times = LINES.map(({ method, backend }) =>
      counts.map((count) => runOf(results, count, method, backend)?.msPerStep || null),
    );
    this.plot.setData([counts, ...times]);
  }

  private markCrossovers(plot: uPlot): void {
    const { ctx } = plot;
    ctx.save();
    ctx.setLineDash([]);
    ctx.lineWidth = 2 * uPlot.pxRatio;
    ctx.strokeStyle = INK.theory;
    for (const method of METHODS) {
      const found = crossover(this.results, method);
      if (!found || found.fromStart) continue;
      ctx.fillStyle = `${METHOD_COLORS[method]}80`;
      ctx.beginPath();
      ctx.arc(
        plot.valToPos(found.count, 'x', true),
        plot.valToPos(found.ms, 'y', true),
        9 * uPlot.pxRatio,
        0,
        2 * Math.PI,
      );
      ctx.fill();
      ctx.stroke();
    }
    ctx.restore();
  }
}
