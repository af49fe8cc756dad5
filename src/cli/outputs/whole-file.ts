// Writing files so that a failure leaves only whole records, and spoils no older file.
import * as fs from 'node:fs';
import type { Write } from '../../gsd.js';
import { refusal, systemReason } from '../errors.js';
import { descriptorOf, destinationOf, isStream } from './destination.js';

/** Milliseconds to wait for the reader of a full pipe. */
const PIPE_WAIT = 2;

const partName = (path: string): string => `${destinationOf(path)}.${process.pid}.part`;

/** Refuses now a file that could not be written when the run is over. It leaves nothing behind. */
export function assertWritable(path: string): void {
  try {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    const descriptor = descriptorOf(path);
    if (descriptor !== undefined) return void fs.writeSync(descriptor, '');
    if (existing) fs.accessSync(path, fs.constants.W_OK);
    if (isStream(path)) return;
    fs.writeFileSync(partName(path), '', { flag: 'wx' });
    fs.rmSync(partName(path));
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw refusal(`Cannot write ${path}: ${missing ? 'its folder does not exist' : systemReason(error)}.`);
  }
}

/** Node makes stdout non-blocking, so a full pipe there answers EAGAIN where it would otherwise wait. */
function writeAll(descriptor: number, chunk: string | Uint8Array, at?: number): void {
  const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(descriptor, bytes, written, undefined, at === undefined ? null : at + written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PIPE_WAIT);
    }
  }
}

/**
 * Grows by whole records. A new file grows as NAME.PID.part, which replaces NAME when it is closed.
 * A stream is written directly, and a file that is continued grows in place, as it may be too large to copy.
 */
export class WholeFile {
  /** Set before the first record, to add to the existing file. */
  continues = false;
  private descriptor: number | undefined;
  /** The file that grows, unless it is a stream. */
  private growing: string | undefined;
  private wholeBytes = 0;

  constructor(private readonly path: string) {}

  append(record: Iterable<string | Uint8Array>): void {
    this.add('a', (descriptor) => {
      for (const chunk of record) writeAll(descriptor, chunk);
    });
  }

  /** A record that also changes earlier bytes. A stream takes the writes as they come. */
  place(record: Write[]): void {
    this.add('r+', (descriptor) => {
      for (const { at, bytes } of record) writeAll(descriptor, bytes, this.growing ? at : undefined);
    });
  }

  /** Does nothing if no record was appended, or one failed. `trailer` ends a file of a kind that needs one. */
  close(trailer?: Uint8Array): void {
    const { descriptor, growing } = this;
    if (descriptor === undefined) return;
    this.attempt(() => {
      if (trailer) writeAll(descriptor, trailer);
      if (!growing) return;
      fs.fsyncSync(descriptor);
      if (!this.continues) fs.renameSync(growing, destinationOf(this.path));
    });
    this.release();
  }

  /** `mode` is how a file that is continued is opened. */
  private add(mode: string, write: (descriptor: number) => void): void {
    this.attempt(() => {
      write((this.descriptor ??= this.open(mode)));
      this.wholeBytes = fs.fstatSync(this.descriptor).size;
    });
  }

  private open(mode: string): number {
    // Opening /dev/stdout by name would empty the file behind a ">>".
    if (isStream(this.path)) return descriptorOf(this.path) ?? fs.openSync(this.path, 'w');
    const name = this.continues ? this.path : partName(this.path);
    const existing = fs.statSync(this.path, { throwIfNoEntry: false });
    const descriptor = fs.openSync(name, this.continues ? mode : 'wx', existing?.mode);
    this.growing = name;
    this.wholeBytes = fs.fstatSync(descriptor).size;
    return descriptor;
  }

  private release(): void {
    if (this.descriptor !== undefined && this.descriptor !== descriptorOf(this.path))
      fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /** After a failure, the file that was growing is cut back to its whole records, or removed if it has none. */
  private attempt(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.release();
      const { growing, wholeBytes } = this;
      const keeps = growing && wholeBytes > 0 && fs.existsSync(growing);
      if (keeps) fs.truncateSync(growing, wholeBytes);
      else if (growing) fs.rmSync(growing, { force: true });
      const rest = keeps ? `; what was whole is in ${growing}` : '';
      throw new Error(`Cannot write ${this.path}: ${systemReason(error)}${rest}.`, { cause: error });
    }
  }
}

export function replaceFile(path: string, content: Iterable<string | Uint8Array>): void {
  const file = new WholeFile(path);
  file.append(content);
  file.close();
}
