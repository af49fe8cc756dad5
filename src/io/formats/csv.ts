// Tables: CSV, TSV, and columns lined up with spaces.
import Papa from 'papaparse';
import { columnsOf } from '../../core/columns.js';
import { grouped } from '../../core/errors.js';
import { selectColumns } from '../column-choice.js';
import { CLOCKS, type FileColumn } from '../columns.js';
import { momentOf, type Frame, type Moment, type Reader } from '../frame.js';
import { cellOf, rowOf, type TextBlock, type Snapshot } from '../snapshot.js';
import { TableNumbers } from '../numbers.js';
import { listed, quoted, type Report } from '../report.js';
import { Rows } from '../rows.js';
import { Lines, wordsOf } from '../text.js';
import { Footer, warnOfTotals } from './csv-footer.js';
import { findHeader, refuseMixedUnits, unitsIn, type Header } from './csv-header.js';

/** In characters. No line is this long, so a chunk with no whole row has an open quotation mark. */
const CHUNK = 2 ** 17;
const MOST_FRAMES = 2 ** 22;

/** A comment, or the fence of Markdown. A spreadsheet's #N/A, #DIV/0! or ##### is a bad number instead. */
const REMARK = /^\s*#(?![A-Z/0]+[!?]$|N\/A$|#+$)|^```/;

const COLOR = /^#([\da-f]{2}){3,4}$/i;

const isBlank = (cell: string): boolean => !cell.trim();

type Visit = (cells: string[], line: number) => void;

/** Visits each row that is neither empty nor a comment. Returns the lines of comments that look like rows. */
function eachRow({ body, delimiter, titles, width, above }: Header, report: Report, visit: Visit): number[] {
  const lines = new Lines(body, report, above);
  // For the other delimiters this only refuses a line that is too long to split.
  for (let line = lines.nextFilled(); line; line = lines.nextFilled())
    if (delimiter === ' ') visit(wordsOf(line), lines.number);
  if (delimiter === ' ' || !body) return [];

  const hasQuotes = body.includes('"');
  const mayBeColor = /colou?r|hex|rgb/i.test(titles?.[0] ?? '');
  const leftOut: number[] = [];
  let line = above + 1;
  const misquoted = (): Error =>
    report.tableFault(line, 'a quotation mark is not closed at the end of its cell');
  // The types of Papa Parse allow chunks only for files, but it cuts up strings too.
  Papa.parse<string[]>(body as unknown as File, {
    delimiter,
    newline: '\n',
    chunkSize: CHUNK,
    // Despite the name, it is quicker without.
    fastMode: false,
    chunk({ data, errors }) {
      if (data.length === 0) throw misquoted();
      data.forEach((cells, row) => {
        if (row === errors[0]?.row) throw misquoted();
        if (!REMARK.test(cells[0]) || (mayBeColor && cells.length === width && COLOR.test(cells[0]))) {
          if (!cells.every(isBlank)) visit(cells, line);
        } else if (cells.length === width) leftOut.push(line);
        line += hasQuotes ? cells.join('').split('\n').length : 1;
      });
      // Papa Parse holds on to every chunk until the last one is done.
      data.length = 0;
    },
    complete() {},
  });
  return leftOut;
}

/** A row may leave out cells that are not read, and may end in empty ones. */
function widthCheck({ titles, width, delimiter }: Header, columns: FileColumn[], report: Report): Visit {
  const fewest = delimiter === ' ' ? width : columns.at(-1)!.index + 1;
  return (cells, line) => {
    if (cells.length === width || (cells.length >= fewest && cells.slice(width).every(isBlank))) return;
    const advice =
      delimiter === ',' && cells.length > width ? ': decimal commas need semicolons between the cells' : '';
    const count = cells.length === 1 ? `only ${quoted(cells[0])}` : `${cells.length} cells`;
    throw report.tableFault(
      line,
      `the row has ${count}, but the ${titles ? 'header' : 'first row'} has ${width} columns${advice}`,
    );
  };
}

/** Visits the rows that are discs, and notes what else there is. */
function eachDisc(header: Header, columns: FileColumn[], report: Report, visit: Visit): void {
  const { titles } = header;
  const checkWidth = widthCheck(header, columns, report);
  const { index: xAt, title: xTitle } = columns.find(({ quantity }) => quantity === 'x')!;
  const mayRepeatHeader = columns.some(({ quantity }) => quantity === 'id' || CLOCKS.includes(quantity));
  let discs = 0;
  const footer = new Footer(columns, (cells, line) => {
    checkWidth(cells, line);
    discs++;
    visit(cells, line);
  });
  const comments = eachRow(header, report, (cells, line) => {
    const units = discs === 0 && unitsIn(cells, columns);
    if (units) {
      report.assume(`has no numbers in line ${line}, which is taken for a row of units`);
      refuseMixedUnits(columns, line, report, units);
    } else if (cells[xAt] !== xTitle || !cells.every((cell, k) => cell.trim() === titles?.[k]))
      footer.offer(cells, line);
    else if (!mayRepeatHeader)
      throw report.tableFault(
        line,
        'the header comes again, which may start a frame or more discs: remove it, or add a column "step"',
      );
  });
  footer.finish(report);
  if (comments.length === 0) return;
  if (discs === 0)
    throw report.tableFault(comments[0], 'every row starts with #, as a comment does: remove it');
  report.assume(`has rows that start with #, which are left out: see line ${listed(comments.map(String))}`);
}

/** Counts the rows of each frame, by its clock's value. A frame's `index` is the order in which it first comes. */
function readFrame(
  header: Header,
  columns: FileColumn[],
  report: Report,
  isWanted: (clock: number, index: number) => boolean,
): { counts: Map<number, { index: number; count: number }>; frame?: Frame } {
  const [frameColumn, stepColumn, timeColumn] = CLOCKS.map((name) =>
    columns.find(({ quantity }) => quantity === name),
  );
  const clock = frameColumn ?? stepColumn ?? timeColumn;
  const numbers = new TableNumbers(header.delimiter);
  const rows = new Rows(
    columns.filter(({ quantity }) => !CLOCKS.includes(quantity)),
    report,
    numbers.read,
  );
  const counts = new Map<number, { index: number; count: number }>();
  let moment: Moment | undefined;
  eachDisc(header, columns, report, (cells, line) => {
    const value = clock ? numbers.read(cells[clock.index], line, clock.index) : 0;
    if (clock && Number.isNaN(value))
      throw report.tableFault(
        line,
        `${quoted(clock.title)} tells frames apart, and must be a number, not ${quoted(cells[clock.index])}`,
        clock.quantity,
      );
    if (!counts.has(value)) counts.set(value, { index: counts.size, count: 0 });
    if (counts.size > MOST_FRAMES)
      throw report.faultAt(
        line,
        `there are over ${grouped(MOST_FRAMES)} frames, which is the limit`,
        'too-large',
      );
    const frame = counts.get(value)!;
    frame.count++;
    if (!isWanted(value, frame.index)) return;
    moment ??= momentOf(
      ...[stepColumn, timeColumn].map((column) => column && cells[column.index]?.replace(',', '.')),
    );
    rows.add(cells, line);
  });
  numbers.refuseAmbiguity(report);
  return { counts, frame: moment && { ...rows.finish(), moment } };
}

export const readCsv: Reader = (text, wanted, report, choice) => {
  const header = findHeader(text, report, choice);
  const columns = selectColumns(header, report, choice);
  refuseMixedUnits(columns, header.line, report);
  const first = readFrame(header, columns, report, (_, index) => index === wanted);
  // Tracks are often sorted by disc, and then a frame may first come after a later one.
  const clocks = [...first.counts.keys()].sort((a, b) => a - b);
  const { count, index } = first.counts.get(clocks[wanted]) ?? { count: 0, index: wanted };
  const { frame } =
    index === wanted ? first : readFrame(header, columns, report, (clock) => clock === clocks[wanted]);

  const before = wanted === clocks.length - 1 && first.counts.get(clocks[wanted - 1]);
  if (before && before.count > count)
    report.warn(
      'cut-short',
      `has ${grouped(before.count)} discs in frame ${wanted - 1}, but only ${grouped(count)} in its last frame`,
    );
  if (frame) warnOfTotals(frame, report);
  return { frames: clocks.length, frame };
};

export function formatCsv({ particles, step, time }: Snapshot, trajectory: boolean): TextBlock {
  const names = columnsOf(particles);
  const cells = names.map((name) => cellOf(particles, name));
  const moment = `${step},${time}`;
  return {
    header: `${trajectory ? 'step,time,' : ''}${names.join()}\n`,
    row: rowOf(trajectory ? [() => moment, ...cells] : cells, ','),
  };
}
