// From the flags of `run` to its outputs.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Option } from 'commander';
import { LIMITS, type Vector } from '../../node.js';
import { refusal } from '../errors.js';
import { flag, pairOf, repeated, whole } from '../flags.js';
import { csv, grouped } from '../text.js';
import { frameName, framesOutput } from './frames.js';
import { logOutput } from './log.js';
import { MeanFields, MeanPairCorrelation, MeanSpeeds, type Mean } from './means.js';
import type { Output } from './output.js';
import { assertWritable, destinationOf, replaceFile } from './whole-file.js';

export interface OutputFlags {
  out?: string[];
  every?: number;
  log?: string;
  logEvery?: number;
  speeds?: string;
  fields?: string;
  pairCorrelation?: string;
  bins?: number | Vector;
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
    flag('--bins <n|n,n>', 'of those three; columns,rows for --fields', (text) =>
      text.includes(',') ? pairOf(binCount)(text) : binCount(text),
    ),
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
}: OutputFlags): void {
  const means = speeds ?? fields ?? pairCorrelation;
  if (logEvery && !log) throw refusal('--log-every needs --log.');
  if (every && !out && !means && !(log && !logEvery))
    throw refusal('--every needs --out, --log, --speeds, --fields or --pair-correlation.');
  if (bins && !means) throw refusal('--bins needs --speeds, --fields or --pair-correlation.');
  if (Array.isArray(bins) && !fields) throw refusal('--bins takes two numbers only for --fields.');
}

const identity = (path: string): string => resolve(destinationOf(path));

/** A run reads one frame, so writing over its input would lose the others. */
export function protectTrajectory({ out = [] }: OutputFlags, input: string, frames: number): void {
  const path = out.find((name) => identity(name) === identity(input));
  if (path && frames > 1)
    throw refusal(`${path} is the input, whose ${grouped(frames)} frames --out would replace.`);
}

/** --out may replace the input, as when a checkpoint goes on. A table of measurements would only destroy it. */
function checkPaths({ out = [], log, speeds, fields, pairCorrelation }: OutputFlags, input: string): void {
  const tables = [log, speeds, fields, pairCorrelation].filter((path) => path !== undefined);
  for (const path of tables) {
    if (path === '') throw refusal('A file to write needs a name.');
    if (path === '-') throw refusal('"-" names no file to write: use /dev/stdout for a pipe.');
    if (path.includes('{step}')) throw refusal(`Only --out takes {step}, and ${path} is one file.`);
    if (existsSync(input) && identity(path) === identity(input))
      throw refusal(`${path} is the input, which these measurements would replace.`);
  }
  const seen = new Set<string>();
  for (const path of [...out, ...tables]) {
    assertWritable(frameName(path, 0));
    const isDevice = existsSync(path) && !statSync(path).isFile();
    if (seen.has(identity(path)) && !isDevice) throw refusal(`${path} is named for two outputs.`);
    seen.add(identity(path));
  }
}

function meanOutput(path: string, newMean: () => Mean, { every, bins }: OutputFlags): Output {
  const mean = newMean();
  return {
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
  checkPaths(flags, input);

  const histogramBins = Array.isArray(bins) ? undefined : bins;
  if (log) outputs.push(logOutput(log, logEvery ?? every ?? Math.max(1, Math.ceil(steps / USUAL_LOG_ROWS))));
  if (speeds) outputs.push(meanOutput(speeds, () => new MeanSpeeds(histogramBins), flags));
  if (fields) outputs.push(meanOutput(fields, () => new MeanFields(bins), flags));
  if (pairCorrelation)
    outputs.push(meanOutput(pairCorrelation, () => new MeanPairCorrelation(histogramBins), flags));
  return outputs;
}
