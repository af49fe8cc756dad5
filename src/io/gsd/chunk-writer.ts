import type { ChunkReader } from './chunk-reader.js';
import { ENTRY, HEADER, MAGIC, NAME_BYTES, TYPES, bytesOf, viewOf, type Chunk } from './container.js';

export const APPLICATION = 'jostle2d';
const NAME_BLOCKS = 16;
/** Enough for some hundred frames. A full index moves to the end of the file, with twice the room. */
const FIRST_ENTRIES = 1024;

/** Bytes for a place in a file. */
export interface Write {
  at: number;
  bytes: Uint8Array;
}

const version = (major: number, minor: number): number => (major << 16) | minor;
const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Places the chunks of a file, frame by frame. */
export class ChunkWriter {
  private readonly header: Uint8Array = new Uint8Array(HEADER.size);
  readonly names: string[] = [];
  private index = new Uint8Array(FIRST_ENTRIES * ENTRY.size);
  private used = 0;
  private frames = 0;
  private length = 0;

  /** `start` is a whole file of this writer's to add to, or else the version of the schema for a new one. */
  constructor(start: ChunkReader | [major: number, minor: number]) {
    if (Array.isArray(start)) {
      const view = viewOf(this.header);
      view.setBigUint64(HEADER.magic, MAGIC, true);
      view.setUint32(HEADER.version, version(2, 0), true);
      view.setUint32(HEADER.schemaVersion, version(...start), true);
      this.header.set(encoded(APPLICATION), HEADER.application);
      this.header.set(encoded('hoomd'), HEADER.schema);
      this.place(HEADER.namesAt, HEADER.size, HEADER.nameBlocks, NAME_BLOCKS);
      this.place(HEADER.indexAt, HEADER.size + NAME_BLOCKS * NAME_BYTES, HEADER.indexEntries, FIRST_ENTRIES);
      return;
    }
    [this.header, this.names, this.frames] = [start.header, start.names, start.frames];
    this.index = new Uint8Array(this.field(HEADER.indexEntries) * ENTRY.size);
    this.index.set(start.index);
    [this.used, this.length] = [start.index.length, start.file.length];
  }

  /** Gives the chunks of this name another one, in all frames so far. */
  rename(name: string, other: string): void {
    const { names } = this;
    if (!names.includes(other)) names[names.includes(name) ? names.indexOf(name) : names.length] = other;
  }

  /** A frame's data comes before what points to it, so a file is sound after any of the writes. */
  frame(chunks: Map<string, Chunk>): Write[] {
    const { names, header } = this;
    const [isFirst, firstEntry] = [this.length === 0, this.used];
    if (isFirst) this.length = this.field(HEADER.indexAt) + this.index.length;
    for (const name of chunks.keys()) if (!names.includes(name)) names.push(name);
    const isFull = this.used + chunks.size * ENTRY.size >= this.index.length;
    if (isFull) {
      const larger = new Uint8Array(2 * (this.index.length + chunks.size * ENTRY.size));
      larger.set(this.index);
      this.index = larger;
    }
    // Readers search a frame's entries in the order of their names' numbers.
    const data = names.flatMap((name, number) =>
      chunks.has(name) ? [this.add(number, chunks.get(name)!)] : [],
    );
    this.frames++;

    const list = { at: this.field(HEADER.namesAt), bytes: new Uint8Array(NAME_BLOCKS * NAME_BYTES) };
    list.bytes.set(encoded(names.join('\0')));
    const indexAt = this.field(HEADER.indexAt);
    if (isFirst)
      return [{ at: 0, bytes: header.slice() }, list, { at: indexAt, bytes: this.index.slice() }, ...data];
    const entries = (from: number, to: number): Write => ({
      at: indexAt + from,
      bytes: this.index.slice(from, to),
    });
    // The index ends at an empty entry, so the frame appears whole with its first one.
    const second = firstEntry + ENTRY.size;
    if (!isFull) return [...data, list, entries(second, this.used), entries(firstEntry, second)];
    const index = this.appended(this.index.slice());
    this.place(HEADER.indexAt, index.at, HEADER.indexEntries, this.index.length / ENTRY.size);
    return [...data, index, list, { at: 0, bytes: header.slice() }];
  }

  private add(name: number, { columns, values }: Chunk): Write {
    const write = this.appended(bytesOf(values));
    const view = viewOf(this.index.subarray(this.used));
    view.setBigUint64(ENTRY.frame, BigInt(this.frames), true);
    view.setBigUint64(ENTRY.rows, BigInt(values.length / columns), true);
    view.setBigUint64(ENTRY.at, BigInt(write.at), true);
    view.setUint32(ENTRY.columns, columns, true);
    view.setUint16(ENTRY.name, name, true);
    view.setUint8(ENTRY.type, 1 + TYPES.findIndex((Type) => values instanceof Type));
    this.used += ENTRY.size;
    return write;
  }

  private appended(bytes: Uint8Array): Write {
    this.length += bytes.length;
    return { at: this.length - bytes.length, bytes };
  }

  private field(at: number): number {
    return Number(viewOf(this.header).getBigUint64(at, true));
  }

  private place(atField: number, at: number, countField: number, count: number): void {
    viewOf(this.header).setBigUint64(atField, BigInt(at), true);
    viewOf(this.header).setBigUint64(countField, BigInt(count), true);
  }
}
