// Tables with a header: CSV, TSV, and columns lined up with spaces.
import Papa from 'papaparse';
import { DISC_COLUMNS } from '../../model/discs.js';
import { columnsOf, type Column } from '../columns.js';
import type { Reader, Snapshot } from '../frame.js';
import { TableNumbers } from '../numbers.js';
import { quoted, type Report } from '../report.js';
import { Rows } from '../rows.js';
import { Lines, wordsOf } from '../text.js';
import { findHeader, refuseMixedUnits, unitsIn, type Header } from './csv-header.js';

/** In characters. The cells of so many are garbage before the collector has to move them. */
const CHUNK = 2 ** 18;
/** The first of these that a table has tells its frames apart. */
const CLOCKS = ['frame', 'step', 'time'];

const isBlank = (cell: string): boolean => !cell.trim();

function eachRow(
  { body, delimiter, line: above }: Header,
  report: Report,
  visit: (cells: string[], line: number) => void,
): void {
  if (delimiter === ' ') {
    const lines = new Lines(body, report);
    lines.number = above;
    for (let line = lines.nextFilled(); line; line = lines.nextFilled()) visit(wordsOf(line), lines.number);
    return;
  }
  const hasQuotes = body.includes('"');
  let line = above + 1;
  // The types of Papa Parse allow chunks only for files, but it cuts up strings too.
  Papa.parse<string[]>(body as unknown as File, {
    delimiter,
    newline: '\n',
    chunkSize: CHUNK,
    chunk({ data, errors }) {
      const misquoted = errors[0]?.row;
      data.forEach((cells, row) => {
        if (row === misquoted)
          throw report.faultAt(line, 'a quotation mark is not closed at the end of its cell');
        if (!cells.every(isBlank) && !/^\s*#(?![A-Z/0]+[!?]|N\/A|#)/.test(cells[0])) visit(cells, line);
        line += hasQuotes ? cells.join('').split('\n').length : 1;
      });
    },
    complete() {},
  });
}

/** A row may leave out cells that are not read, and may end in empty ones. */
function widthCheck(
  { titles, delimiter }: Header,
  columns: Column[],
  report: Report,
): (cells: string[], line: number) => void {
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
  const frames = new Map<string, number>();

  eachRow(header, report, (cells, line) => {
    const units = frames.size === 0 && unitsIn(cells, columns);
    if (units) return refuseMixedUnits(columns, line, report, units);
    checkWidth(cells, line);
    if (cells[xAt] === xTitle && cells.every((cell, k) => cell.trim() === header.titles[k])) {
      if (clock || columns.some(({ quantity }) => quantity === 'id')) return;
      throw report.faultAt(
        line,
        'the header comes again, which may start a frame or more discs: remove it, or add a column "step"',
      );
    }
    const moment = clock ? cells[clock.index].trim() : '';
    if (!frames.has(moment)) frames.set(moment, frames.size);
    if (frames.get(moment) === wanted) rows.add(cells, line);
  });
  numbers.refuseDoubt(report);
  return { frames: frames.size, frame: rows.count > 0 ? rows.finish() : undefined };
};

export function csvLayout(
  { particles, step, time }: Snapshot,
  trajectory: boolean,
): { header: string; row(i: number): string } {
  const { id, x, y, vx, vy, radius, mass, type } = particles;
  const start = trajectory ? `${step},${time},` : '';
  return {
    header: `${trajectory ? 'step,time,' : ''}${DISC_COLUMNS.join()}\n`,
    row: (i) => `${start}${id[i]},${x[i]},${y[i]},${vx[i]},${vy[i]},${radius[i]},${mass[i]},${type[i]}\n`,
  };
}
