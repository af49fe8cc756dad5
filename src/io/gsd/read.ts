// From a frame of HOOMD's schema to the columns that every reader gives.
import * as v from 'valibot';
import { grouped } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { objectWith, parse } from '../../core/parse.js';
import type { FileBond } from '../bonds.js';
import type { Quantity } from '../columns.js';
import { momentOf, type Frame, type Span } from '../frame.js';
import { readFrame, reportFor, type ParticleFile, type ReadOptions } from '../read.js';
import { listed, quoted, type Report } from '../report.js';
import { checkColumn } from '../rows.js';
import { BOND_COUNT, springNamed } from './bonds.js';
import { ChunkReader, textIn } from './chunk-reader.js';
import type { Write } from './chunk-writer.js';
import { bytesOf, type FileBytes } from './container.js';
import { COUNT, LOGS, entryFor, numberIn } from './schema.js';
import { turningIn } from './turning.js';

const MOST_TEXT = 2 ** 26;

class FrameChunks {
  readonly count: number;

  constructor(
    private readonly reader: ChunkReader,
    private readonly frame: number,
    private readonly report: Report,
  ) {
    this.count = this.number(COUNT) ?? 0;
    if (this.count > LIMITS.discs)
      throw report.fault(`has over ${grouped(LIMITS.discs)} discs, which is the limit`, 'too-large');
  }

  number(name: string): number | undefined {
    return numberIn(this.reader, this.frame, name);
  }

  /** The columns of a chunk with this shape. A log of another shape is not ours, and is passed over. */
  columns(name: string, columns: number, rows = this.count): Float64Array[] {
    const entry = entryFor(this.reader, this.frame, name);
    if (!entry) return [];
    if (entry.rows !== rows || entry.columns !== columns) {
      if (name.startsWith('log/')) return [];
      throw this.report.fault(
        `is damaged: ${name} of frame ${this.frame} has ${grouped(entry.rows)} by ${grouped(entry.columns)} numbers, where ${grouped(rows)} by ${columns} are due`,
      );
    }
    const { values } = this.reader.read(entry);
    return Array.from({ length: columns }, (_, k) =>
      new Float64Array(rows).map((_, row) => Number(values[row * columns + k])),
    );
  }

  /** A chunk with a text in each row. */
  texts(name: string): string[] | undefined {
    const entry = entryFor(this.reader, this.frame, name);
    if (!entry) return undefined;
    const { rows, columns } = entry;
    if (rows > LIMITS.discs || rows * columns > MOST_TEXT)
      throw this.report.fault(`is damaged: ${name} is far too long`);
    const bytes = bytesOf(this.reader.read(entry).values);
    return Array.from({ length: rows }, (_, row) =>
      textIn(bytes.subarray(row * columns, (row + 1) * columns)),
    );
  }
}

/** HOOMD's box lies around the origin. Where it came from a box of ours, positions go back to that. */
function boxOf(chunks: FrameChunks, positions: Float64Array[], report: Report): [Span, Span] | undefined {
  const isInUnitBox = (): boolean => positions.every((column) => column.every((at) => Math.abs(at) <= 0.5));
  const [box = isInUnitBox() ? [1, 1, 1, 0] : undefined] = chunks.columns('configuration/box', 1, 6);
  if (!box) return undefined;
  if (!(box[0] > 0 && box[1] > 0 && box[0] + box[1] < Infinity))
    throw report.fault(`has a box of ${box[0]} by ${box[1]}, and both must be positive numbers`);
  if (box[3] !== 0) throw report.fault('has a tilted box, and discs need a rectangle along x and y');
  const [own] = chunks.columns(LOGS.box, 1, 6);
  const isOurs =
    own?.every(Number.isFinite) && [0, 1].every((k) => Math.fround(own[2 + k]) === Math.fround(box[k]));
  return [0, 1].map((k): Span => {
    if (!isOurs) return { start: -box[k] / 2, length: box[k] };
    positions[k] = positions[k].map((at) => at + own[k] + own[2 + k] / 2);
    return { start: own[k], length: own[2 + k], boundary: own[4 + k] ? 'periodic' : 'wall' };
  }) as [Span, Span];
}

/** Names that are all whole numbers are the types themselves. */
function typesOf(typeid: Float64Array, names: string[], report: Report): Float64Array {
  const stray = typeid.findIndex((k) => names[k] === undefined);
  if (names.every((name) => /^\d+$/.test(name)) && stray < 0) return typeid.map((k) => Number(names[k]));
  if (names.length > 1)
    report.assume(
      `has names for types, so ${listed(names.map((name, k) => `${quoted(name)} is type ${k}`))}`,
    );
  return typeid;
}

const sphere = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ type: v.picklist(['Sphere', 'Disk']), diameter: v.number() }),
);

/** HOOMD's Monte Carlo gives each type a shape, and leaves the particles' diameters out. */
function diametersOf(typeid: Float64Array, shapes: string[], report: Report): Float64Array | undefined {
  const found = shapes.map((shape) => v.safeParse(sphere, shape));
  const diameters = typeid.map((k) => (found[k]?.success ? found[k].output.diameter : NaN));
  if (!diameters.includes(NaN)) return diameters;
  if (shapes.some((shape, k) => shape !== '{}' && !found[k].success))
    report.warn('shapes-ignored', 'has particles of other shapes, which are all read as discs');
  return undefined;
}

/** HOOMD gives a free particle the body -1. */
function warnOfLostTies(chunks: FrameChunks, report: Report): void {
  const [body] = chunks.columns('particles/body', 1);
  const ties = ['angles', 'dihedrals', 'impropers', 'constraints'].filter((name) =>
    chunks.number(`${name}/N`),
  );
  if (body?.some((index) => index >= 0 && index < 2 ** 31)) ties.unshift('rigid bodies');
  if (ties.length > 0)
    report.warn('ties-ignored', `has ${listed(ties)}, which are left out, so that only bonds tie the discs`);
}

function bondsIn(chunks: FrameChunks, ids: Float64Array | undefined, report: Report): FileBond[] | undefined {
  const count = chunks.number(BOND_COUNT);
  if (!count) return undefined;
  if (count > LIMITS.bonds)
    throw report.fault(`has over ${grouped(LIMITS.bonds)} bonds, which is the limit`, 'too-large');
  const [[a, b], [kind]] = [
    chunks.columns('bonds/group', 2, count),
    chunks.columns('bonds/typeid', 1, count),
  ];
  const springs = (chunks.texts('bonds/types') ?? []).map(springNamed);
  const isDisc = (row?: number): boolean => Number.isInteger(row) && row! >= 0 && row! < chunks.count;
  return Array.from({ length: count }, (_, k) => {
    if (!isDisc(a?.[k]) || !isDisc(b[k]) || a[k] === b[k])
      throw report.fault(`is damaged: bond ${k} does not join two of its particles`);
    return { ids: [ids?.[a[k]] ?? a[k], ids?.[b[k]] ?? b[k]], spring: springs[kind?.[k] ?? 0] };
  });
}

function frameOf(chunks: FrameChunks, report: Report): Frame {
  const { count } = chunks;
  warnOfLostTies(chunks, report);
  let positions = chunks.columns('particles/position', 3);
  if (positions.length === 0 && count > 1) throw report.fault('has no positions');
  if (positions.length === 0) positions = [0, 0, 0].map(() => new Float64Array(1));
  const box = boxOf(chunks, positions, report);
  const [typeid = new Float64Array(count)] = chunks.columns('particles/typeid', 1);
  const shaped = diametersOf(typeid, chunks.texts('particles/type_shapes') ?? [], report);
  const [[x, y, z], [vx, vy, vz]] = [positions, chunks.columns('particles/velocity', 3)];
  const values = {
    ...{ x, y, z, vx, vy, vz },
    id: chunks.columns(LOGS.id, 1)[0],
    diameter: shaped ?? chunks.columns('particles/diameter', 1)[0],
    mass: chunks.columns('particles/mass', 1)[0],
    type: typesOf(typeid, chunks.texts('particles/types') ?? ['A'], report),
    ...turningIn((name, columns) => chunks.columns(name, columns)),
  };
  for (const [quantity, column] of Object.entries(values))
    if (column) checkColumn(quantity as Quantity, column, report);
  const moment = momentOf(
    String(chunks.number('configuration/step') ?? 0),
    String(chunks.number(LOGS.time) ?? ''),
  );
  return {
    values,
    lines: new Float64Array(count).map((_, row) => row),
    box,
    moment,
    bonds: bondsIn(chunks, values.id, report),
  };
}

/** One frame of a GSD file, as a scene. Only that frame is read, so the file may be larger than memory. */
export function readGsd(file: FileBytes, options: ReadOptions = {}): ParticleFile {
  parse(objectWith<FileBytes>('subarray', 'a Uint8Array'), file, 'The file');
  const reader = new ChunkReader(file, reportFor(options));
  const { frames } = reader;
  return readFrame('gsd', options, (wanted, report) => {
    report.row = 'particle';
    if (options.columns !== undefined) report.unused('columns', 'is a GSD file');
    if (reader.isCutShort)
      report.warn('cut-short', `is cut short in frame ${frames}, so only the frames before it are read`);
    const isFilled = (frame: number): boolean =>
      frame >= 0 && frame < frames && numberIn(reader, frame, COUNT)! > 0;
    let first = 0;
    while (first < frames && !isFilled(first)) first++;
    return {
      frames,
      frame: isFilled(wanted) ? frameOf(new FrameChunks(reader, wanted, report), report) : undefined,
      firstFilled: first < frames ? first : undefined,
    };
  });
}

const stepOf = (reader: ChunkReader, frame: number): number =>
  numberIn(reader, frame, 'configuration/step') ?? 0;

/** The steps of the first and the last whole frame, if there is one. */
export function gsdSteps(
  file: FileBytes,
  name?: string,
): { first: number; last: number; lastTime?: number } | undefined {
  const reader = new ChunkReader(file, reportFor({ name }));
  const last = reader.frames - 1;
  if (last < 0) return undefined;
  return {
    first: stepOf(reader, 0),
    last: stepOf(reader, last),
    lastTime: numberIn(reader, last, LOGS.time),
  };
}

/** The file as it would be without the frames after `step`. To make it so, write `erase`, and then cut it to `length`. */
export function gsdUpTo(file: FileBytes, step: number): FileBytes & { erase: Write } {
  const reader = new ChunkReader(file, reportFor({}));
  let { frames } = reader;
  while (frames > 0 && stepOf(reader, frames - 1) > step) frames--;
  const { length, indexAt, spare } = reader.endOf(frames);
  return {
    length,
    erase: { at: indexAt, bytes: new Uint8Array(spare) },
    subarray: (start, end) =>
      new Uint8Array(file.subarray(start, Math.min(end, length))).fill(
        0,
        Math.max(0, indexAt - start),
        Math.max(0, indexAt + spare - start),
      ),
  };
}
