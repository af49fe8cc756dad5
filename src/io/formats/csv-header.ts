// Finds the header of a table, and with it the delimiter, below any title.
import Papa from 'papaparse';
import { KNOWN_UNIT, MOST_COLUMNS, quantityOf, splitUnit, type Column } from '../columns.js';
import { quoted, type Report } from '../report.js';
import { Lines } from '../text.js';

/** A space stands for any run of white space, and is tried last. */
const DELIMITERS = [',', ';', '\t', '|', ' '];
const SEARCHED_LINES = 200;
const SEARCHED_CHARACTERS = 200_000;
const STARTS_WITH_NUMBER = /^[-+−]?[.,]?\d/;

export interface Header {
  titles: string[];
  delimiter: string;
  line: number;
  /** The text below it. */
  body: string;
}

interface Candidate extends Header {
  /** The indices of x and y, or -1. */
  positions: number[];
}

function cellsOf(line: string, delimiter: string): string[] {
  const cells =
    delimiter === ' '
      ? (line.match(/"[^"]*"|\S+(?: [([][^)\]\s]*[)\]])?/g) ?? [])
      : (Papa.parse<string[]>(line, { delimiter, newline: '\n' }).data[0] ?? []);
  return cells.length > MOST_COLUMNS ? [] : cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
}

/** The line as a header, under each delimiter. NumPy writes its header as a comment. */
function readingsOf(text: string, line: number, body: string): Candidate[] {
  return DELIMITERS.map((delimiter) => {
    const titles = cellsOf(text.replace(/^ *#+ *(?=[^,;\t|])/, ''), delimiter);
    const meanings = titles.map(quantityOf);
    return { titles, delimiter, line, body, positions: [meanings.indexOf('x'), meanings.indexOf('y')] };
  });
}

function isRowOf({ delimiter, positions }: Candidate, line: string): boolean {
  const cells = cellsOf(line, delimiter);
  return positions.every((index) => STARTS_WITH_NUMBER.test(cells[index] ?? ''));
}

/** A title may speak of x and y too, so the header is the last such line above the numbers. */
export function findHeader(text: string, report: Report): Header {
  const lines = new Lines(text, report);
  let header: Candidate | undefined;
  let halfHeader: Candidate | undefined;
  for (let line = lines.next(); line !== undefined && lines.number <= SEARCHED_LINES; line = lines.next()) {
    if (text.length - lines.left > SEARCHED_CHARACTERS || (header && isRowOf(header, line))) break;
    const readings = readingsOf(line, lines.number, lines.rest);
    const whole = readings.find(({ positions }) => !positions.includes(-1));
    const isRemark = header && whole?.delimiter === ' ' && header.delimiter !== ' ';
    if (whole && !isRemark) header = whole;
    halfHeader ??= readings.find(({ positions }) => Math.max(...positions) >= 0);
  }
  if (header) return header;
  if (halfHeader)
    throw report.faultAt(
      halfHeader.line,
      `there is no column for ${halfHeader.positions[0] < 0 ? 'x' : 'y'}`,
    );
  throw report.fault(
    'is not XYZ, LAMMPS data or a dump, and has no header that names the columns of a table, such as x,y,radius',
  );
}

/** The units in a row under the header, if that is what it holds. A dash stands for none. */
export function unitsIn(cells: string[], columns: Column[]): string[] | undefined {
  const isUnit = (cell = ''): boolean =>
    /^(-?|\(\D.*\)|\[\D.*\])$/.test(cell.trim()) || KNOWN_UNIT.test(cell.trim());
  if (!columns.every(({ index }) => isUnit(cells[index]))) return undefined;
  return cells.map((cell) => cell.replace(/^[\s([-]+|[)\]]/g, '').trim());
}

/** The length and the time in a unit such as "µm/s", each in one spelling. */
const partsOf = (unit: string): string[] =>
  unit
    .toLowerCase()
    .replace(/[µμ\ufffd]/g, 'u')
    .replace(/pixels?/, 'px')
    .split(/_per_|[/\s_·*]+/);

/** Nothing is converted, so all lengths must have one unit, in velocities too, and both velocities one time. */
export function refuseMixedUnits(columns: Column[], line: number, report: Report, units?: string[]): void {
  [/^(v?[xy]|radius|diameter)$/, /^v[xy]$/].forEach((quantities, part) => {
    const stated = columns
      .filter(({ quantity }) => quantities.test(quantity))
      .map(({ title, index }) => {
        const { name, unit: inTitle = '' } = splitUnit(title);
        const unit = units?.[index] || inTitle;
        return { name: name.trim(), unit, base: partsOf(unit)[part] };
      })
      .filter(({ base }) => base);
    // What is in brackets may also be a remark, as in "x (across)" and "y (up)".
    const known = stated.find(({ base }) => KNOWN_UNIT.test(base));
    const odd = known && stated.find(({ base }) => base !== known.base);
    if (!odd) return;
    throw report.faultAt(
      line,
      `${quoted(known.name)} is in ${quoted(known.unit)} and ${quoted(odd.name)} in ${quoted(odd.unit)}: convert them to the same units`,
    );
  });
}
