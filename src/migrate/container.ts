// The bytes around a checkpoint of any format: magic number, format, a header in JSON, words, and a checksum.
import CRC32 from 'crc-32';
import { badInput, type JostleError } from '../core/errors.js';

export const CHECKPOINT_FORMAT = 4;

const MAGIC = new TextEncoder().encode('\x7fJOSTLE\n');
/** After the magic number come the format, then the length of the header. */
const HEADER_AT = MAGIC.length + 8;

export interface StoredCheckpoint {
  format: number;
  header: Record<string, unknown>;
  /** Each column in turn, then the springs. */
  words: Int32Array<ArrayBuffer>;
}

export const isCheckpoint = (bytes: Uint8Array): boolean => MAGIC.every((byte, k) => bytes?.[k] === byte);

export const damaged = (how: string): JostleError => badInput(`The checkpoint is damaged: ${how}`);

const checksum = (bytes: Uint8Array): number => CRC32.buf(bytes.subarray(0, -4)) >>> 0;

export function packCheckpoint(header: object, arrays: ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const text = new TextEncoder().encode(JSON.stringify(header));
  let at = HEADER_AT + text.length;
  const bytes = new Uint8Array(arrays.reduce((sum, { length }) => sum + 4 * length, at + 4));
  const view = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  view.setUint32(MAGIC.length, CHECKPOINT_FORMAT, true);
  view.setUint32(MAGIC.length + 4, text.length, true);
  bytes.set(text, HEADER_AT);
  for (const words of arrays)
    for (let i = 0; i < words.length; i++, at += 4) view.setUint32(at, words[i], true);
  view.setUint32(at, checksum(bytes), true);
  return bytes;
}

function headerOf(bytes: Uint8Array): StoredCheckpoint['header'] {
  try {
    return { ...JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    throw damaged('its header is not JSON.');
  }
}

export function unpackCheckpoint(bytes: Uint8Array): StoredCheckpoint {
  if (!isCheckpoint(bytes)) throw badInput('This is not a jostle2d checkpoint.');
  if (bytes.length < HEADER_AT + 4) throw damaged('it is cut short.');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = view.getUint32(MAGIC.length, true);
  if (format < 1 || format > CHECKPOINT_FORMAT) {
    throw badInput(
      `The checkpoint has format ${format}, and this release reads formats 1 to ${CHECKPOINT_FORMAT}: update jostle2d.`,
    );
  }
  if (view.getUint32(bytes.length - 4, true) !== checksum(bytes))
    throw damaged('it is cut short or its checksum is wrong.');
  const at = HEADER_AT + view.getUint32(MAGIC.length + 4, true);
  const header = headerOf(bytes.subarray(HEADER_AT, at));
  const length = (bytes.length - 4 - at) / 4;
  if (!Number.isInteger(length) || length < 0) throw damaged('its length does not suit its header.');
  const words = new Int32Array(length);
  for (let k = 0; k < length; k++) words[k] = view.getInt32(at + 4 * k, true);
  return { format, header, words };
}
