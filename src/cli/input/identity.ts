// Telling whether an output's name is that of the input.
import { createHash } from 'node:crypto';
import { readFileSync, statSync, type BigIntStats } from 'node:fs';
import type { FileBytes } from '../../gsd.js';

/** Undefined for a pipe, a device, and a name that leads nowhere. */
function regularFile(path: string): BigIntStats | undefined {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

export function isSameFile(path: string, other: string): boolean {
  const [a, b] = [path, other].map(regularFile);
  return !!a && !!b && a.dev === b.dev && a.ino === b.ino;
}

const digestOf = (bytes: Uint8Array): string => createHash('sha1').update(bytes).digest('hex');

/** A test for the file from which `bytes` came. What came through stdin or a pipe is known by its content. */
export function recognizer(input: string, bytes: FileBytes): (path: string) => boolean {
  if (input !== '-' && regularFile(input)) return (path) => isSameFile(path, input);
  const [size, digest] = [BigInt(bytes.length), digestOf(bytes.subarray(0, bytes.length))];
  return (path) => regularFile(path)?.size === size && digestOf(readFileSync(path)) === digest;
}
