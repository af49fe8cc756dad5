// XYZ files and dumps are frames back to back, each a header with a count and then so many rows.
import { JostleError, grouped } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import type { ColumnChoice } from '../column-choice.js';
import type { FileColumn } from '../columns.js';
import type { Frame, Reader } from '../frame.js';
import { quoted, type Report } from '../report.js';
import { Rows, type Table } from '../rows.js';
import { Lines, warnIfBrokenOff, wordsOf } from '../text.js';

/** The text ends within a frame, as it does when a run is killed. The frames before that one are good. */
class CutShort extends JostleError {}

export function readCount(text: string, line: number, report: Report): number {
  if (!/^\d+$/.test(text))
    throw report.faultAt(line, `the number of discs must come here, not ${quoted(text)}`);
  if (Number(text) <= LIMITS.discs) return Number(text);
  const claimed = text.length > 15 ? quoted(text) : grouped(Number(text));
  throw report.faultAt(
    line,
    `the count of discs is ${claimed}, and the limit is ${grouped(LIMITS.discs)}`,
    'too-large',
  );
}

export class FrameLines extends Lines {
  private cutShort(clause: string): CutShort {
    return new CutShort('bad-input', this.report.faultAt(this.number, clause).message);
  }

  /** Checks that a header goes on after the line just taken. */
  within(line: string | undefined): string {
    if (line === undefined || this.brokenOff)
      throw this.cutShort('the file ends within the header of a frame');
    return line;
  }

  eachRow(count: number, visit?: (row: string) => void): void {
    for (let i = 0; i < count; i++) {
      const row = this.nextFilled();
      if (!row)
        throw this.cutShort(`the file ends after ${grouped(i)} of the ${grouped(count)} discs of a frame`);
      if (row.startsWith('ITEM:') || !/\s/.test(row)) {
        if (this.brokenOff) throw this.cutShort('the file ends within a row');
        throw this.report.faultAt(
          this.number,
          `${quoted(row)} comes after only ${grouped(i)} of the ${grouped(count)} discs of a frame`,
        );
      }
      visit?.(row);
    }
  }

  table(count: number, columns: FileColumn[], width: number): Table {
    const rows = new Rows(columns, this.report);
    this.eachRow(count, (row) => {
      const cells = wordsOf(row);
      if (cells.length !== width)
        throw this.report.tableFault(
          this.number,
          `the row has ${cells.length} values, but the frame has ${width} columns`,
        );
      rows.add(cells, this.number);
    });
    warnIfBrokenOff(this, this.report);
    return rows.finish();
  }
}

/** Takes a header, whose first line is given. `read` takes the rows, and is called only for the wanted frame. */
export type HeaderReader = (
  first: string,
  lines: FrameLines,
  report: Report,
  choice?: ColumnChoice,
) => { count: number; read(): Frame };

export const frameReader =
  (readHeader: HeaderReader): Reader =>
  (text, wanted, report, choice) => {
    const lines = new FrameLines(text, report);
    let frames = 0;
    let frame: Frame | undefined;
    let firstFilled: number | undefined;
    try {
      for (let first = lines.nextFilled(); first; first = lines.nextFilled(), frames++) {
        if (
          frames > 0 &&
          lines.peek(1).length === 0 &&
          /^\p{L}{3}.* \p{L}{2}/u.test(first) &&
          !/^ITEM/i.test(first)
        )
          throw report.faultAt(lines.number, `${quoted(first)} comes after the last frame: remove it`);
        const { count, read } = readHeader(first, lines, report, choice);
        if (count > 0) firstFilled ??= frames;
        if (count > 0 && frames === wanted) frame = read();
        else lines.eachRow(count);
      }
    } catch (error) {
      if (!(error instanceof CutShort) || frames <= Math.max(wanted, 0)) throw error;
      report.warn('cut-short', `ends within frame ${frames}, which is left out`);
    }
    return { frames, frame, firstFilled };
  };
