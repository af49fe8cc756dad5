// Collects the rows of one frame as columns of checked numbers.
import { COLUMN_NAMES, byColumn } from '../core/columns.js';
import { grouped } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { LARGEST_NUMBER, SMALLEST_NUMBER } from '../core/parse.js';
import type { FileColumn, Quantity } from './columns.js';
import { plainNumber } from './numbers.js';
import { quoted, type Report } from './report.js';
import { TypeNames } from './type-names.js';

export interface Table {
  values: Partial<Record<Quantity, Float64Array>> & { x: Float64Array; y: Float64Array };
  /** Where each row stands in the file. */
  lines: Float64Array;
}

/** What a value must be. `what` says so in a message. */
interface Rule {
  least: number;
  most: number;
  whole: boolean;
  what: string;
}

const LABEL: Rule = {
  least: 0,
  most: 2 ** 32 - 1,
  whole: true,
  what: `a whole number from 0 to ${2 ** 32 - 1}`,
};
const POSITIVE: Rule = {
  least: SMALLEST_NUMBER,
  most: LARGEST_NUMBER,
  whole: false,
  what: 'a positive number',
};
const FLAG: Rule = { least: 0, most: 1, whole: true, what: '1 or 0, or true or false' };
const ANY: Rule = { least: -LARGEST_NUMBER, most: LARGEST_NUMBER, whole: false, what: 'a number' };
const RULES: Partial<Record<string, Rule>> = {
  ...byColumn(COLUMN_NAMES, (_, { unit, positive }) =>
    unit === 'label' ? LABEL : unit === 'flag' ? FLAG : positive ? POSITIVE : ANY,
  ),
  species: LABEL,
  diameter: POSITIVE,
  area: POSITIVE,
  // A mass over a volume, which may be beyond the range of either.
  density: { ...POSITIVE, least: Number.MIN_VALUE, most: Number.MAX_VALUE },
};

const obeys = (value: number, { least, most, whole }: Rule): boolean =>
  value >= least && value <= most && (!whole || Number.isInteger(value));

function complaint(title: string, cell: string, value: number, rule: Rule): string {
  if (!cell.trim()) return `${quoted(title)} is empty, and must be ${rule.what}`;
  const extreme = !rule.whole && (Math.abs(value) > LARGEST_NUMBER || value > 0);
  const size = extreme ? ` within ${SMALLEST_NUMBER} to ${LARGEST_NUMBER} in size` : '';
  return `${quoted(title)} must be ${rule.what}${size}, not ${quoted(cell.trim())}`;
}

/** One checked number outside a table. */
export function readValue(name: string, cell: string, line: number, report: Report): number {
  const [value, rule] = [plainNumber(cell), RULES[name] ?? ANY];
  if (obeys(value, rule)) return value;
  throw report.faultAt(line, complaint(name, cell, value, rule));
}

/** For a binary file, whose rows count from 0. */
export function checkColumn(quantity: Quantity, values: Float64Array, report: Report): void {
  const rule = RULES[quantity] ?? ANY;
  const row = values.findIndex((value) => !obeys(value, rule));
  if (row >= 0) throw report.faultAt(row, complaint(quantity, String(values[row]), values[row], rule));
}

function doubled(values: Float64Array): Float64Array {
  const longer = new Float64Array(2 * values.length);
  longer.set(values);
  return longer;
}

/** Grows as rows come, so a header that claims a huge count costs no memory. */
export class Rows {
  count = 0;
  private lines: Float64Array = new Float64Array(16);
  private readonly fields: (FileColumn & { rule: Rule; values: Float64Array; names?: TypeNames })[];

  constructor(
    columns: FileColumn[],
    private readonly report: Report,
    private readonly toNumber: (cell: string, line: number, column: number) => number = plainNumber,
  ) {
    const hasType = columns.some(({ quantity }) => quantity === 'type');
    this.fields = columns
      .filter(({ quantity }) => !(hasType && quantity === 'species'))
      .map((column) => ({
        ...column,
        rule: RULES[column.quantity] ?? ANY,
        values: this.lines.slice(),
        names:
          column.quantity === 'type' || column.quantity === 'species'
            ? new TypeNames(column, report)
            : undefined,
      }));
  }

  add(cells: string[], line: number): void {
    if (this.count === this.lines.length) this.grow(line);
    for (const field of this.fields) {
      const cell = cells[field.index];
      let value = this.toNumber(cell, line, field.index);
      if (field.names) value = field.names.read(cell, value, line);
      if (field.rule === FLAG)
        value = /^\s*(t(rue)?|yes)\s*$/i.test(cell) ? 1 : /^\s*(f(alse)?|no)?\s*$/i.test(cell) ? 0 : value;
      if (!obeys(value, field.rule))
        throw this.report.tableFault(line, complaint(field.title, cell, value, field.rule), field.quantity);
      field.values[this.count] = value;
    }
    this.lines[this.count++] = line;
  }

  private grow(line: number): void {
    if (this.count >= LIMITS.discs)
      throw this.report.faultAt(
        line,
        `there are over ${grouped(LIMITS.discs)} discs, which is the limit`,
        'too-large',
      );
    this.lines = doubled(this.lines);
    for (const field of this.fields) field.values = doubled(field.values);
  }

  finish(): Table {
    if (this.count === 0) throw this.report.fault('has no discs');
    const values: Partial<Table['values']> = {};
    for (const { quantity, values: all, names } of this.fields) {
      const column = all.slice(0, this.count);
      names?.renumber(column);
      // A rotation has several columns, and all that matters is whether any of them is not 0.
      if (quantity !== 'rotation' || column.some(Boolean)) values[names ? 'type' : quantity] = column;
    }
    return { values: values as Table['values'], lines: this.lines.subarray(0, this.count) };
  }
}
