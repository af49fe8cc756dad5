// The plot of `bench --out`.
import type { BenchRun } from '../../node.js';
import type { Figure, Series } from './figure.js';

export function timesFigure(runs: BenchRun[]): Figure {
  const nameOf = ({ method, backend, software }: BenchRun): string =>
    `${method}, ${software ? 'software GPU' : backend.toUpperCase()}`;
  const series = [...new Set(runs.map(nameOf))].map((name): Series => {
    const own = runs.filter((run) => nameOf(run) === name).sort((a, b) => a.count - b.count);
    return {
      name,
      group: own[0].method,
      x: own.map((run) => run.count),
      y: own.map((run) => run.msPerStep),
      style: 'both',
    };
  });
  return [{ x: { label: 'discs', log: true }, y: { label: 'ms a step', log: true }, series }];
}
