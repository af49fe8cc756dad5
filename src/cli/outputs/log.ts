// --log: the measurements over time.
import { resultsOf, type GaugeFlags, type Results } from '../gauge.js';
import { svgOf } from '../plots/figure.js';
import { Observer } from '../plots/gas.js';
import { logFigure } from '../plots/history.js';
import type { Output } from './output.js';
import { WholeFile, replaceFile } from './whole-file.js';

type Cell = [column: string, value: number | null];

/** Whose forces get columns. A board of pegs has thousands. */
const MOST_OBSTACLES = 16;

function cellsOf(key: string, value: unknown): Cell[] {
  if (typeof value === 'number' || value === null) return [[key, value]];
  if (typeof value !== 'object') return [];
  const parts = Array.isArray(value) ? { x: value[0], y: value[1] } : value;
  return Object.entries(parts).map(([part, number]) => [key + part[0].toUpperCase() + part.slice(1), number]);
}

/** Scripts may read these by their place, so all other columns follow them. */
// prettier-ignore
const FIRST_KEYS = [
  'step', 'time', 'count', 'dt', 'gravity', 'threads', 'seed', 'rules', 'steps', 'checks', 'contacts', 'collisions',
  'wallCollisions', 'rebuilds', 'kineticEnergy', 'momentum', 'temperature', 'compressibility', 'area', 'packing',
  'wallPressure', 'msPerStep',
];

/** Every number of a measurement. */
function rowOf(measurement: Results): Cell[] {
  const { obstacleForces, ...rest } = measurement;
  const first = Object.fromEntries(FIRST_KEYS.map((key) => [key, null]));
  const forces = obstacleForces.slice(0, MOST_OBSTACLES).map((force, k) => [`obstacleForces${k}`, force]);
  return Object.entries({ ...first, ...rest, ...Object.fromEntries(forces) })
    .filter(
      ([key, value]) =>
        !['adapter', 'errors', 'warnings'].includes(key) && (key !== 'coordination' || value !== null),
    )
    .flatMap(([key, value]) => cellsOf(key, value));
}

/** These depend on the state alone, so a log's last row must agree in them with the checkpoint. */
const STATE_COLUMNS = ['count', 'seed', 'kineticEnergy', 'type'];
/** These come from flags. */
const ASKED_COLUMNS = ['type', 'bondOrder'];

export function logOutput(path: string, every: number, flags: GaugeFlags): Output {
  const file = new WholeFile(path);
  let since: Results | undefined;
  let lastStep: number | undefined;
  /** Those of its first row. Obstacles may come and go, and an earlier release had fewer. */
  let columns: string[] | undefined;
  return {
    path,
    every,
    recordsStart: false,
    holdsSteps: true,
    async continueFile({ opening, lastLine }, simulation) {
      const row = new Map(rowOf(await resultsOf(simulation, flags)));
      const header = opening.split('\n')[0].split(',');
      const isKnown = (column: string): boolean => row.has(column) || column.startsWith('obstacleForces');
      const given = (names: string[]): string[] => names.filter((column) => row.has(column));
      const needed = given([...STATE_COLUMNS, ...ASKED_COLUMNS]);
      if (!header.every(isKnown) || !needed.every((column) => header.includes(column)))
        return `${path} has other columns than this log`;
      const cells = lastLine.trimEnd().split(',');
      const agrees = (column: string): boolean => Number(cells[header.indexOf(column)]) === row.get(column);
      if (!lastLine.endsWith('\n') || !given(STATE_COLUMNS).every(agrees))
        return `the last row of ${path} is cut short or of another run`;
      file.continues = true;
      columns = header;
      lastStep = simulation.settings.step;
    },
    async record(simulation) {
      if (simulation.settings.step === lastStep) return;
      since = await resultsOf(simulation, flags, since);
      const row = new Map(rowOf(since));
      const header = columns ? '' : `${(columns = [...row.keys()]).join(',')}\n`;
      file.append([`${header}${columns!.map((column) => row.get(column)).join(',')}\n`]);
      lastStep = since.step;
    },
    close: () => file.close(),
  };
}

/** It shows this run's steps alone, and replaces the plot of an earlier one. */
export function logPlotOutput(path: string, every: number, flags: GaugeFlags): Output {
  const observer = new Observer(flags);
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
