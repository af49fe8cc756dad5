// A table of means, as CSV or as its plot.
import type { Table } from '../plots/distributions.js';
import { isPlot, svgOf, type Figure } from '../plots/figure.js';
import { Observer, type Observed } from '../plots/gas.js';
import { csv } from '../text.js';
import type { Mean } from './means.js';
import type { Output } from './output.js';
import { replaceFile } from './whole-file.js';

export interface TableKind {
  newMean(): Mean;
  figure(table: Table, observed: Observed): Figure;
}

/** With `bins`, a first frame is tried at once, so that bins which do not fit are refused before the run. */
export function tableOutput(
  path: string,
  { newMean, figure }: TableKind,
  { every, bins, type }: { every?: number; bins?: unknown; type?: number },
): Output {
  const mean = newMean();
  const observer = isPlot(path) ? new Observer({ type }) : undefined;
  return {
    path,
    every,
    recordsStart: every !== undefined,
    check: async (simulation) => bins && newMean().add(simulation),
    async record(simulation) {
      await observer?.add(simulation);
      await mean.add(simulation);
    },
    async close() {
      const table = mean.columns();
      if (table) replaceFile(path, observer ? [await svgOf(figure(table, observer.observed!))] : csv(table));
    },
  };
}
