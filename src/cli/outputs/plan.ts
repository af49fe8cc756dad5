// From the flags of `run` to its outputs.
import { Option } from 'commander';
import { LIMITS, type Vector } from '../../node.js';
import { refusal } from '../errors.js';
import { flag, pairOf, repeated, whole } from '../flags.js';
import { isSameFile } from '../input/identity.js';
import { csv, grouped } from '../text.js';
import { destinationOf, isStream } from './destination.js';
import { frameName, isSeries } from './frame-names.js';
import { framesOutput } from './frames.js';
import { logOutput } from './log.js';
import { MeanFields, MeanPairCorrelation, MeanSpeeds, type Mean } from './means.js';
import type { Output } from './output.js';
import { assertWritable, replaceFile } from './whole-file.js';

export interface OutputFlags {
  out?: string[];
  every?: number;
  log?: string;
  logEvery?: number;
  speeds?: string;
  fields?: string;
  pairCorrelation?: string;
  bins?: number | Vector;
  overwrite?: boolean;
}

const USUAL_LOG_ROWS = 100;

const binCount = whole(1, LIMITS.bins);

export const outputFlags = (): Option[] =>
  [
    flag(
      '--out <file>',
      'the discs: .csv, .xyz, .dump, .data or .jostle (a checkpoint); may be repeated',
      repeated,
    ),
    flag('--every <n>', 'a frame every n steps; {step} in a name gives one file a frame', whole(1)),
    new Option('--log <file.csv>', 'the measurements over time'),
    flag('--log-every <n>', `steps between rows (default: --every, or ${USUAL_LOG_ROWS} rows)`, whole(1)),
    new Option('--speeds <file.csv>', 'the distribution of speeds'),
    new Option('--fields <file.csv>', 'density, velocity and temperature on a grid'),
    new Option('--pair-correlation <file.csv>', 'g(r)'),
    flag('--bins <n|n,n>', 'the bins of the three above; columns,rows for --fields', (text) =>
      text.includes(',') ? pairOf(binCount)(text) : binCount(text),
    ),
    new Option('--overwrite', 'let a resumed run replace a trajectory or log that it cannot continue'),
  ].map((option) => option.helpGroup('Files to write:'));

function refuseIdleFlags({
  out,
  every,
  log,
  logEvery,
  speeds,
  fields,
  pairCorrelation,
  bins,
  overwrite,
}: OutputFlags): void {
  const means = speeds ?? fields ?? pairCorrelation;
  if (logEvery && !log) throw refusal('--log-every needs --log.');
  if (every && !out && !means && !(log && !logEvery))
    throw refusal('--every needs --out, --log, --speeds, --fields or --pair-correlation.');
  if (overwrite && !out && !log && !means) throw refusal('--overwrite needs --out or --log.');
  if (bins && !means) throw refusal('--bins needs --speeds, --fields or --pair-correlation.');
  if (Array.isArray(bins) && !fields) throw refusal('--bins takes two numbers only for --fields.');
}

const tablesOf = ({ log, speeds, fields, pairCorrelation }: OutputFlags): string[] =>
  [log, speeds, fields, pairCorrelation].filter((path) => path !== undefined);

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
    if (isSeries(path)) throw refusal(`Only --out takes {step}, and ${path} is one file.`);
  }
  const seen = new Set<string>();
  for (const path of [...(flags.out ?? []), ...tablesOf(flags)]) {
    assertWritable(frameName(path, 0));
    if (seen.has(destinationOf(path)) && !isStream(path)) throw refusal(`${path} is named for two outputs.`);
    seen.add(destinationOf(path));
  }
}

function meanOutput(path: string, newMean: () => Mean, { every, bins }: OutputFlags): Output {
  const mean = newMean();
  return {
    path,
    every,
    recordsStart: every !== undefined,
    check: async (simulation) => bins && newMean().add(simulation),
    record: (simulation) => mean.add(simulation),
    close() {
      const columns = mean.columns();
      if (columns) replaceFile(path, csv(columns));
    },
  };
}

/** Refuses what could not be written, and writes nothing yet. */
export function planOutputs(flags: OutputFlags, steps: number, input: string): Output[] {
  refuseIdleFlags(flags);
  const { out = [], every, log, logEvery, speeds, fields, pairCorrelation, bins } = flags;
  const outputs = out.map((path) => framesOutput(path, every));
  checkPaths(flags);
  protectInput(flags, (path) => isSameFile(path, input));

  const histogramBins = Array.isArray(bins) ? undefined : bins;
  if (log) outputs.push(logOutput(log, logEvery ?? every ?? Math.max(1, Math.ceil(steps / USUAL_LOG_ROWS))));
  if (speeds) outputs.push(meanOutput(speeds, () => new MeanSpeeds(histogramBins), flags));
  if (fields) outputs.push(meanOutput(fields, () => new MeanFields(bins), flags));
  if (pairCorrelation)
    outputs.push(meanOutput(pairCorrelation, () => new MeanPairCorrelation(histogramBins), flags));
  return outputs;
}
