// The tables that `bench` prints.
import type { BenchResult, BenchRun, StageWork } from '../../node.js';
import { counted, csv, grouped, rounded, sentence, table } from '../text.js';

const timeOf = (run: BenchRun | undefined): string =>
  run ? `${rounded(run.msPerStep)} (${run.msRange.map((ms) => rounded(ms)).join('-')})` : '';

/** One row for each count and method, with the back ends side by side. A column with nothing in it is left out. */
export function timesOf(runs: BenchRun[]): string[] {
  const twinsOf = (run: BenchRun): BenchRun[] =>
    runs.filter(({ count, method }) => count === run.count && method === run.method);
  const rows = runs
    .filter((run) => twinsOf(run)[0] === run)
    .map((run) => {
      const [gpu, cpu] = ['gpu', 'cpu'].map((name) => twinsOf(run).find(({ backend }) => backend === name));
      return {
        discs: grouped(run.count),
        method: run.method,
        'GPU ms a step': timeOf(gpu),
        'of yardstick': gpu?.yardstick ? `${rounded(gpu.msPerStep / gpu.yardstick.msPerStep)}x` : '',
        'CPU ms a step': timeOf(cpu),
        threads: cpu ? String(cpu.threads) : '',
        'speed-up': run.speedUp === undefined ? '' : `${rounded(run.speedUp)}x`,
        'checks a step': grouped(run.checks / run.steps),
        hashes: run.hashesAgree === undefined ? '' : run.hashesAgree ? 'agree' : 'DIFFER',
        'GPU bytes a disc': gpu?.bytesPerDisc ? grouped(gpu.bytesPerDisc) : '',
      } as Record<string, string>;
    });
  if (rows.length === 0) return [];
  const columns = Object.keys(rows[0]).filter((column) => rows.some((row) => row[column]));
  return [...table([columns, ...rows.map((row) => columns.map((column) => row[column] || '-'))]), ''];
}

export function csvOf(runs: BenchRun[]): Iterable<string> {
  const names = ['count', 'method', 'backend', 'software', 'threads', 'msPerStep'] as const;
  return csv({
    ...Object.fromEntries(names.map((name) => [name, runs.map((run) => run[name])])),
    msLeast: runs.map(({ msRange }) => msRange[0]),
    msMost: runs.map(({ msRange }) => msRange[1]),
  });
}

/** With a last row for the whole step. */
function workTable(title: string, stages: StageWork[] | undefined): string[] {
  if (!stages) return [];
  const rowOf = (name: string, summed: StageWork[]): string[] => {
    const sum = (key: Exclude<keyof StageWork, 'stage'>): number =>
      summed.reduce((sum, work) => sum + work[key], 0);
    const [read, written] = [sum('read'), sum('written')].map((bytes) => rounded(bytes / 1e6));
    return [
      name,
      rounded(sum('dispatches')),
      read,
      written,
      grouped(sum('atomics')),
      grouped(sum('invocations')),
    ];
  };
  const header = [title, 'dispatches', 'MB read', 'MB written', 'atomics', 'busy invocations'];
  const rows = [...stages.map((work) => rowOf(work.stage, [work])), rowOf('all', stages)];
  return [...table([header, ...rows]).map((line) => `  ${line}`), ''];
}

export function profileOf({ count, method, stages, work, yardstick, bytesPerDisc = 0 }: BenchRun): string[] {
  if (!stages) return [];
  const total = stages.reduce((sum, { msPerStep }) => sum + msPerStep, 0);
  const rows = stages.map(({ stage, dispatches, msPerStep, longestMs }) => [
    stage,
    rounded(dispatches),
    rounded(msPerStep),
    total > 0 ? `${Math.round((100 * msPerStep) / total)}%` : '-',
    rounded(longestMs),
  ]);
  return [
    `${method}, ${counted(count, 'disc')}, ${grouped(bytesPerDisc)} bytes a disc`,
    ...table([['stage', 'dispatches', 'ms a step', 'share', 'longest ms'], ...rows]).map(
      (line) => `  ${line}`,
    ),
    '',
    ...workTable('work of a step', work),
    ...workTable('of the yardstick', yardstick?.work),
  ];
}

/** What a reader must know before quoting the times. */
export function notesOf({ runs, skipped }: BenchResult, repeats: number): string[] {
  const gpu = runs.find(({ backend }) => backend === 'gpu');
  const software = 'a SOFTWARE adapter that runs on the CPU: its times say nothing about a real GPU';
  return [
    runs.length > 0 && `Times are the median (and range) of ${counted(repeats, 'repeat')}, after a warm-up.`,
    gpu && `The GPU is ${gpu.adapter}${gpu.software ? `, ${software}` : ''}.`,
    runs.some(({ yardstick }) => yardstick) &&
      'The yardstick is a plain step in floats on the same GPU, with no order, no counters and no equal bits.',
    ...skipped.map(({ backend, reason }) =>
      sentence(`${reason}, so it is left out on the ${backend.toUpperCase()}`),
    ),
    runs.some(({ hashesAgree }) => hashesAgree === false) &&
      'The hashes DIFFER: "jostle2d verify" names the first step and disc.',
  ].filter((note) => typeof note === 'string');
}
