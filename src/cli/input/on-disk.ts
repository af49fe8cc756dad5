import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { FileBytes } from '../../gsd.js';
import { refusal, systemReason } from '../errors.js';

/** A regular file, of which only the parts that are asked for are read. */
export function onDisk(path: string): FileBytes {
  const { size: length } = statSync(path);
  return {
    length,
    subarray(start, end) {
      let descriptor: number | undefined;
      try {
        descriptor = openSync(path, 'r');
        const bytes = Buffer.alloc(Math.max(0, Math.min(end, length) - start));
        return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
      } catch (error) {
        throw refusal(`Cannot read ${path}: ${systemReason(error)}.`);
      } finally {
        if (descriptor !== undefined) closeSync(descriptor);
      }
    },
  };
}
