import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { closest } from 'fastest-levenshtein';
import { JostleError, LIMITS, presets } from '../../node.js';
import { refusal, systemReason } from '../errors.js';
import { grouped } from '../text.js';

const CHUNK_BYTES = 2 ** 22;

/** All of a file, or of stdin for "-". A pipe or a device has no size, and may have no end. */
export async function readBytes(input: string, stdin: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  function assertSize(bytes: number): void {
    if (bytes <= LIMITS.fileBytes) return;
    const name = input === '-' ? 'stdin' : input;
    throw refusal(`${name} has over ${grouped(LIMITS.fileBytes)} bytes, which is the limit for a file.`);
  }

  try {
    if (input !== '-') assertSize((await stat(input)).size);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of input === '-'
      ? stdin
      : createReadStream(input, { highWaterMark: CHUNK_BYTES })) {
      assertSize((bytes += chunk.length));
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof JostleError) throw error;
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || /[./\\]/.test(input))
      throw refusal(`Cannot read ${input}: ${systemReason(error)}.`);
    const nearest = closest(input.toLowerCase(), Object.keys(presets));
    throw refusal(`No preset or file is named "${input}"; the nearest preset is "${nearest}".`);
  }
}
