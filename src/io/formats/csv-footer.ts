// What people put under a table: totals, statistics and notes.
import { CLOCKS, type FileColumn } from '../columns.js';
import { STARTS_WITH_NUMBER, isNumeric } from '../numbers.js';
import { listed, quoted, type Report } from '../report.js';
import type { Table } from '../rows.js';

/** The label of a row that sums up the others. ImageJ writes Mean, SD, Min and Max. */
const SUMMARY =
  /^\s*((grand |sub)?totals?|sum(me)?|gesamt|mean|average|avg|median|sd|std(ev)?|min(imum)?|max(imum)?|count)\s*((:|\(.*\))\s*)?$/i;
/** What programs write for a missing number. A row of them is a damaged disc, and no note. */
const MISSING = /^(-?nan|-?inf(inity)?|n\/?a|null|none|#.*)$/i;
/** More such rows than this are data. */
const MOST_ROWS = 50;

type Row = [cells: string[], line: number];

/** Holds back each row that may be part of a footer, and passes it on as a disc if another disc follows. */
export class Footer {
  private readonly held: Row[] = [];
  private readonly positions: number[];
  /** The cells that hold measurements, and so no label. */
  private readonly isMeasured: boolean[] = [];
  private hasDiscs = false;

  constructor(
    columns: FileColumn[],
    private readonly takeDisc: (...row: Row) => void,
  ) {
    this.positions = columns.filter(({ quantity }) => /^[xy]$/.test(quantity)).map(({ index }) => index);
    for (const { index, quantity } of columns)
      this.isMeasured[index] = index > 0 && ![...CLOCKS, 'id', 'type', 'species'].includes(quantity);
  }

  private isFooter(cells: string[]): boolean {
    for (let k = 0; k < cells.length; k++) if (!this.isMeasured[k] && SUMMARY.test(cells[k])) return true;
    if (STARTS_WITH_NUMBER.test(cells[0])) return false;
    const [first, second] = this.positions.map((index) => (cells[index] ?? '').trim());
    if (MISSING.test(first) || (isNumeric(first) && (second || !/\p{L}:\s/u.test(cells[0])))) return false;
    // A note with a comma in it, as in "Source: Smith, 2020", may put a number where x or y belongs.
    return /\p{L}{3}/u.test(cells.join()) && (!isNumeric(second) || /\p{L}[\s:]/u.test(first));
  }

  offer(cells: string[], line: number): void {
    if (this.hasDiscs && this.held.length < MOST_ROWS && this.isFooter(cells))
      return void this.held.push([cells, line]);
    if (this.held.length > 0) for (const row of this.held.splice(0)) this.takeDisc(...row);
    this.takeDisc(cells, line);
    this.hasDiscs = true;
  }

  finish(report: Report): void {
    const rows = this.held.map(([cells, line]) => `${quoted(cells.join(' ').trim())} in line ${line}`);
    if (rows.length > 0)
      report.assume(`has totals or notes under its table, which are left out: ${listed(rows)}`);
  }
}

/** Totals with no label look like any disc. With few rows, the sums may well match by chance. */
export function warnOfTotals({ values: { x, y }, lines }: Table, report: Report): void {
  const endsInSum = (column: Float64Array): boolean => {
    const last = column.at(-1)!;
    return Math.abs(column.reduce((sum, value) => sum + value) - 2 * last) < 1e-6 * Math.abs(last);
  };
  if (x.length > 3 && endsInSum(x) && endsInSum(y))
    report.warn('totals-row', `has the sums of x and y in line ${lines.at(-1)}: remove it if it is no disc`);
}
