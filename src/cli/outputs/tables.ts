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
  let last: { step: number; time: number } | undefined;
  let firstLength: number | undefined;
  return {
    path,
    every,
    recordsStart: every !== undefined,
    check: async (simulation) => bins && newMean().add(simulation, 1),
    async record(simulation) {
      await observer?.add(simulation);
      // Frames lie a number of steps apart, so each stands for a time in proportion to the steps before it.
      const { step, time, dt } = simulation.settings;
      const length = last ? (time - last.time) / (step - last.step) : dt;
      await mean.add(simulation, length / (firstLength ??= length));
      last = { step, time };
    },
    async close() {
      const table = mean.columns();
      if (table) replaceFile(path, observer ? [await svgOf(figure(table, observer.observed!))] : csv(table));
    },
  };
}
