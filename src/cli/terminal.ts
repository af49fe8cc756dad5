import type { Writable } from 'node:stream';
import type { Warning } from '../node.js';
import { systemReason } from './errors.js';

/** What the command needs of its process. */
export interface Host extends Pick<NodeJS.EventEmitter, 'on' | 'off'> {
  stdin: AsyncIterable<Uint8Array>;
  stdout: Writable;
  stderr: Writable;
}

/** Results go to stdout, and all else to stderr. */
export class Terminal {
  private readonly notes = new Set<string>();
  private readonly warned = new Set<string>();

  constructor(readonly host: Host) {
    // `print` hears of a failed write from its callback, and a failed note has nowhere to go.
    for (const stream of [host.stdout, host.stderr]) stream.on('error', () => {});
  }

  /** Waits for each chunk to be taken, so that memory stays flat. Stops if the reader has left, as `head` does. */
  async print(chunks: Iterable<string>): Promise<void> {
    for (const chunk of chunks) {
      const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
        this.host.stdout.write(chunk, resolve),
      );
      if (error?.code === 'EPIPE') return;
      if (error) throw new Error(`Cannot write to stdout: ${systemReason(error)}.`);
    }
  }

  printLines(lines: string[]): Promise<void> {
    return this.print([`${lines.join('\n')}\n`]);
  }

  printJson(value: unknown): Promise<void> {
    return this.printLines([JSON.stringify(value, null, 2)]);
  }

  /** Prints a line to stderr, once. Control characters are dropped, as they could steer the terminal. */
  note(text: string): void {
    if (this.notes.has(text)) return;
    this.notes.add(text);
    this.host.stderr.write(`${text.trim().replace(/\p{Cc}+/gu, ' ')}\n`);
  }

  /** The warnings not yet printed, judged by their codes, since the numbers in a message change during a run. */
  unheard(warnings: Warning[]): Warning[] {
    return warnings.filter(({ code }) => !this.warned.has(code));
  }

  warn(warnings: Warning[]): void {
    for (const { code, message } of this.unheard(warnings)) {
      this.note(`warning (${code}): ${message}`);
      this.warned.add(code);
    }
  }
}
