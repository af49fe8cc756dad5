// What an earlier run left under an output's name. It may be gigabytes, so only its two ends are read.
import * as fs from 'node:fs';
import { gsdSteps, isGsd, type FileBytes } from '../../gsd.js';
import { isRefusal } from '../errors.js';
import { onDisk } from '../input/on-disk.js';
import { isStream } from './destination.js';

const CHUNK_BYTES = 2 ** 16;
/** Longer than any match of a step, so that one cut by the edge of a chunk is whole in the next. */
const OVERLAP_BYTES = 64;

/** How each kind of file that `run` writes begins, and how its frames or rows state their step. */
const STEP_PATTERNS = [
  { opening: /^step,/, step: /\n(\d+),/g },
  { opening: /^\d+\r?\n.* step=/, step: / step=(\d+)\s/g },
  { opening: /^ITEM: TIMESTEP/, step: /TIMESTEP\r?\n(\d+)\s/g },
];

export class EarlierFile {
  private constructor(
    readonly path: string,
    readonly bytes: FileBytes,
  ) {}

  /** Undefined where a write would lose nothing: there is no file, it is empty, or it is a stream. */
  static at(path: string): EarlierFile | undefined {
    const size = isStream(path) ? 0 : fs.statSync(path, { throwIfNoEntry: false })?.size;
    return size ? new EarlierFile(path, onDisk(path)) : undefined;
  }

  get opening(): string {
    return this.text(0, CHUNK_BYTES);
  }

  /** With its newline, if it has one. */
  get lastLine(): string {
    const tail = this.text(Math.max(0, this.bytes.length - CHUNK_BYTES), CHUNK_BYTES);
    return tail.slice(tail.lastIndexOf('\n', tail.length - 2) + 1);
  }

  /** The steps of its first and last frame or row, if it states them. */
  steps(): { first: number; last: number } | undefined {
    if (isGsd(this.bytes)) return this.gsdSteps();
    const { opening } = this;
    const pattern = STEP_PATTERNS.find((kind) => kind.opening.test(opening))?.step;
    if (!pattern) return undefined;
    const stepsIn = (text: string): number[] => [...text.matchAll(pattern)].map(([, step]) => Number(step));
    const [first] = stepsIn(opening);
    if (first === undefined) return undefined;
    for (let start = this.bytes.length - CHUNK_BYTES; ; start -= CHUNK_BYTES - OVERLAP_BYTES) {
      const last = stepsIn(this.text(Math.max(0, start), CHUNK_BYTES)).at(-1);
      if (last !== undefined || start <= 0) return { first, last: last ?? first };
    }
  }

  /** `chunks` gives ASCII text. It is called twice, so that no frame has to be held whole. */
  endsWith(chunks: () => Iterable<string>): boolean {
    let at = this.bytes.length;
    for (const chunk of chunks()) at -= chunk.length;
    if (at < 0) return false;
    for (const chunk of chunks()) {
      if (this.text(at, chunk.length) !== chunk) return false;
      at += chunk.length;
    }
    return true;
  }

  private gsdSteps(): { first: number; last: number } | undefined {
    try {
      return gsdSteps(this.bytes);
    } catch (error) {
      if (isRefusal(error)) return undefined; // it is damaged
      throw error;
    }
  }

  private text(start: number, length: number): string {
    return Buffer.from(this.bytes.subarray(start, start + length)).toString('latin1');
  }
}
