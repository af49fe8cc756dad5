// The file layer of GSD: a header, a list of names, an index, and chunks of N rows of M numbers. All is little-endian.

export const MAGIC = 0x65df65df65df65dfn;

/** Where the header keeps each field, in bytes. The first five have 64 bits. */
export const HEADER = {
  magic: 0,
  indexAt: 8,
  indexEntries: 16,
  namesAt: 24,
  nameBlocks: 32,
  schemaVersion: 40,
  version: 44,
  application: 48,
  schema: 112,
  size: 256,
};

/** The same for an entry of the index. The first three have 64 bits. */
export const ENTRY = { frame: 0, rows: 8, at: 16, columns: 24, name: 28, type: 30, size: 32 };

/** A block of the list of names, and a text in the header. */
export const NAME_BYTES = 64;

/** By their code in an entry, from 1. The last is text. */
// prettier-ignore
export const TYPES = [
  Uint8Array, Uint16Array, Uint32Array, BigUint64Array, Int8Array, Int16Array, Int32Array, BigInt64Array,
  Float32Array, Float64Array, Uint8Array,
];

export type Values = (typeof TYPES)[number]['prototype'];

export interface Chunk {
  columns: number;
  values: Values;
}

/** A file that need not be in memory. A `Uint8Array` is one. */
export interface FileBytes {
  readonly length: number;
  subarray(start: number, end: number): Uint8Array;
}

export const viewOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView =>
  new DataView(buffer, byteOffset, byteLength);

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** From its first eight bytes. */
export const isGsd = (file: FileBytes): boolean =>
  file?.length >= 8 && viewOf(file.subarray(0, 8)).getBigUint64(0, true) === MAGIC;
