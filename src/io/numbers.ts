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
/** Such as 1,234. */
const THOUSANDS_OR_DECIMAL = /^[+-]?[1-9]\d{0,2},\d{3}$/;

const [ZERO, POINT, MINUS] = [...'0.-'].map((character) => character.charCodeAt(0));

/**
 * Such as -12.5, in a third of the time that `Number` and its check take; NaN for anything else.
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

interface Sighting {
  text: string;
  line: number;
}

/** Reads the numbers of a table, which may have decimal points or decimal commas, but not both. */
export class TableNumbers {
  private point?: Sighting;
  private comma?: Sighting;
  private commaIsDecimal: boolean;

  /** Semicolons part the cells just where commas are decimal marks. */
  constructor(delimiter: string) {
    this.commaIsDecimal = delimiter === ';';
  }

  readonly read = (cell: string, line: number): number => {
    const value = plainNumber(cell);
    if (Number.isNaN(value)) return this.readLocal({ text: cell.trim(), line });
    if (!this.point && cell.includes('.')) this.point = { text: cell.trim(), line };
    return value;
  };

  private readLocal(sighting: Sighting): number {
    const text = sighting.text.replaceAll('−', '-');
    const separator = GROUPINGS.find(([pattern]) => pattern.test(text))?.[1];
    const digits = separator ? text.replaceAll(separator, '') : text;
    const value = plainNumber(digits.replace(',', '.'));
    if (Number.isNaN(value)) return value;
    if (digits.includes('.')) this.point ??= sighting;
    if (digits.includes(',')) {
      this.comma ??= sighting;
      this.commaIsDecimal ||= !THOUSANDS_OR_DECIMAL.test(text);
    }
    return value;
  }

  /** Call it after the last number: any one of them may settle what a comma means. */
  refuseDoubt(report: Report): void {
    const { point, comma } = this;
    if (comma && point) {
      throw report.faultAt(
        comma.line,
        `${quoted(comma.text)} has a comma, but ${quoted(point.text)} on line ${point.line} has a point: ` +
          'use one decimal mark, and no thousands separator',
      );
    }
    if (comma && !this.commaIsDecimal) {
      throw report.faultAt(
        comma.line,
        `the comma in ${quoted(comma.text)} may mark decimals or thousands: write a decimal point, or no separator`,
      );
    }
  }
}
