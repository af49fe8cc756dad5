// The results as tables for docs/performance.md.
import { format } from 'prettier';
import { METHODS } from '../../dist/node.js';
import { PEERS } from '../peers/index.js';
import {
  brief,
  checksASecond,
  findRow,
  grouped,
  longestDispatch,
  placeOf,
  seriesOf,
  tenfoldPairs,
  timeRatio,
} from '../rows.js';
import { titles } from '../scenes/index.js';

const BACKENDS = ['cpu', 'gpu'];

const distinct = (values) => [...new Set(values)];
const tidy = (text) => format(text, { parser: 'markdown' });
const cell = (value) => (typeof value === 'number' ? brief(value) : (value ?? '').replaceAll('|', '\\|'));
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const sizesOf = (runs) => distinct(runs.map(({ size }) => size)).sort((a, b) => a - b);
const dispatchesOf = ({ stages }) => stages?.reduce((sum, { dispatches }) => sum + dispatches, 0);

function table(header, rows) {
  if (rows.length === 0) return undefined;
  return [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map(cell).join(' | ')} |`)
    .join('\n');
}

const section = (title, about, body) => body && `### ${title}\n\n${about}\n\n${body}`;

/** A row for each method and peer, and a column for each count of `gas`. */
function byCount({ runs, hardware }, valueOf) {
  const gas = runs.filter((run) => run.scene === 'gas' && valueOf(run) !== undefined);
  const sizes = sizesOf(gas);
  const series = BACKENDS.flatMap((backend) =>
    [...METHODS, ...Object.keys(PEERS)].map((method) => ({ method, backend })),
  );
  const rowOf = (name) =>
    sizes.map((size) => findRow(gas, { ...name, size })).map((run) => run && valueOf(run));
  return table(
    ['discs', ...sizes.map(grouped)],
    series.filter((name) => findRow(gas, name)).map((name) => [seriesOf(name, hardware), ...rowOf(name)]),
  );
}

function heading({ command, date, hardware: { cpu, cores, memoryGiB, system, node, gpu }, options }) {
  const adapter = !gpu
    ? 'No GPU was used.'
    : gpu.software
      ? `The adapter is software (${gpu.name}): **its times say nothing about a GPU.**`
      : `The GPU is ${gpu.name}.`;
  return (
    `\`${command}\` on ${date.slice(0, 10)}: ${cpu}, ${cores} cores, ${memoryGiB} GiB, ${system}, Node ${node}. ` +
    `${adapter} Each time is the median of ${options.repeats}, and each CPU row uses one thread.`
  );
}

const targets = (results) =>
  table(
    ['what', 'discs', 'target', 'measured', 'status'],
    results.targets.map(({ what, discs, target, measured, status }) => [
      what,
      discs,
      target,
      measured,
      status,
    ]),
  );

function peers({ runs }) {
  const rows = runs.filter(({ method }) => PEERS[method]);
  return table(
    ['peer', 'version', 'discs', 'ms', 'ms of `grid`', 'peer ÷ `grid`', 'energy kept'],
    rows
      .toSorted((a, b) => a.method.localeCompare(b.method))
      .map((run) => {
        const ours = findRow(runs, { scene: 'gas', size: run.size, method: 'grid', backend: run.backend });
        const comparable = ours && !ours.software;
        return [
          PEERS[run.method].title,
          run.cellSize ? `${run.version}, ${run.adapter}, cells of ${run.cellSize}` : run.version,
          grouped(run.size),
          run.msPerStep,
          ...(comparable ? [ours.msPerStep, timeRatio(run, ours)] : ['', '']),
          run.energyKept && `${percent(run.energyKept)} after ${grouped(run.step)} steps`,
        ];
      }),
  );
}

const broadPhase = ({ broadPhase: rows = [] }) =>
  table(
    ['way', 'points', 'pairs', 'ms a frame', 'kdbush ÷ it', 'the same pairs'],
    rows.map(({ method, size, pairs, msPerStep, samePairs }) => [
      method,
      grouped(size),
      grouped(pairs),
      msPerStep,
      rows[0].msPerStep / msPerStep,
      samePairs ? 'yes' : 'no',
    ]),
  );

const races = ({ races: rows = [] }) =>
  table(
    ['race', 'discs', 'ms', 'the other', 'ratio', 'note'],
    rows.map(({ what, size, ms, otherMs, note }) => [what, grouped(size), ms, otherMs, ms / otherMs, note]),
  );

function errors({ accuracy }) {
  if (!accuracy) return undefined;
  const { count, time, right, ours, lammps } = accuracy;
  const line = (name, { compressibility, error, energyKept }) => [
    name,
    compressibility.toFixed(3),
    percent(error),
    percent(energyKept),
  ];
  return section(
    'Error in Z',
    `${grouped(count)} discs over a simulated time of ${time}. Hard discs have Z = ${right.toFixed(3)}.`,
    table(['program', 'Z', 'error', 'energy kept'], [line('jostle2d', ours), line('LAMMPS', lammps)]),
  );
}

function sceneTable({ runs }, backend) {
  const rows = runs.filter((run) => run.scene !== 'gas' && run.backend === backend);
  const onGpu = (cells) => (backend === 'gpu' ? cells : []);
  return table(
    [
      'scene',
      'method',
      'discs',
      'ms',
      'against gas',
      'contacts a disc',
      'bytes a disc',
      ...onGpu(['dispatches', 'longest, ms']),
      'warnings',
    ],
    rows.map((run) => {
      const gas = findRow(runs, { scene: 'gas', size: run.size, method: 'grid', backend });
      return [
        titles[run.scene],
        run.method,
        grouped(run.count),
        run.msPerStep,
        gas && timeRatio(run, gas),
        run.contacts / run.steps / run.count,
        run.bytesPerDisc,
        ...onGpu([dispatchesOf(run), longestDispatch(run)]),
        run.warnings.map(({ code }) => `\`${code}\``).join(', '),
      ];
    }),
  );
}

function scaling({ runs, hardware }) {
  const pairs = BACKENDS.flatMap((backend) =>
    ['grid', 'neighbors', 'stochastic'].flatMap((method) => tenfoldPairs(runs, method, backend)),
  );
  return table(
    ['method', 'from', 'to', 'time', 'memory'],
    pairs.map(([small, large]) => [
      seriesOf(small, hardware),
      grouped(small.size),
      grouped(large.size),
      large.msPerStep / small.msPerStep,
      (10 * large.bytesPerDisc) / small.bytesPerDisc,
    ]),
  );
}

function stages({ runs, hardware }) {
  const profiled = runs.filter((run) => run.scene === 'gas' && run.method === 'grid' && run.stages);
  const run = findRow(profiled, { size: sizesOf(profiled).at(-1) });
  if (!run) return undefined;
  return section(
    `Stages of \`grid\`, ${placeOf('gpu', hardware)}`,
    `${grouped(run.size)} discs of \`gas\`. The JSON has the stages of every row.`,
    table(
      ['stage', 'dispatches', 'ms a step', 'longest, ms'],
      run.stages.map(({ stage, dispatches, msPerStep, longestMs }) => [
        stage,
        dispatches,
        msPerStep,
        longestMs,
      ]),
    ),
  );
}

function leftOut({ skipped, hardware }) {
  const groups = new Map();
  for (const row of skipped) {
    const key = JSON.stringify([
      titles[row.scene],
      seriesOf(row, hardware),
      `${row.failed ? 'failed: ' : ''}${row.reason}`,
    ]);
    groups.set(key, [...(groups.get(key) ?? []), grouped(row.size)]);
  }
  return table(
    ['scene', 'what', 'why', 'discs'],
    [...groups].map(([key, sizes]) => [...JSON.parse(key), sizes.join('; ')]),
  );
}

export const targetsTable = (results) => tidy(targets(results));

export function markdownOf(results) {
  const bruteChecks = (run) => (run.method === 'brute' ? checksASecond(run) : undefined);
  const sections = [
    heading(results),
    section(
      'Targets',
      'The scene is `gas` unless named. "Ten times the discs" shows the worst such step, by its larger count.',
      targets(results),
    ),
    section(
      'Time',
      'Milliseconds for a step of `gas`; for LAMMPS, for the same simulated time.',
      byCount(results, (run) => run.msPerStep),
    ),
    section(
      'Collisions a second',
      'Of `gas`.',
      byCount(results, (run) => run.collisions && (1000 * run.collisions) / run.steps / run.msPerStep),
    ),
    section(
      'Two threads',
      'Milliseconds for a step of `gas`.',
      byCount(results, (run) => run.twoThreads?.msPerStep),
    ),
    section(
      'The WGSL yardstick',
      'Its milliseconds for a step, on the same adapter.',
      byCount(results, (run) => run.yardstick?.msPerStep),
    ),
    section('Peers', 'Each starts from the same discs. Above 1, `grid` is the faster.', peers(results)),
    errors(results),
    section('The broad phase alone', 'Moving points, on the CPU.', broadPhase(results)),
    section('Races', 'At default settings.', races(results)),
    ...BACKENDS.map((backend) =>
      section(
        `Scenes, ${placeOf(backend, results.hardware)}`,
        'For one step, and against `grid` on `gas` of the same count.',
        sceneTable(results, backend),
      ),
    ),
    section('Ten times the discs', 'How many times the time and the memory grow.', scaling(results)),
    section(
      'Memory',
      "Bytes a disc: of the GPU's buffers, or of the CPU's memory and arrays.",
      byCount(results, (run) => run.bytesPerDisc),
    ),
    section('Brute force', 'Checks a second.', byCount(results, bruteChecks)),
    section('Dispatches', 'In one step of `gas`.', byCount(results, dispatchesOf)),
    stages(results),
    section('Left out', 'Rows that were asked for, and have no figure.', leftOut(results)),
  ];
  return tidy(sections.filter(Boolean).join('\n\n'));
}
