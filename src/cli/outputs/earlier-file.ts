// What an earlier run left under an output's name. It may be gigabytes, so it is read from its end.
import { statSync } from 'node:fs';
import { gsdSteps, isGsd, type FileBytes } from '../../gsd.js';
import { isRefusal } from '../errors.js';
import { onDisk } from '../input/on-disk.js';
import { isStream } from './destination.js';

const CHUNK_BYTES = 2 ** 16;
/** Longer than the start of any record, so that one cut by the edge of a chunk is whole in the next. */
const OVERLAP_BYTES = 2 ** 12;
/** A frame that is torn before it states its step is at most this long. */
const STUB_BYTES = 16;

/** How each kind of text file that `run` writes begins, and how a record does: with its step, and perhaps its time. */
const KINDS = [
  { opening: /^step,time,/, record: /\n(\d+),([^,\n]+)/g },
  { opening: /^step,/, record: /\n(\d+),/g },
  { opening: /^\d+\r?\n.* step=/, record: /\n\d+\r?\n.* step=(\d+)(?: time=(\S+))?/g },
  { opening: /^ITEM: TIMESTEP/, record: /\nITEM: TIMESTEP\r?\n(\d+)/g },
];

interface RecordStart {
  at: number;
  step: number;
  time?: number;
}

export class EarlierFile {
  readonly bytes: FileBytes;
  readonly opening: string;
  /** Of its first and last frame or row, if it states them. */
  readonly steps: ReturnType<typeof gsdSteps>;
  /** Without a last line that a killed run has left unfinished. */
  private length: number;

  constructor(readonly path: string) {
    this.bytes = onDisk(path);
    this.length = this.bytes.length;
    const tail = this.text(Math.max(0, this.length - CHUNK_BYTES));
    this.length -= tail.length - tail.lastIndexOf('\n') - 1;
    this.opening = this.text(0);
    this.steps = isGsd(this.bytes) ? this.gsdSteps() : this.textSteps();
  }

  /** Undefined where a write would lose nothing: there is no file, it is empty, or it is a stream. */
  static at(path: string): EarlierFile | undefined {
    return isStream(path) || !statSync(path, { throwIfNoEntry: false })?.size
      ? undefined
      : new EarlierFile(path);
  }

  /** Where the records of this step and all later ones begin. */
  startOf(step: number): number {
    let start = this.length;
    for (const record of this.backwards()) {
      if (record.step < step) break;
      start = record.at;
    }
    return start;
  }

  text(start: number, length = CHUNK_BYTES): string {
    return Buffer.from(this.bytes.subarray(start, Math.min(this.length, start + length))).toString('latin1');
  }

  /** Where the file has this record of ASCII text, or the start of it. Undefined if it has another, or none. */
  find(step: number, record: Iterable<string>): { start: number; end: number; isTorn: boolean } | undefined {
    const start = this.startOf(step);
    let end = start;
    for (const chunk of record) {
      if (start === this.length || !chunk.startsWith(this.text(end, chunk.length))) return undefined;
      end += chunk.length;
      if (end > this.length) return { start, end, isTorn: true };
    }
    return this.startOf(step + 1) - end > STUB_BYTES ? undefined : { start, end, isTorn: false };
  }

  private recordsIn(start: number): RecordStart[] {
    const pattern = KINDS.find(({ opening }) => opening.test(this.opening))?.record;
    if (!pattern) return [];
    // Every record follows a line break, and so one is put before the first.
    const text = start > 0 ? this.text(start - 1) : `\n${this.opening}`;
    return [...text.matchAll(pattern)].map(({ 1: step, 2: time, index }) => ({
      at: start + index,
      step: Number(step),
      time: time ? Number(time) : undefined,
    }));
  }

  private *backwards(): Iterable<RecordStart> {
    for (let end = this.length; end > 0;) {
      const start = Math.max(0, end - CHUNK_BYTES + OVERLAP_BYTES);
      yield* this.recordsIn(start)
        .filter(({ at }) => at < end)
        .reverse();
      end = start;
    }
  }

  private textSteps(): EarlierFile['steps'] {
    const [first] = this.recordsIn(0);
    if (!first) return undefined;
    const [last] = this.backwards();
    return { first: first.step, last: last.step, lastTime: last.time };
  }

  private gsdSteps(): EarlierFile['steps'] {
    try {
      return gsdSteps(this.bytes);
    } catch (error) {
      if (isRefusal(error)) return undefined; // it is damaged
      throw error;
    }
  }
}
