// --log: the measurements over time.
import { resultsOf, type ResultFlags, type Results } from '../results.js';
import { svgOf } from '../plots/figure.js';
import { Observer } from '../plots/gas.js';
import { logFigure } from '../plots/history.js';
import { grouped } from '../text.js';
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
  const { obstacleForces, obstacleTorques, ...rest } = measurement;
  const first = Object.fromEntries(FIRST_KEYS.map((key) => [key, null]));
  const forces = obstacleForces.slice(0, MOST_OBSTACLES).map((force, k) => [`obstacleForces${k}`, force]);
  const torques = obstacleTorques
    .slice(0, MOST_OBSTACLES)
    .map((torque, k) => [`obstacleTorques${k}`, torque]);
  return Object.entries({ ...first, ...rest, ...Object.fromEntries([...forces, ...torques]) })
    .filter(
      ([key, value]) =>
        !['adapter', 'errors', 'warnings'].includes(key) && (key !== 'coordination' || value !== null),
    )
    .flatMap(([key, value]) => cellsOf(key, value));
}

/** These depend on the state alone, so a row of this run agrees in them with its checkpoint. */
const STATE_COLUMNS = ['count', 'seed', 'kineticEnergy', 'type'];
/** These come from flags. */
const ASKED_COLUMNS = ['type', 'bondOrder'];

export function logOutput(path: string, every: Output['every'], flags: ResultFlags): Output {
  const file = new WholeFile(path);
  let since: Results | undefined;
  let lastStep: number | undefined;
  /** Those of its first row. Obstacles may come and go. */
  let columns: string[] | undefined;
  return {
    path,
    every,
    recordsStart: false,
    holdsSteps: true,
    file,
    async find(earlier, simulation) {
      const { step } = simulation.settings;
      const row = new Map(rowOf(await resultsOf(simulation, flags)));
      const header = earlier.opening.split('\n')[0].split(',');
      if ([...STATE_COLUMNS, ...ASKED_COLUMNS].some((column) => row.has(column) !== header.includes(column)))
        return 'has other columns than this log';
      const start = earlier.startOf(step);
      const [line] = earlier.text(start).split('\n');
      const cells = line.split(',').map(Number);
      if (cells[0] !== step) return `has no row at step ${grouped(step)}`;
      if (STATE_COLUMNS.some((column) => cells[header.indexOf(column)] !== row.get(column)))
        return 'is of another run';
      return () => {
        file.continue(earlier.path, start + line.length + 1);
        [columns, lastStep] = [header, step];
      };
    },
    async record(simulation) {
      if (simulation.settings.step === lastStep) return;
      since = await resultsOf(simulation, flags, since);
      const row = new Map(rowOf(since));
      const header = columns ? '' : `${(columns = [...row.keys()]).join(',')}\n`;
      file.append([`${header}${columns!.map((column) => row.get(column)).join(',')}\n`]);
    },
    close: () => file.close(),
  };
}

/** It shows this run's steps alone, and replaces the plot of an earlier one. */
export function logPlotOutput(path: string, every: Output['every'], flags: ResultFlags): Output {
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
