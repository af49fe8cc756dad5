// Time against count on log axes, with a ring where the GPU overtakes.
import uPlot from 'uplot';
import { METHODS, PALETTE, type BenchResult, type Method } from '../../index.js';
import { element } from '../ui/dom.js';
import { Figure, INK } from '../ui/figure.js';
import { compact } from '../ui/format.js';
import { crossover, runOf } from './race.js';

export const METHOD_COLORS: Record<Method, string> = {
  brute: PALETTE.types[1],
  grid: PALETTE.types[0],
  neighbors: PALETTE.types[2],
  stochastic: PALETTE.types[4],
};

const LINES = METHODS.flatMap((method) => (['gpu', 'cpu'] as const).map((backend) => ({ method, backend })));

const KEYS = { GPU: 'plain gpu', CPU: 'theory', 'the GPU overtakes': 'ring gpu' };

const duration = (ms: number): string =>
  ms >= 1000 ? `${compact(ms / 1000)} s` : ms >= 1 ? `${compact(ms)} ms` : `${compact(ms * 1000)} µs`;

/** An axis with a line at each power of ten. */
const decades = (label: string, format: (value: number) => string, size: number): uPlot.Axis => ({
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
  private readonly figure: Figure;
  private results: BenchResult = { runs: [], skipped: [] };
  private counts = [100, 1e6];

  constructor(host: HTMLElement) {
    const curves = LINES.map(({ method, backend }) => {
      const color = METHOD_COLORS[method];
      const points = { show: true, size: 7, fill: backend === 'gpu' ? color : PALETTE.floor };
      return {
        series: {
          stroke: color,
          points,
          ...(backend === 'gpu' ? { width: 2.5 } : { width: 1.5, dash: [6, 5] }),
        },
      };
    });
    const times = (): number[] => this.results.runs.map(({ msPerStep }) => msPerStep).filter(Boolean);
    this.figure = new Figure('Time for one step: lower is faster', curves, {
      scales: {
        x: { time: false, distr: 3, range: () => [this.counts[0] / 1.3, this.counts.at(-1)! * 1.3] },
        y: { distr: 3, range: () => [Math.min(0.01, ...times()) / 1.5, Math.max(100, ...times()) * 1.5] },
      },
      axes: [decades('discs', compact, 26), decades('time for one step', duration, 54)],
      hooks: { draw: [(plot) => this.markCrossovers(plot)] },
    });
    for (const [name, style] of Object.entries(KEYS))
      this.figure.caption.append(element('span', { className: `key ${style}` }, name));
    host.prepend(...this.figure.root.children);
  }

  show(results: BenchResult, counts: number[]): void {
    [this.results, this.counts] = [results, counts];
    const times = LINES.map(({ method, backend }) =>
      counts.map((count) => runOf(results, count, method, backend)?.msPerStep || null),
    );
    this.figure.show(counts, ...times);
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
      const [x, y] = [plot.valToPos(found.count, 'x', true), plot.valToPos(found.ms, 'y', true)];
      ctx.arc(x, y, 9 * uPlot.pxRatio, 0, 2 * Math.PI);
      ctx.fill();
      ctx.stroke();
    }
    ctx.restore();
  }
}
