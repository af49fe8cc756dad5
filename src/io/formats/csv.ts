// Tables with a header: CSV, TSV, and columns lined up with spaces.
import Papa from 'papaparse';
import { DISC_COLUMNS } from '../../model/discs.js';
import { grouped } from '../../model/errors.js';
import { columnsOf, type Column } from '../columns.js';
import { momentOf, type Layout, type Moment, type Reader, type Snapshot } from '../frame.js';
import { TableNumbers } from '../numbers.js';
import { listed, quoted, type Report } from '../report.js';
import { Rows } from '../rows.js';
import { Lines, wordsOf } from '../text.js';
import { findHeader, refuseMixedUnits, unitsIn, type Header } from './csv-header.js';

/** In characters, and over the longest line: a chunk with no whole row has an open quotation mark. */
const CHUNK = 2 ** 17;
/** The first of these that a table has tells its frames apart. */
const CLOCKS = ['frame', 'step', 'time'];
const MOST_FRAMES = 2 ** 22;

/** A comment, or the fence of Markdown. A spreadsheet's #N/A, #DIV/0! or ##### is a bad number instead. */
const REMARK = /^\s*#(?![A-Z/0]+[!?]$|N\/A$|#+$)|^```/;

const COLOR = /^#([\da-f]{2}){3,4}$/i;

const isBlank = (cell: string): boolean => !cell.trim();

type Visit = (cells: string[], line: number) => void;

/** Returns the lines of the full rows that it took for comments. */
function eachRow({ body, delimiter, titles, line: above }: Header, report: Report, visit: Visit): number[] {
  const lines = new Lines(body, report, above);
  // For the other delimiters this only refuses a line that is too long to split.
  for (let line = lines.nextFilled(); line; line = lines.nextFilled())
    if (delimiter === ' ') visit(wordsOf(line), lines.number);
  if (delimiter === ' ' || !body) return [];

  const hasQuotes = body.includes('"');
  const mayBeColor = /colou?r|hex|rgb/i.test(titles[0]);
  const leftOut: number[] = [];
  let line = above + 1;
  const misquoted = (): Error =>
    report.faultAt(line, 'a quotation mark is not closed at the end of its cell');
  // The types of Papa Parse allow chunks only for files, but it cuts up strings too.
  Papa.parse<string[]>(body as unknown as File, {
    delimiter,
    newline: '\n',
    chunkSize: CHUNK,
    // Its other mode is the quicker one.
    fastMode: false,
    chunk({ data, errors }) {
      if (data.length === 0) throw misquoted();
      data.forEach((cells, row) => {
        if (row === errors[0]?.row) throw misquoted();
        if (
          !REMARK.test(cells[0]) ||
          (mayBeColor && cells.length === titles.length && COLOR.test(cells[0]))
        ) {
          if (!cells.every(isBlank)) visit(cells, line);
        } else if (cells.length === titles.length) leftOut.push(line);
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
function widthCheck({ titles, delimiter }: Header, columns: Column[], report: Report): Visit {
  const fewest = delimiter === ' ' ? titles.length : columns.at(-1)!.index + 1;
  return (cells, line) => {
    if (cells.length === titles.length) return;
    if (cells.length >= fewest && cells.slice(titles.length).every(isBlank)) return;
    const advice =
      delimiter === ',' && cells.length > titles.length
        ? ': decimal commas need semicolons between the cells'
        : '';
    const count = cells.length === 1 ? `only ${quoted(cells[0])}` : `${cells.length} cells`;
    throw report.faultAt(line, `the row has ${count}, but the header has ${titles.length} columns${advice}`);
  };
}

export const readCsv: Reader = (text, wanted, report) => {
  const header = findHeader(text, report);
  const columns = columnsOf(header.titles, header.line, report);
  refuseMixedUnits(columns, header.line, report);
  const [clock] = CLOCKS.flatMap((name) => columns.filter(({ quantity }) => quantity === name));
  const numbers = new TableNumbers(header.delimiter);
  const rows = new Rows(
    columns.filter(({ quantity }) => !CLOCKS.includes(quantity)),
    report,
    numbers.read,
  );
  const checkWidth = widthCheck(header, columns, report);
  const { index: xAt, title: xTitle } = columns.find(({ quantity }) => quantity === 'x')!;
  const frames = new Map<number, { index: number; count: number }>();
  let stated: Moment | undefined;

  const leftOut = eachRow(header, report, (cells, line) => {
    const units = frames.size === 0 && unitsIn(cells, columns);
    if (units) {
      report.assume(`has no numbers in line ${line}, which is taken for a row of units`);
      return refuseMixedUnits(columns, line, report, units);
    }
    checkWidth(cells, line);
    if (cells[xAt] === xTitle && cells.every((cell, k) => cell.trim() === header.titles[k])) {
      if (clock || columns.some(({ quantity }) => quantity === 'id')) return;
      throw report.faultAt(
        line,
        'the header comes again, which may start a frame or more discs: remove it, or add a column "step"',
      );
    }
    const moment = clock ? numbers.read(cells[clock.index], line) : 0;
    if (Number.isNaN(moment))
      throw report.faultAt(
        line,
        `${quoted(clock.title)} tells frames apart, and must be a number, not ${quoted(cells[clock.index])}`,
      );
    if (!frames.has(moment)) frames.set(moment, { index: frames.size, count: 0 });
    if (frames.size > MOST_FRAMES)
      throw report.faultAt(
        line,
        `there are over ${grouped(MOST_FRAMES)} frames, which is the limit`,
        'too-large',
      );
    const frame = frames.get(moment)!;
    frame.count++;
    if (frame.index !== wanted) return;
    stated ??= momentOf(
      ...['step', 'time'].map((name) =>
        cells[columns.find(({ quantity }) => quantity === name)?.index ?? -1]?.replace(',', '.'),
      ),
    );
    rows.add(cells, line);
  });
  if (leftOut.length > 0) {
    if (frames.size === 0)
      throw report.faultAt(leftOut[0], 'every row starts with #, as a comment does: remove it');
    report.assume(`has rows that start with #, which are left out: see line ${listed(leftOut.map(String))}`);
  }
  numbers.refuseDoubt(report);
  if (rows.count === 0) return { frames: frames.size };
  const fuller = [...frames.values()].find(({ count }) => count > rows.count);
  if (fuller)
    report.warn(
      'cut-short',
      `has ${grouped(fuller.count)} discs in frame ${fuller.index}, but only ${grouped(rows.count)} in frame ${wanted}`,
    );
  return { frames: frames.size, frame: { ...rows.finish(), moment: stated! } };
};

export function csvLayout({ particles, step, time }: Snapshot, trajectory: boolean): Layout {
  const { id, x, y, vx, vy, radius, mass, type } = particles;
  const start = trajectory ? `${step},${time},` : '';
  return {
    header: `${trajectory ? 'step,time,' : ''}${DISC_COLUMNS.join()}\n`,
    row: (i) => `${start}${id[i]},${x[i]},${y[i]},${vx[i]},${vy[i]},${radius[i]},${mass[i]},${type[i]}\n`,
  };
}
