import { Option } from 'commander';
import { theory } from '../../node.js';
import { refusal } from '../errors.js';
import { readBytes } from '../input/bytes.js';
import { isSameFile } from '../input/identity.js';
import { assertWritable, replaceFile } from '../outputs/whole-file.js';
import { curve, isPlot, svgOf, type Chart, type Series } from '../plots/figure.js';
import { csv } from '../text.js';
import type { Subcommand } from './subcommand.js';

interface PlotFlags {
  x: string;
  y: string;
  out: string;
}

/** `run --json` starts each of its objects, and nothing else, at the start of a line. */
function runsIn(text: string, name: string): unknown[] {
  return text.split(/\n(?=\{)/).flatMap((part, k) => {
    try {
      return part.trim() ? [JSON.parse(part)] : [];
    } catch {
      throw refusal(`Entry ${k + 1} of ${name} is not what "run --json" prints.`);
    }
  });
}

const valueAt = (run: unknown, key: string): unknown =>
  key.split('.').reduce((value, part) => (value as Record<string, unknown>)?.[part], run);

function numberAt(runs: unknown[], key: string, name: string): (run: unknown) => number {
  const lacking = runs.findIndex((run) => !Number.isFinite(valueAt(run, key)));
  if (lacking < 0) return (run) => valueAt(run, key) as number;
  const known = Object.entries(runs[lacking] ?? {}).flatMap(([own, value]) =>
    typeof value === 'number' ? own : [],
  );
  throw refusal(
    `Run ${lacking + 1} of ${name} has no number ${JSON.stringify(key)}; it has ${known.join(', ') || 'none'}.`,
  );
}

/** "wallPressure.top" reads "wall pressure top". */
const labelOf = (key: string): string => key.replace(/[A-Z]/g, ' $&').replaceAll('.', ' ').toLowerCase();

function chartOf(xKey: string, yKey: string, measured: Series): Chart {
  const isEquationOfState = xKey === 'packing' && yKey === 'compressibility';
  return {
    x: { label: labelOf(xKey) },
    y: { label: labelOf(yKey) },
    series: isEquationOfState
      ? [
          { ...measured, name: 'measured' },
          curve('equal elastic discs', measured.x, (x) => theory.compressibility(Math.max(0, x))),
        ]
      : [measured],
  };
}

export const plotCommand: Subcommand<PlotFlags> = {
  name: 'plot',
  summary: 'plot one result of many runs against another, with its errors',
  input: { about: 'what "run --json" has printed for each run, in one file; - reads stdin' },
  flags: () =>
    [
      new Option('--x <key>', 'a key of the results, such as packing'),
      new Option('--y <key,key>', 'such as compressibility or wallPressure.top; each gets a panel'),
      new Option('--out <file>', 'a plot (.svg) or a table (.csv)'),
    ].map((option) => option.makeOptionMandatory()),

  async action({ x: xKey, y: yKeys, out }, terminal, name) {
    if (!/\.(csv|svg)$/i.test(out)) throw refusal(`--out ${out} must end in .csv or .svg.`);
    if (isSameFile(out, name)) throw refusal(`${out} is the input, which this would replace.`);
    assertWritable(out);
    const bytes = await readBytes(name, terminal.host.stdin);
    const runs = runsIn(new TextDecoder().decode(bytes instanceof Uint8Array ? bytes : undefined), name);
    if (runs.length === 0) throw refusal(`${name} holds no results of "run --json".`);
    const xOf = numberAt(runs, xKey, name);
    const sorted = runs.toSorted((a, b) => xOf(a) - xOf(b));
    const x = sorted.map(xOf);
    const columns = yKeys.split(',').map((key) => {
      const errors = sorted
        .map((run) => valueAt(run, `errors.${key}`))
        .map((error) => (typeof error === 'number' ? error : NaN));
      return {
        key,
        y: sorted.map(numberAt(runs, key, name)),
        errors: errors.some(Number.isFinite) ? errors : undefined,
      };
    });
    if (isPlot(out)) {
      const figure = columns.map(({ key, y, errors }) =>
        chartOf(xKey, key, { x, y, errors, style: 'points' }),
      );
      return replaceFile(out, [await svgOf(figure)]);
    }
    const named = columns.flatMap(({ key, y, errors }) => [
      [key, y],
      ...(errors ? [[`${key}Error`, errors]] : []),
    ]);
    replaceFile(out, csv({ [xKey]: x, ...Object.fromEntries(named) }));
  },
};
