// Files that take their name only once they are whole.
import * as fs from 'node:fs';
import { refusal, systemReason } from '../errors.js';

/** Where a write to `path` lands, since a link must stay a link. */
export const destinationOf = (path: string): string =>
  fs.existsSync(path) && fs.statSync(path).isFile() ? fs.realpathSync(path) : path;

const partName = (path: string): string => `${destinationOf(path)}.${process.pid}.part`;

/** Refuses now a file that could not be written when the run is over. It leaves nothing behind. */
export function assertWritable(path: string): void {
  try {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    if (existing) fs.accessSync(path, fs.constants.W_OK);
    if (existing && !existing.isFile()) return;
    fs.writeFileSync(partName(path), '', { flag: 'wx' });
    fs.rmSync(partName(path));
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw refusal(`Cannot write ${path}: ${missing ? 'its folder does not exist' : systemReason(error)}.`);
  }
}

/**
 * Grows by whole records in NAME.PID.part, which replaces NAME when it is closed. A pipe or a device
 * cannot be replaced, and is written directly.
 */
export class WholeFile {
  private descriptor: number | undefined;
  private part: string | undefined;
  private wholeBytes = 0;

  constructor(private readonly path: string) {}

  append(record: Iterable<string | Uint8Array>): void {
    this.attempt(() => {
      const descriptor = (this.descriptor ??= this.open());
      for (const chunk of record) fs.writeFileSync(descriptor, chunk);
      this.wholeBytes = fs.fstatSync(descriptor).size;
    });
  }

  /** Does nothing if no record was appended, or one failed. */
  close(): void {
    const { descriptor, part } = this;
    if (descriptor === undefined) return;
    this.attempt(() => {
      if (!part) return;
      fs.fsyncSync(descriptor);
      fs.renameSync(part, destinationOf(this.path));
    });
    this.release();
  }

  private open(): number {
    const existing = fs.statSync(this.path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) return fs.openSync(this.path, 'w');
    const part = partName(this.path);
    const descriptor = fs.openSync(part, 'wx', existing?.mode);
    this.part = part;
    return descriptor;
  }

  private release(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /** After a failure an older file stays as it was, and the whole records so far stay beside it. */
  private attempt(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.release();
      const { part, wholeBytes } = this;
      const keeps = part && wholeBytes > 0 && fs.existsSync(part);
      if (keeps) fs.truncateSync(part, wholeBytes);
      else if (part) fs.rmSync(part, { force: true });
      const rest = keeps ? `; what was whole is in ${part}` : '';
      throw new Error(`Cannot write ${this.path}: ${systemReason(error)}${rest}.`, { cause: error });
    }
  }
}

export function replaceFile(path: string, content: Iterable<string | Uint8Array>): void {
  const file = new WholeFile(path);
  file.append(content);
  file.close();
}
