import { grouped } from '../core/errors.js';
import { refuseOtherKinds } from './other-kinds.js';
import type { Report } from './report.js';
import { checkFileSize } from './size.js';

/** In characters. It limits the cells of a row, and the time that a pattern can take over a line. */
const LONGEST_LINE = 100_000;

/** The text with no byte-order mark, and with "\n" at the ends of its lines. */
export function textOf(input: string | Uint8Array, report: Report): string {
  checkFileSize(input.length, new Uint8Array(), report.name);
  const text = typeof input === 'string' ? input.replace(/^\ufeff/, '') : new TextDecoder().decode(input);
  refuseOtherKinds(text, report);
  if (!/\S/.test(text)) throw report.fault('is empty');
  if (!text.includes('\r')) return text;
  return text.replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

export const wordsOf = (line: string): string[] => line.trim().split(/\s+/);

/** Walks through a text without splitting all of it. */
export class Lines {
  private at = 0;

  constructor(
    private readonly text: string,
    protected readonly report: Report,
    /** The number of the line last taken, from 1. */
    public number = 0,
  ) {}

  /** The characters not yet taken. */
  get left(): number {
    return this.text.length - this.at;
  }

  get rest(): string {
    return this.text.slice(this.at);
  }

  /** The line last taken ended with the text, and not with a line break. */
  get brokenOff(): boolean {
    return this.left < 0;
  }

  next(): string | undefined {
    if (this.left <= 0) return undefined;
    const start = this.at;
    const end = this.text.indexOf('\n', start);
    this.at = (end < 0 ? this.text.length : end) + 1;
    this.number++;
    if (this.at - start > LONGEST_LINE)
      throw this.report.faultAt(
        this.number,
        `the line has over ${grouped(LONGEST_LINE)} characters, which is the limit`,
      );
    return this.text.slice(start, this.at - 1);
  }

  /** The next line that is neither empty nor a comment, trimmed. */
  nextFilled(): string | undefined {
    for (let line = this.next(); line !== undefined; line = this.next()) {
      line = line.trim();
      if (line && line[0] !== '#') return line;
    }
    return undefined;
  }

  /** The next filled lines, without taking them. */
  peek(count: number): string[] {
    const { at, number } = this;
    const lines: string[] = [];
    for (let line; lines.length < count && (line = this.nextFilled());) lines.push(line);
    [this.at, this.number] = [at, number];
    return lines;
  }
}

/** Programs end their last line, so one that is not ended may have lost digits. */
export function warnIfBrokenOff(lines: Lines, report: Report): void {
  if (lines.brokenOff)
    report.warn(
      'cut-short',
      `ends in line ${lines.number} with no line break, so its last number may be cut short`,
    );
}
