// What people put under a table: totals, statistics and notes. They are told by their shape, in any language.
import { CLOCKS, type FileColumn } from '../columns.js';
import { STARTS_WITH_NUMBER, isNumeric, looseNumber } from '../numbers.js';
import { listed, quoted, type Report } from '../report.js';
import type { Table } from '../rows.js';

/** What programs write for a missing number. A row of them is a damaged disc, and no note. */
const MISSING = /^(-?nan|-?inf(inity)?|n\/?a|null|none|#.*)$/i;
/** A word or a sign such as Σ, but no short name such as b or P12. */
const LABEL = /^(?!\p{L}+[-_ ]?\d+$)\D*?(\p{L}{2}|[^\0-\x7f\u2212\ufffd\s])/u;
/** Such as 12, 12. or the time 9:30, but no name such as 1st. */
const ROW_NUMBER = /^\s*\d[\d\s.,:e+-]*$/i;
/** More such rows than this are data. */
const MOST_ROWS = 50;
/** The rows that are kept, to work out their statistics. A longer table is a program's. */
const MOST_KEPT = 20_000;

interface Row {
  cells: string[];
  line: number;
  /** The column of a label that a disc might have too, so that only the row's numbers can tell. */
  doubtAt?: number;
}

const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const meanOf = (values: number[]): number => sumOf(values) / values.length;
const squaresOf = (values: number[], mean = meanOf(values)): number =>
  sumOf(values.map((value) => (value - mean) ** 2));
const middleOf = ({ length }: number[]): number[] => [(length - 1) >> 1, length >> 1];

/** Each takes a sorted column. */
const STATISTICS: Record<string, (values: number[]) => number> = {
  sum: sumOf,
  mean: meanOf,
  deviation: (values) => Math.sqrt(squaresOf(values) / (values.length - 1)),
  'population deviation': (values) => Math.sqrt(squaresOf(values) / values.length),
  variance: (values) => squaresOf(values) / (values.length - 1),
  count: (values) => values.length,
  median: (values) => meanOf(middleOf(values).map((k) => values[k])),
  minimum: (values) => values[0],
  maximum: (values) => values.at(-1)!,
};
/** A true disc may well lie there, at the centre or the corner of a lattice. */
const PLACES = ['median', 'minimum', 'maximum'];

/** To the last digit that the cell shows. A small whole number would match by chance, so it must be exact. */
function shows(cell: string, value: number): boolean {
  const [, decimals = '', exponent = 0] = /[.,](\d+)(?:e(.*))?$/i.exec(cell.trim()) ?? [];
  const digit = decimals || Math.abs(value) >= 100 ? 10 ** (Number(exponent) - decimals.length) : 0;
  return Math.abs(looseNumber(cell.trim()) - value) <= digit + 1e-9 * Math.abs(value);
}

/** Holds back each row that may be part of a footer, and passes it on as a disc if another disc follows. */
export class Footer {
  private readonly held: Row[] = [];
  private readonly kept: string[][] = [];
  private readonly positions: number[];
  /** The columns of measurements, which a row of statistics sums up. */
  private readonly measured: number[];
  /** Those where a label may stand in place of a row's number. */
  private readonly numbering: number[];
  /** The labels so far. One that comes again is that of a kind of disc. */
  private readonly labels = new Set<string>();

  constructor(
    columns: FileColumn[],
    private readonly takeDisc: (cells: string[], line: number) => void,
  ) {
    const indicesOf = (quantities: string[]): number[] =>
      columns.filter(({ quantity }) => quantities.includes(quantity)).map(({ index }) => index);
    const names = indicesOf(['type', 'species', 'pinned']);
    this.positions = indicesOf(['x', 'y']);
    this.numbering = [0, ...indicesOf([...CLOCKS, 'id'])];
    this.measured = columns
      .map(({ index }) => index)
      .filter((index) => ![...names, ...indicesOf([...CLOCKS, 'id'])].includes(index));
  }

  offer(cells: string[], line: number): void {
    const doubtAt = this.kept.length < MOST_KEPT ? this.doubtIn(cells) : undefined;
    if (this.kept.length > 0 && (this.isNote(cells) || this.hasLabelForNumber(cells)))
      this.held.push({ cells, line });
    else if (this.kept.length > 0 && doubtAt !== undefined) this.held.push({ cells, line, doubtAt });
    else {
      while (this.held.length > 0) this.pass(this.held.shift()!);
      this.pass({ cells, line });
    }
    if (this.held.length > MOST_ROWS) this.pass(this.held.shift()!);
  }

  finish(report: Report): void {
    while (this.held.length > 0 && !this.holdsFooter(report)) this.pass(this.held.shift()!);
    const rows = this.held.map(({ cells, line }) => `${quoted(cells.join(' ').trim())} in line ${line}`);
    if (rows.length > 0)
      report.assume(`has totals or notes under its table, which are left out: ${listed(rows)}`);
  }

  private pass({ cells, line }: Row): void {
    this.takeDisc(cells, line);
    if (this.kept.length < MOST_KEPT) this.kept.push(cells);
  }

  private isNote(cells: string[]): boolean {
    if (STARTS_WITH_NUMBER.test(cells[0])) return false;
    const [first, second] = this.positions.map((index) => (cells[index] ?? '').trim());
    if (MISSING.test(first) || (isNumeric(first) && (second || !/\p{L}:\s/u.test(cells[0])))) return false;
    // A note with a comma in it, as in "Source: Smith, 2020", may put a number where x or y belongs.
    return /\p{L}{3}/u.test(cells.join()) && (!isNumeric(second) || /\p{L}[\s:]/u.test(first));
  }

  private hasLabelForNumber(cells: string[]): boolean {
    return this.numbering.some((k) => {
      const cell = cells[k]?.trim() ?? '';
      if (STARTS_WITH_NUMBER.test(cell) || !LABEL.test(cell) || MISSING.test(cell)) return false;
      return this.kept.every((above) => ROW_NUMBER.test(above[k] ?? ''));
    });
  }

  /** Where the row has a new label, or lacks its number. */
  private doubtIn(cells: string[]): number | undefined {
    const at = cells.findIndex((cell, k) => {
      if (this.measured.includes(k)) return false;
      if (!cell.trim()) return this.numbering.includes(k) && Boolean(this.kept[0]?.[k]?.trim());
      return LABEL.test(cell.trim()) && this.labels.size < this.labels.add(`${k} ${cell}`).size;
    });
    return at < 0 ? undefined : at;
  }

  /** Whether every row that is held is a note, or a statistic of the rows above. */
  private holdsFooter(report: Report): boolean {
    const { held, kept } = this;
    const columns: number[][] = [];
    const sorted = (k: number): number[] =>
      (columns[k] ??= kept.map((cells) => looseNumber(cells[k].trim())).sort((a, b) => a - b));
    const statisticIn = ({ cells }: Row): string | undefined =>
      Object.keys(STATISTICS).find((name) =>
        this.measured.every((k) => !cells[k]?.trim() || shows(cells[k], STATISTICS[name](sorted(k)))),
      );
    const doubtful = held.filter(({ doubtAt }) => doubtAt !== undefined);
    if (doubtful.length === 0) return true;
    if (kept.length < 2 || !doubtful.every(statisticIn)) return false;
    if (doubtful.length > 1 || held[0] !== doubtful[0]) return true;

    const [{ line, doubtAt }, name] = [held[0], statisticIn(held[0])!];
    if (PLACES.includes(name) && doubtAt! > 0) return false;
    const areAllNamed = this.labels.size > kept.length;
    if (!PLACES.includes(name) && !(name === 'mean' && areAllNamed)) return true;
    throw report.faultAt(
      line,
      `the last row holds the ${name} of those above, so it may be no disc: remove it, or else move it up`,
    );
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
