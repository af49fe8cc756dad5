import { open } from 'node:fs/promises';
import { closest, distance } from 'fastest-levenshtein';
import { isGsd, type FileBytes } from '../../gsd.js';
import { JostleError, checkFileSize, presets } from '../../node.js';
import { refusal, systemReason } from '../errors.js';
import { onDisk } from './on-disk.js';

/** A pipe or a device has no size, and may have no end. */
async function readStream(stream: AsyncIterable<Uint8Array>, name: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    checkFileSize((bytes += chunk.length), chunks[0], name);
  }
  return Buffer.concat(chunks);
}

async function readPath(path: string): Promise<FileBytes> {
  const file = await open(path);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) return await readStream(file.createReadStream(), path);
    const { buffer: opening } = await file.read({ position: 0 });
    if (isGsd(opening)) return onDisk(path);
    checkFileSize(stats.size, opening, path);
    return await file.readFile();
  } finally {
    await file.close();
  }
}

/** All of a file, or of stdin for "-". A GSD file may be huge, and stays on disk. */
export async function readBytes(input: string, stdin: AsyncIterable<Uint8Array>): Promise<FileBytes> {
  try {
    return await (input === '-' ? readStream(stdin, 'stdin') : readPath(input));
  } catch (error) {
    if (error instanceof JostleError) throw error;
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || /[./\\]/.test(input))
      throw refusal(`Cannot read ${input}: ${systemReason(error)}.`);
    const nearest = closest(input.toLowerCase(), Object.keys(presets));
    const hint =
      distance(input.toLowerCase(), nearest) <= 0.4 * input.length
        ? `the nearest preset is "${nearest}"`
        : `the presets are ${Object.keys(presets).join(', ')}`;
    throw refusal(`No preset or file is named "${input}"; ${hint}.`);
  }
}
