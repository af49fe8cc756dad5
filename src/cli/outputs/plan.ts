// From the flags of `run` to its outputs.
import { Option } from 'commander';
import { LIMITS, type Vector } from '../../node.js';
import { refusal } from '../errors.js';
import { flag, oneOf, pairOf, repeated, whole } from '../flags.js';
import type { ResultFlags } from '../results.js';
import { isSameFile } from '../input/identity.js';
import { pictureFlags, type PictureFlags } from '../pictures/flags.js';
import { fieldsFigure, pairFigure, speedsFigure } from '../plots/distributions.js';
import { isPlot } from '../plots/figure.js';
import { grouped } from '../text.js';
import { destinationOf, isStream } from './destination.js';
import { frameName, isSeries } from './frame-names.js';
import { framesOutput, holdsPlaces, isPicture } from './frames.js';
import { hitsOutput } from './hits.js';
import { logOutput, logPlotOutput } from './log.js';
import { MeanFields, MeanPairCorrelation, MeanSpeeds } from './means.js';
import { msdOutput } from './msd.js';
import { SPREAD_RECORDS, type Output } from './output.js';
import { tableOutput, type TableKind } from './tables.js';
import { assertWritable } from './whole-file.js';

export interface OutputFlags extends PictureFlags, ResultFlags {
  out?: string[];
  every?: number;
  unwrap?: boolean;
  log?: string[];
  logEvery?: number;
  hits?: string;
  speeds?: string[];
  fields?: string[];
  pairCorrelation?: string[];
  msd?: string[];
  component?: 'x' | 'y';
  bins?: number | Vector;
  overwrite?: boolean;
}

/** The tables that are averaged over the frames. */
const MEANS = ['speeds', 'fields', 'pairCorrelation'] as const;

const binCount = whole(1, LIMITS.bins);

export const outputFlags = (): Option[] => [...fileFlags(), ...pictureFlags()];

const fileFlags = (): Option[] =>
  [
    flag(
      '--out <file>',
      'the discs: .csv, .xyz, .dump, .data, .gsd, .jostle (a checkpoint), .png, .svg or .gif',
      repeated,
    ),
    flag('--every <n>', 'a frame every n steps; {step} in a name gives one file a frame', whole(1)),
    new Option('--unwrap', "add each disc's laps of a periodic box to --out"),
    flag('--log <file>', 'the measurements over time', repeated),
    flag('--log-every <n>', `steps between rows (default: --every, or ${SPREAD_RECORDS} rows)`, whole(1)),
    new Option('--hits <file.csv>', 'every collision: when, where, of which discs and how hard'),
    flag('--speeds <file>', 'the distribution of speeds', repeated),
    flag('--component <x|y>', 'make --speeds count this signed part of the velocity', oneOf(['x', 'y'])),
    flag('--fields <file>', 'density, velocity and temperature on a grid', repeated),
    flag('--pair-correlation <file>', 'g(r)', repeated),
    flag('--bins <n|n,n>', 'the bins of the three above; columns,rows for --fields', (text) =>
      text.includes(',') ? pairOf(binCount)(text) : binCount(text),
    ),
    flag('--msd <file>', 'the mean squared displacement over time, and diffusion in the results', repeated),
    new Option('--overwrite', 'let a resumed run replace frames and rows that are not its own'),
  ].map((option) =>
    option.helpGroup('Files to write (each flag may be repeated; a table is CSV, or its plot as .svg):'),
  );

function refuseIdleFlags(flags: OutputFlags): void {
  const { out, every, log, logEvery, fields, bins, overwrite, colorBy = 'speed', topSpeed } = flags;
  const means = MEANS.some((name) => flags[name]);
  const look = pictureFlags().find((option) => option.attributeName() in flags);
  if (look && !out?.some(isPicture)) throw refusal(`${look.long} needs --out with .png, .svg or .gif.`);
  if (topSpeed && colorBy !== 'speed') throw refusal('--top-speed needs --color-by speed.');
  if (flags.component && !flags.speeds) throw refusal('--component needs --speeds.');
  if (flags.component && bins === 1) throw refusal('--component needs at least two --bins.');
  if (flags.unwrap && !out?.some(holdsPlaces))
    throw refusal('--unwrap needs --out with .csv, .xyz, .dump, .data or .gsd.');
  if (logEvery && !log) throw refusal('--log-every needs --log.');
  if (every && !out && !means && !flags.msd && !(log && !logEvery))
    throw refusal('--every needs --out, --log, --msd, --speeds, --fields or --pair-correlation.');
  if (overwrite && !out && !log && !flags.hits && !means) throw refusal('--overwrite needs --out or --log.');
  if (bins && !means) throw refusal('--bins needs --speeds, --fields or --pair-correlation.');
  if (Array.isArray(bins) && !fields) throw refusal('--bins takes two numbers only for --fields.');
  if (fields && bins && (Array.isArray(bins) ? bins[0] * bins[1] : bins ** 2) > LIMITS.bins)
    throw refusal(`--fields has at most ${grouped(LIMITS.bins)} bins, its columns times its rows.`);
}

const tablesOf = (flags: OutputFlags): string[] =>
  (['log', 'hits', 'msd', ...MEANS] as const).flatMap((name) => flags[name] ?? []);

/**
 * --out may replace an input of one frame, as when a checkpoint goes on. Of a trajectory it would lose
 * the frames that were not read, and a table of measurements would destroy any input.
 */
export function protectInput(flags: OutputFlags, isInput: (path: string) => boolean, frames = 1): void {
  const table = tablesOf(flags).find(isInput);
  if (table) throw refusal(`${table} is the input, which these measurements would replace.`);
  const path = frames > 1 && flags.out?.find(isInput);
  if (path) throw refusal(`${path} is the input, whose ${grouped(frames)} frames --out would replace.`);
}

function checkPaths(flags: OutputFlags): void {
  for (const path of tablesOf(flags)) {
    if (path === '') throw refusal('A file to write needs a name.');
    if (path === '-') throw refusal('"-" names no file to write: use /dev/stdout for a pipe.');
    if (/\.(png|gif|jpe?g|pdf|eps)$/i.test(path))
      throw refusal(`A plot is drawn as .svg, and not as ${path}.`);
    if (isSeries(path)) throw refusal(`Only --out takes {step}, and ${path} is one file.`);
  }
  const seen = new Set<string>();
  for (const path of [...(flags.out ?? []), ...tablesOf(flags)]) {
    assertWritable(frameName(path, 0));
    if (seen.has(destinationOf(path)) && !isStream(path)) throw refusal(`${path} is named for two outputs.`);
    seen.add(destinationOf(path));
  }
}

/** Refuses what could not be written, and writes nothing yet. */
export function planOutputs(flags: OutputFlags, input: string): Output[] {
  refuseIdleFlags(flags);
  const { out = [], every, log = [], bins, type, component } = flags;
  const frames = out.map((path) => framesOutput(path, flags));
  checkPaths(flags);
  protectInput(flags, (path) => isSameFile(path, input));

  const rowEvery = every ?? 'spread';
  const logEvery = flags.logEvery ?? rowEvery;
  const count = Array.isArray(bins) ? undefined : bins;
  const kinds: Record<(typeof MEANS)[number], TableKind> = {
    speeds: { newMean: () => new MeanSpeeds({ bins: count, type, component }), figure: speedsFigure },
    fields: { newMean: () => new MeanFields({ bins, type }), figure: fieldsFigure },
    pairCorrelation: { newMean: () => new MeanPairCorrelation({ bins: count, type }), figure: pairFigure },
  };
  return [
    ...frames.filter(({ isCheckpoint }) => !isCheckpoint),
    ...log.map((path) => (isPlot(path) ? logPlotOutput : logOutput)(path, logEvery, flags)),
    ...(flags.hits === undefined ? [] : [hitsOutput(flags.hits)]),
    ...(flags.msd ? [msdOutput(flags.msd, rowEvery, type)] : []),
    ...MEANS.flatMap((name) => (flags[name] ?? []).map((path) => tableOutput(path, kinds[name], flags))),
    ...frames.filter(({ isCheckpoint }) => isCheckpoint),
  ];
}
