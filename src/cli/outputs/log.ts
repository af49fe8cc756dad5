// --log: the measurements over time.
import type { Measurement } from '../../node.js';
import type { Output } from './output.js';
import { WholeFile } from './whole-file.js';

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

export function logOutput(path: string, every: number): Output {
  const file = new WholeFile(path);
  let since: Measurement | undefined;
  return {
    every,
    recordsStart: false,
    async record(simulation) {
      const measurement = await simulation.measure({ since });
      const row = rowOf(measurement);
      const header = since ? '' : `${row.map(([column]) => column).join(',')}\n`;
      file.append([`${header}${row.map(([, value]) => value).join(',')}\n`]);
      since = measurement;
    },
    close: () => file.close(),
  };
}
