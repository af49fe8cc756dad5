import { grouped } from '../core/errors.js';
import { isCheckpoint } from '../migrate/container.js';
import { Report } from './report.js';

/** Just under the longest string that V8 holds. */
const LARGEST_TEXT = 500_000_000;
/** Twice what the most discs take, which leaves room for events and obstacles. */
const LARGEST_CHECKPOINT = 2 ** 30;

/** Refuses a file by its size and its first eight bytes or more, so that it need not be read. */
export function checkFileSize(bytes: number, opening: Uint8Array, name?: string): void {
  const [most, kind] = isCheckpoint(opening)
    ? [LARGEST_CHECKPOINT, 'a checkpoint']
    : [LARGEST_TEXT, 'text: use one file a frame, or a checkpoint'];
  if (bytes > most)
    throw new Report(name).fault(
      `has over ${grouped(most)} bytes, which is the limit for ${kind}`,
      'too-large',
    );
}
