// Writing files so that a failure leaves only whole records, and spoils no older file.
import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import type { Write } from '../../gsd.js';
import { refusal, systemReason } from '../errors.js';
import { descriptorOf, destinationOf, isStream } from './destination.js';

/** Milliseconds to wait for the reader of a full pipe. */
const PIPE_WAIT = 2;

export type Chunks = Iterable<string | Uint8Array>;

/** The end of the name under which a new file grows. */
export const PART = /\.\d+\.part$/;

/** Not by the id of the process, which in a container is that of the killed run too. */
const newPart = (path: string): string => `${destinationOf(path)}.${randomInt(1e9)}.part`;

/** Refuses now a file that could not be written when the run is over. It leaves nothing behind. */
export function assertWritable(path: string): void {
  try {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    const descriptor = descriptorOf(path);
    if (descriptor !== undefined) return void fs.writeSync(descriptor, '');
    if (existing) fs.accessSync(path, fs.constants.W_OK);
    if (isStream(path)) return;
    const part = newPart(path);
    fs.writeFileSync(part, '', { flag: 'wx' });
    fs.rmSync(part);
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw refusal(`Cannot write ${path}: ${missing ? 'its folder does not exist' : systemReason(error)}.`);
  }
}

/** Node makes stdout non-blocking, so a full pipe there answers EAGAIN where it would otherwise wait. */
function writeAll(descriptor: number, chunk: string | Uint8Array, at?: number): number {
  const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(descriptor, bytes, written, undefined, at === undefined ? null : at + written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PIPE_WAIT);
    }
  }
  return bytes.length;
}

/**
 * Grows by whole records. A new file grows as NAME.NUMBER.part, which replaces NAME when it is closed.
 * A stream is written directly, and a file that is continued grows in place, as it may be too large to copy.
 */
export class WholeFile {
  private descriptor: number | undefined;
  /** The file that grows, unless it is a stream. */
  private growing: string | undefined;
  /** The length of its whole records. Undefined until one has been written, even an empty one. */
  private wholeBytes: number | undefined;

  constructor(private readonly path: string) {}

  get isEmpty(): boolean {
    return !this.wholeBytes;
  }

  /** Makes the records follow the first `length` bytes of an earlier file. `erase` is written before the rest is cut. */
  continue(name: string, length: number, ...erase: Write[]): void {
    [this.growing, this.wholeBytes] = [name, fs.statSync(name).size];
    this.place(erase);
    this.attempt((descriptor) => fs.ftruncateSync(descriptor, length));
    this.wholeBytes = length;
  }

  append(record: Chunks): void {
    this.attempt((descriptor) => {
      let at = this.wholeBytes ?? 0;
      for (const chunk of record) at += writeAll(descriptor, chunk, this.growing ? at : undefined);
      this.wholeBytes = at;
    });
  }

  /** A record that also changes earlier bytes, and leaves a sound file after any of its writes. */
  place(record: Write[]): void {
    this.attempt((descriptor) => {
      for (const { at, bytes } of record) {
        writeAll(descriptor, bytes, this.growing ? at : undefined);
        this.wholeBytes = Math.max(this.wholeBytes ?? 0, at + bytes.length);
      }
    });
  }

  /** Waits until the records are on the disk. */
  flush(): void {
    if (this.growing && this.descriptor !== undefined) this.attempt((descriptor) => fs.fsyncSync(descriptor));
  }

  /** Does nothing if no record was added, or one failed. `trailer` ends a file of a kind that needs one. */
  close(trailer?: Chunks): void {
    if (trailer && this.descriptor !== undefined) this.append(trailer);
    this.flush();
    const { growing, path } = this;
    if (growing && growing !== path && this.descriptor !== undefined)
      this.attempt(() => fs.renameSync(growing, destinationOf(path)));
    this.release();
  }

  private open(): number {
    const { path, growing } = this;
    // Opening /dev/stdout by name would empty the file behind a ">>".
    if (isStream(path)) return descriptorOf(path) ?? fs.openSync(path, 'w');
    if (growing) return fs.openSync(growing, 'r+');
    this.growing = newPart(path);
    return fs.openSync(this.growing, 'wx', fs.statSync(path, { throwIfNoEntry: false })?.mode);
  }

  private release(): void {
    if (this.descriptor !== undefined && this.descriptor !== descriptorOf(this.path))
      fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /** After a failure, the file that was growing is cut back to its whole records, or removed if it has none. */
  private attempt(write: (descriptor: number) => void): void {
    try {
      write((this.descriptor ??= this.open()));
    } catch (error) {
      this.release();
      const { growing, wholeBytes } = this;
      const keeps = growing && wholeBytes !== undefined && fs.existsSync(growing);
      if (keeps) fs.truncateSync(growing, wholeBytes);
      else if (growing) fs.rmSync(growing, { force: true });
      const rest = keeps && wholeBytes > 0 ? `; what was whole is in ${growing}` : '';
      throw new Error(`Cannot write ${this.path}: ${systemReason(error)}${rest}.`, { cause: error });
    }
  }
}

export function replaceFile(path: string, content: Chunks): void {
  const file = new WholeFile(path);
  file.append(content);
  file.close();
}
