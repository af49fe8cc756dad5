// Opens a user's file, whose format is known by its content. docs/files.md describes the formats.
import * as v from 'valibot';
import { grouped, type Warning } from '../core/errors.js';
import { defined, keys, mustBe, numbers, oneOf, parse, positive, wholeNumber } from '../core/parse.js';
import { isCheckpoint } from '../migrate/container.js';
import type { Boundary, Scene, Vector } from '../scene/schema.js';
import type { Particles } from '../scene/units.js';
import { sceneBonds } from './bonds.js';
import { boxOf } from './box.js';
import { readCheckpoint } from './checkpoint.js';
import { parseChoice } from './column-choice.js';
import { discsOf } from './discs.js';
import { readCsv } from './formats/csv.js';
import { isData, readData } from './formats/lammps-data.js';
import { isDump, readDump } from './formats/lammps-dump.js';
import { isXyz, readXyz } from './formats/xyz.js';
import type { Frames, Moment, Reader } from './frame.js';
import { Report, TableFault } from './report.js';
import { isJson, readSceneJson } from './scene-json.js';
import { textOf } from './text.js';

export interface ReadOptions {
  /** What messages call the file. */
  name?: string;
  /** From 0; -1 is the last. The default is the first that has discs. */
  frame?: number;
  /** These three stand in for what the file lacks. */
  radius?: number;
  box?: [number, number];
  boundary?: Boundary;
  /**
   * What the columns are: by position, as in "id,x,y,-,radius" or a list of those names, or by header,
   * as in "x=XM,y=YM" or `{ x: 'XM', y: 'YM' }`. A dash leaves a column out.
   */
  columns?: string | readonly string[] | Readonly<Record<string, string>>;
}

interface Remarks {
  /** Sentences that say what the file lacked, and what was taken instead. */
  assumptions: string[];
  warnings: Warning[];
}

export interface ParticleFile extends Remarks, Moment {
  /** Its discs are in the order of their ids. */
  scene: Scene & { discs: Particles };
  format: 'csv' | 'extxyz' | 'lammps-data' | 'lammps-dump' | 'gsd';
  frames: number;
}

export interface SourceFile extends Remarks, Moment {
  /** For `createSimulation`: a scene, or the bytes of a checkpoint. */
  source: Scene | Uint8Array;
  /** How many frames the file holds. */
  frames: number;
}

const optionsSchema = keys({
  name: v.optional(v.string(mustBe('text'))),
  frame: v.optional(wholeNumber(-(2 ** 31), 2 ** 31)),
  radius: v.optional(positive),
  box: v.optional(numbers<Vector>(positive, '[width, height]')),
  boundary: v.optional(oneOf(['periodic', 'wall'])),
  columns: v.optional(v.unknown()),
});

/** How many characters at the start of a file are searched to tell its format. */
const OPENING = 200_000;
/** In characters. A longer file is not read again only to try a hint. */
const QUICKLY_READ = 10_000_000;
const MOST_HINTS = 5;

const FORMATS: { format: ParticleFile['format']; test(opening: string): boolean; read: Reader }[] = [
  { format: 'lammps-dump', test: isDump, read: readDump },
  { format: 'lammps-data', test: isData, read: readData },
  { format: 'extxyz', test: isXyz, read: readXyz },
  { format: 'csv', test: () => true, read: readCsv },
];

/** The frame that the options ask for, as a scene. `read` is a `Reader` that has its file. */
export function readFrame(
  format: ParticleFile['format'],
  options: ReadOptions,
  read: (wanted: number, report: Report) => Frames,
): ParticleFile {
  const report = new Report(options.name);
  const { frame: asked = 0 } = options;
  const wanted = asked < 0 ? asked + read(-1, new Report(options.name)).frames : asked;
  const { frame: found, frames, firstFilled } = read(wanted, report);
  // A run that emitters fill starts with empty frames.
  const passesEmpty = options.frame === undefined && firstFilled !== undefined && firstFilled > 0;
  const frame = passesEmpty ? read(firstFilled, report).frame : found;
  if (!frame) {
    const isThere = wanted >= 0 && wanted < frames;
    if (frames === 0 || (isThere && firstFilled === undefined)) throw report.fault('has no discs');
    if (isThere)
      throw report.fault(`has no discs in frame ${wanted}: the first with any is frame ${firstFilled}`);
    throw report.fault(
      `has no frame ${asked}: ${frames > 1 ? `its frames are 0 to ${frames - 1}` : 'its only frame is 0'}`,
    );
  }
  if (frames > 1 && options.frame === undefined) {
    const which = passesEmpty ? `the first with discs, frame ${firstFilled}` : 'the first, frame 0';
    report.assume(`has ${grouped(frames)} frames, and ${which}, is read`);
  }
  const discs = discsOf(frame, options.radius, report);
  const box = boxOf(frame.box, discs, options, report);
  return {
    scene: { box, discs, ...(frame.bonds && { bonds: sceneBonds(frame.bonds, discs, box, report) }) },
    format,
    frames,
    ...frame.moment,
    assumptions: report.assumptions,
    warnings: report.warnings,
  };
}

/** Follows a hint to see that it works. Where it only leads to the next hint, that one takes its place. */
function withWorkingHint(fault: TableFault, follow: (columns: string) => unknown): TableFault {
  let { hint } = fault;
  for (let round = 0; hint && round < MOST_HINTS; round++) {
    try {
      follow(hint.columns);
      break;
    } catch (error) {
      const next = error instanceof TableFault && error.hint;
      // A guess that meets a bad cell has worked: the cell is for the user to mend.
      if (!next || (next.leftOut.length > 0 && hint.leftOut.length === 0)) break;
      hint = { columns: next.columns, leftOut: [...hint.leftOut, ...next.leftOut] };
    }
  }
  return new TableFault(fault.finding, hint);
}

function readText(text: string, options: ReadOptions): ParticleFile {
  const { format, read } = FORMATS.find(({ test }) => test(text.slice(0, OPENING)))!;
  const readAs = (columns: unknown): ParticleFile => {
    const choice = columns === undefined ? undefined : parseChoice(columns);
    return readFrame(format, options, (wanted, report) => read(text, wanted, report, choice));
  };
  try {
    return readAs(options.columns);
  } catch (error) {
    throw error instanceof TableFault && text.length < QUICKLY_READ ? withWorkingHint(error, readAs) : error;
  }
}

export const reportFor = (options: ReadOptions): Report =>
  new Report(parse(optionsSchema, options, 'The options').name);

export const sourceOf = ({ scene, frames, step, time, assumptions, warnings }: ParticleFile): SourceFile => ({
  source: scene,
  frames,
  ...defined({ step, time }),
  assumptions,
  warnings,
});

function begin(input: unknown, options: ReadOptions): Report {
  parse(v.union([v.string(), v.instance(Uint8Array)], mustBe('text or a Uint8Array')), input, 'The file');
  return reportFor(options);
}

/** One frame of a table, extended XYZ, LAMMPS data or a LAMMPS dump, as a scene. */
export function readParticles(input: string | Uint8Array, options: ReadOptions = {}): ParticleFile {
  const report = begin(input, options);
  if (typeof input !== 'string' && isCheckpoint(input))
    throw report.fault('is a checkpoint, not a particle file: open it with readSource');
  const text = textOf(input, report);
  if (isJson(text)) throw report.fault('is JSON, not a particle file: open it with readSource');
  return readText(text, options);
}

/** Any file that a user can open: a scene as JSON, a checkpoint or a particle file. */
export function readSource(input: string | Uint8Array, options: ReadOptions = {}): SourceFile {
  const report = begin(input, options);
  const whole = (source: SourceFile['source'], kind: string): SourceFile => {
    for (const option of ['frame', 'radius', 'box', 'boundary', 'columns'] as const)
      if (options[option] !== undefined) report.unused(option, `is ${kind}`);
    return { source, frames: 1, assumptions: [], warnings: report.warnings };
  };
  if (typeof input !== 'string' && isCheckpoint(input)) {
    report.naming(() => readCheckpoint(input));
    return whole(input, 'a checkpoint');
  }
  const text = textOf(input, report);
  if (isJson(text)) return whole(readSceneJson(text, report), 'a scene');
  return sourceOf(readText(text, options));
}
