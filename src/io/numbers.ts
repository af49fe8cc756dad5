// Numbers as programs and spreadsheets write them.
import { quoted, type Report } from './report.js';

/** `Number` alone would also take "", "0x10" and "Infinity". */
const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** The numbers in which a mark can only be a thousands separator, and that mark. */
const GROUPINGS = [
  [/^[+-]?[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,})$/, /,/g],
  [/^[+-]?[1-9]\d{0,2}(?:\.\d{3})+,\d+$/, /\./g],
  [/^[+-]?[1-9]\d{0,2}(?:[\s'’]\d{3})+(?:[.,]\d+)?$/, /[\s'’]/g],
];
/** Such as 1,234 and 1.234. */
const THOUSANDS_OR_DECIMAL = /^[+−-]?[1-9]\d{0,2}[.,]\d{3}$/;

export const STARTS_WITH_NUMBER = /^[-+−]?[.,]?\d/;

const [ZERO, POINT, MINUS] = [...'0.-'].map((character) => character.charCodeAt(0));

/**
 * Reads a number such as -12.5 in a third of the time that `Number` and its check take; NaN for anything else.
 * The digits and the power of ten are both exact, so their quotient is rounded just as `Number` rounds.
 */
function shortDecimal(text: string): number {
  if (text.length > 20) return NaN;
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0;
  let scale = 0;
  for (let k = start; k < text.length; k++) {
    const digit = text.charCodeAt(k) - ZERO;
    if (digit >= 0 && digit <= 9) {
      digits = 10 * digits + digit;
      scale *= 10;
    } else if (digit === POINT - ZERO && scale === 0 && k > start) scale = 1;
    else return NaN;
  }
  if (text.length === start || digits > Number.MAX_SAFE_INTEGER) return NaN;
  return (start ? -digits : digits) / (scale || 1);
}

/** NaN for text that is no number. It takes a typeset minus, and the exponent of Fortran's 1.0D+00. */
export function plainNumber(text: string): number {
  const short = shortDecimal(text);
  if (!Number.isNaN(short)) return short;
  if (PLAIN.test(text)) return Number(text);
  const usual = text
    .trim()
    .replaceAll('−', '-')
    .replace(/d(?=[+-])/i, 'e');
  return PLAIN.test(usual) ? Number(usual) : NaN;
}

/** With either decimal mark, or with separators of thousands. It is for guesses, and never gives a disc's value. */
export function looseNumber(cell: string): number {
  const separator = GROUPINGS.find(([pattern]) => pattern.test(cell))?.[1];
  return plainNumber((separator ? cell.replaceAll(separator, '') : cell).replace(/,(?=\d)/, '.'));
}

export const isNumeric = (cell: string): boolean => !Number.isNaN(looseNumber(cell));

/** A number as it is written, and where. */
interface Example {
  text: string;
  line: number;
}

/** Reads the numbers of a table, which may have decimal points or decimal commas, but not both. */
export class TableNumbers {
  /** The first number with each mark. */
  private point?: Example;
  private comma?: Example;
  private pointIsDecimal: boolean;
  private commaIsDecimal: boolean;
  /** The columns that have a number such as 950, and those that have one such as 1.200. */
  private readonly withHundreds = new Set<number>();
  private readonly withPoint = new Set<number>();

  /** Spreadsheets put semicolons between the cells just where commas mark decimals, and points thousands. */
  constructor(private readonly delimiter: string) {
    this.commaIsDecimal = delimiter === ';';
    this.pointIsDecimal = delimiter === ',' || delimiter === ' ';
  }

  readonly read = (cell: string, line: number, column: number): number => {
    const value = plainNumber(cell);
    if (Number.isNaN(value)) return this.readLocal({ text: cell.trim(), line });
    if (this.point && this.pointIsDecimal) return value;
    if (cell.includes('.')) {
      this.point ??= { text: cell.trim(), line };
      this.pointIsDecimal ||= !THOUSANDS_OR_DECIMAL.test(cell.trim());
      if (cell.trim().endsWith('0')) this.withPoint.add(column);
    } else if (Math.abs(value) >= 100) this.withHundreds.add(column);
    return value;
  };

  /** A number with a decimal comma, or with separators of thousands. */
  private readLocal(example: Example): number {
    const text = example.text.replaceAll('−', '-');
    const separator = GROUPINGS.find(([pattern]) => pattern.test(text))?.[1];
    const digits = separator ? text.replaceAll(separator, '') : text;
    const value = plainNumber(digits.replace(',', '.'));
    if (Number.isNaN(value)) return value;
    if (digits.includes('.')) {
      this.point ??= example;
      this.pointIsDecimal = true;
    }
    if (digits.includes(',')) {
      this.comma ??= example;
      this.commaIsDecimal ||= !THOUSANDS_OR_DECIMAL.test(text);
    }
    return value;
  }

  /** Call it after the last number: any one of them may settle what a mark means. */
  refuseAmbiguity(report: Report): void {
    const { point, comma } = this;
    if (comma && point) {
      throw report.tableFault(
        comma.line,
        `${quoted(comma.text)} has a comma, but ${quoted(point.text)} on line ${point.line} has a point: ` +
          'use one decimal mark, and no thousands separator',
      );
    }
    const doubt = ({ text, line }: Example, mark: string, usual: string): Error =>
      report.tableFault(
        line,
        `the ${mark} in ${quoted(text)} may mark decimals or thousands: write a decimal ${usual}, or no separator`,
      );
    if (comma && !this.commaIsDecimal) throw doubt(comma, 'comma', 'point');
    // Programs put tabs between numbers with three decimals, but do not write 950 above 1.200 for 1.2.
    const isSuspect = this.delimiter === ';' || [...this.withPoint].some((k) => this.withHundreds.has(k));
    if (point && !this.pointIsDecimal && isSuspect)
      throw doubt(point, 'point', this.delimiter === ';' ? 'comma' : 'point in every number');
  }
}
