import { quoted, type Report } from '../report.js';
import { ENTRY, HEADER, NAME_BYTES, TYPES, isGsd, viewOf, type Chunk, type FileBytes } from './container.js';

/** In bytes. They keep a damaged header from asking for all memory, and leave room for a million frames. */
const [MOST_NAMES, MOST_INDEX] = [2 ** 22, 2 ** 30];

export interface Entry {
  frame: number;
  rows: number;
  columns: number;
  at: number;
  name: string;
  Type: (typeof TYPES)[number];
}

export const textIn = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).split('\0', 1)[0];

const wideAt = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

const endOf = ({ at, rows, columns, Type }: Entry): number => at + rows * columns * Type.BYTES_PER_ELEMENT;

/** Finds the chunks of a file. Only its header, names and index are read until a chunk is asked for. */
export class ChunkReader {
  readonly header: Uint8Array;
  readonly names: string[];
  /** The entries in use, which are in the order of their frames. */
  readonly index: Uint8Array;
  /** Those that are whole. */
  readonly frames: number;
  readonly isCutShort: boolean;

  constructor(
    readonly file: FileBytes,
    private readonly report: Report,
  ) {
    if (!isGsd(file)) throw report.fault('is not a GSD file');
    if (file.length < HEADER.size) throw report.fault('is a GSD file that is cut short in its header');
    this.header = new Uint8Array(file.subarray(0, HEADER.size));
    const [version, schemaVersion] = [this.major(HEADER.version), this.major(HEADER.schemaVersion)];
    if (version > 2)
      throw report.fault(`is a GSD file of version ${version}, and only those up to 2 can be read`);
    const schema = this.text(HEADER.schema);
    if (schema !== 'hoomd')
      throw report.fault(`is a GSD file with the schema ${quoted(schema)}, and only "hoomd" holds particles`);
    if (schemaVersion > 2)
      throw report.fault(
        `has version ${schemaVersion} of the schema "hoomd", and only those up to 2 can be read`,
      );

    const names = this.part(HEADER.namesAt, HEADER.nameBlocks, NAME_BYTES, MOST_NAMES, 'names');
    if (names.isCut)
      throw report.fault(
        'is cut short before the end of its list of names, without which no frame can be found',
      );
    this.names =
      version < 2
        ? Array.from({ length: names.bytes.length / NAME_BYTES }, (_, k) =>
            textIn(names.bytes.subarray(k * NAME_BYTES, (k + 1) * NAME_BYTES)),
          )
        : new TextDecoder().decode(names.bytes).split('\0');
    this.names.length = [...this.names, ''].indexOf('');

    const { bytes, isCut } = this.part(HEADER.indexAt, HEADER.indexEntries, ENTRY.size, MOST_INDEX, 'index');
    const view = viewOf(bytes);
    let end = 0;
    while (end + ENTRY.size <= bytes.length && wideAt(view, end + ENTRY.at) !== 0) end += ENTRY.size;
    this.index = bytes.subarray(0, end);
    if (isCut && end === 0)
      throw report.fault('is cut short before its index, without which no frame can be found');

    // Where the index itself breaks off, its last frame may have had more chunks.
    let [last, broken] = [-1, Infinity];
    for (let k = 0; k < end / ENTRY.size; k++) {
      const entry = this.entry(k);
      if (entry.frame < last) throw report.fault(`is damaged: entry ${k} of its index is out of order`);
      last = entry.frame;
      if (endOf(entry) > file.length) broken = Math.min(broken, last);
    }
    if (isCut && end + ENTRY.size > bytes.length) broken = Math.min(broken, last);
    this.frames = Math.min(last + 1, broken);
    this.isCutShort = broken < Infinity;
    if (broken === 0) throw report.fault('is cut short in its first frame');
  }

  /** Of a version in the header. */
  major(field: number): number {
    return viewOf(this.header).getUint32(field, true) >>> 16;
  }

  text(field: number): string {
    return textIn(this.header.subarray(field, field + NAME_BYTES));
  }

  find(frame: number, name: string): Entry | undefined {
    const count = this.index.length / ENTRY.size;
    let [low, high] = [0, count];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.entry(middle).frame < frame) low = middle + 1;
      else high = middle;
    }
    for (let entry; low < count && (entry = this.entry(low)).frame === frame; low++)
      if (entry.name === name) return entry;
    return undefined;
  }

  /** Where the first `frames` frames end: in the file, and in the index, whose rest is `spare` bytes long. */
  endOf(frames: number): { length: number; indexAt: number; spare: number } {
    const [at, entries] = [HEADER.indexAt, HEADER.indexEntries].map((field) =>
      wideAt(viewOf(this.header), field),
    );
    let [k, length] = [0, at + entries * ENTRY.size];
    for (; k < this.index.length / ENTRY.size && this.entry(k).frame < frames; k++)
      length = Math.max(length, endOf(this.entry(k)));
    return { length, indexAt: at + k * ENTRY.size, spare: (entries - k) * ENTRY.size };
  }

  read(entry: Entry): Chunk {
    // A copy, since a chunk may start at any byte.
    const { buffer } = new Uint8Array(this.file.subarray(entry.at, endOf(entry)));
    return { columns: entry.columns, values: new entry.Type(buffer) };
  }

  private entry(k: number): Entry {
    const view = viewOf(this.index.subarray(k * ENTRY.size));
    const [frame, rows, at] = [ENTRY.frame, ENTRY.rows, ENTRY.at].map((field) => wideAt(view, field));
    const [name, Type] = [this.names[view.getUint16(ENTRY.name, true)], TYPES[view.getUint8(ENTRY.type) - 1]];
    if (!name || !Type || frame >= 2 ** 32 || at < HEADER.size)
      throw this.report.fault(`is damaged: entry ${k} of its index describes no chunk`);
    return { frame, rows, at, columns: view.getUint32(ENTRY.columns, true), name, Type };
  }

  /** As much as the file holds of a part that the header places. */
  private part(
    atField: number,
    countField: number,
    each: number,
    most: number,
    what: string,
  ): { bytes: Uint8Array; isCut: boolean } {
    const { file, header } = this;
    const [at, count] = [atField, countField].map((field) => wideAt(viewOf(header), field));
    if (at < HEADER.size || count * each > most)
      throw this.report.fault(`is damaged: its header misplaces its ${what}`);
    const end = at + count * each;
    return {
      bytes: file.subarray(Math.min(at, file.length), Math.min(end, file.length)),
      isCut: end > file.length,
    };
  }
}
