// --log: the measurements over time.
import type { Measurement } from '../../node.js';
import { svgOf } from '../plots/figure.js';
import { Observer } from '../plots/gas.js';
import { logFigure } from '../plots/history.js';
import type { Output } from './output.js';
import { WholeFile, replaceFile } from './whole-file.js';

type Cell = [column: string, value: number | null];

function cellsOf(key: string, value: unknown): Cell[] {
  if (typeof value === 'number' || value === null) return [[key, value]];
  if (typeof value !== 'object') return [];
  const parts = Array.isArray(value) ? { x: value[0], y: value[1] } : value;
  return Object.entries(parts).map(([part, number]) => [key + part[0].toUpperCase() + part.slice(1), number]);
}

/** Every number of a measurement, with step and time first. */
function rowOf(measurement: Measurement): Cell[] {
  const { step, time, ...rest } = measurement;
  return Object.entries({ step, time, ...rest })
    .filter(([key]) => key !== 'adapter' && key !== 'warnings')
    .flatMap(([key, value]) => cellsOf(key, value));
}

const headerOf = (row: Cell[]): string => `${row.map(([column]) => column).join(',')}\n`;

/** These depend on the state alone, so a log's last row must agree in them with the checkpoint. */
const STATE_COLUMNS = ['count', 'seed', 'kineticEnergy'];

export function logOutput(path: string, every: number): Output {
  const file = new WholeFile(path);
  let since: Measurement | undefined;
  let lastStep: number | undefined;
  return {
    path,
    every,
    recordsStart: false,
    holdsSteps: true,
    async continueFile({ opening, lastLine }, simulation) {
      const row = rowOf(await simulation.measure());
      if (!opening.startsWith(headerOf(row))) return `${path} has other columns than this log`;
      const cells = lastLine.trimEnd().split(',');
      const agrees = ([column, value]: Cell, k: number): boolean =>
        !STATE_COLUMNS.includes(column) || Number(cells[k]) === value;
      if (!lastLine.endsWith('\n') || !row.every(agrees))
        return `the last row of ${path} is cut short or of another run`;
      file.continues = true;
      lastStep = simulation.settings.step;
    },
    async record(simulation) {
      if (simulation.settings.step === lastStep) return;
      since = await simulation.measure({ since });
      const row = rowOf(since);
      const header = lastStep === undefined ? headerOf(row) : '';
      file.append([`${header}${row.map(([, value]) => value).join(',')}\n`]);
      lastStep = since.step;
    },
    close: () => file.close(),
  };
}

/** It shows this run's steps alone, and replaces the plot of an earlier one. */
export function logPlotOutput(path: string, every: number): Output {
  const observer = new Observer();
  return {
    path,
    every,
    recordsStart: true,
    record: (simulation) => observer.add(simulation),
    async close() {
      const { observed } = observer;
      if (observed?.states.length) replaceFile(path, [await svgOf(logFigure(observed))]);
    },
  };
}
