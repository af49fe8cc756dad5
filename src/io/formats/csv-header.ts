// Finds where a table starts, below any title: its header if it has one, and its delimiter.
import Papa from 'papaparse';
import { SAMPLE_ROWS, type Heading } from '../column-advice.js';
import { chosenMeanings, type ColumnChoice } from '../column-choice.js';
import { KNOWN_UNIT, MOST_COLUMNS, meaningsOf, splitUnit, type FileColumn } from '../columns.js';
import { STARTS_WITH_NUMBER, isNumeric } from '../numbers.js';
import { quoted, type Report } from '../report.js';
import { Lines } from '../text.js';
import { ELEMENTS } from '../type-names.js';

/** A space stands for any run of white space, and is tried last. */
const DELIMITERS = [',', ';', '\t', '|', ' '];
const SEARCHED_LINES = 200;
const SEARCHED_CHARACTERS = 200_000;

export interface Header extends Heading {
  delimiter: string;
  width: number;
  /** The text of the rows. */
  body: string;
  /** How many lines come before the body. */
  above: number;
}

/** Which of the opening lines the rows start at. */
interface Start {
  row: number;
  delimiter: string;
  titles?: string[];
  /** The index of the header's line, or of the first row. */
  at: number;
}

function cellsOf(line: string, delimiter: string): string[] {
  const cells =
    delimiter === ' '
      ? (line.match(/"[^"]*"|\S+(?: [([][^)\]\s]*[)\]])?/g) ?? [])
      : (Papa.parse<string[]>(line, { delimiter, newline: '\n' }).data[0] ?? []);
  return cells.length > MOST_COLUMNS ? [] : cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
}

/** NumPy writes its header as a comment. */
const titlesIn = (line: string, delimiter: string): string[] =>
  cellsOf(line.replace(/^ *#+ *(?=[^,;\t|])/, ''), delimiter);

/** By a header that names x and y. A title may speak of them too, so it is the last such line above the numbers. */
function startByNames(lines: string[], choice?: ColumnChoice): Start | undefined {
  let found: (Start & { positions: number[] }) | undefined;
  for (const [at, line] of lines.entries()) {
    const cells = found && cellsOf(line, found.delimiter);
    if (found?.positions.every((index) => STARTS_WITH_NUMBER.test(cells![index] ?? ''))) return found;
    for (const delimiter of DELIMITERS) {
      const titles = titlesIn(line, delimiter);
      const usual = meaningsOf(titles);
      const meanings = choice && 'byTitle' in choice ? chosenMeanings(titles, usual, choice) : usual;
      const positions = [meanings.indexOf('x'), meanings.indexOf('y')];
      if (positions.includes(-1)) continue;
      const isRemark = found && delimiter === ' ' && found.delimiter !== ' ';
      if (!isRemark) found = { at, row: at + 1, delimiter, titles, positions };
      break;
    }
  }
  // No row fits it. Then words with spaces between them were more probably a sentence.
  return (found?.delimiter === ' ' && startByNumbers(lines)) || found;
}

/** The delimiter under which a line has the largest share of numbers, and at least two. */
function delimiterOf(line: string): string | undefined {
  const shareUnder = (delimiter: string): number => {
    const cells = cellsOf(line, delimiter);
    const numbers = cells.filter(isNumeric).length;
    return numbers < 2 ? 0 : numbers / cells.filter(Boolean).length;
  };
  const shares = DELIMITERS.map(shareUnder);
  const best = Math.max(...shares);
  return best > 0 ? DELIMITERS[shares.indexOf(best)] : undefined;
}

/** By the first row of numbers. The line above is its header if it has as many cells, and no number. */
function startByNumbers(lines: string[]): Start | undefined {
  const filled = [...lines.keys()].filter((at) => /[^\s,;|]/.test(lines[at]));
  for (const [k, row] of filled.entries()) {
    const delimiter = /^\s*#/.test(lines[row]) ? undefined : delimiterOf(lines[row]);
    if (!delimiter) continue;
    const cells = cellsOf(lines[row], delimiter);
    // pandas numbers the columns that have no name.
    if (cells.every((cell, index) => cell === (index ? String(index - 1) : '')))
      return { at: row, row: row + 1, delimiter, titles: cells };
    const next = lines[filled[k + 1]];
    const isTitle =
      !cells.every(isNumeric) &&
      next &&
      delimiterOf(next) &&
      cellsOf(next, delimiter).length !== cells.length;
    const standsAlone = !cells.every(isNumeric) && next && !delimiterOf(next) && k + 2 < filled.length;
    if (isTitle || standsAlone) continue;
    const at = filled[k - 1];
    const titles = titlesIn(lines[at] ?? '', delimiter);
    if (titles.length !== cells.length) return { at: row, row, delimiter };
    // With a number in it, it is a row with a bad cell, which must not vanish as a header.
    return titles.some(isNumeric) && !/^\s*#/.test(lines[at])
      ? { at, row: at, delimiter }
      : { at, row: at + 1, delimiter, titles };
  }
  return undefined;
}

/** The whole lines at the start and at the end of a text. */
function endsOf(text: string): string[] {
  if (text.length <= 2 * SEARCHED_CHARACTERS) return text.split('\n').filter(Boolean);
  const [start, end] = [text.slice(0, SEARCHED_CHARACTERS), text.slice(-SEARCHED_CHARACTERS)];
  return [...start.split('\n').slice(0, -1), ...end.split('\n').slice(1)].filter(Boolean);
}

export function findHeader(text: string, report: Report, choice?: ColumnChoice): Header {
  const reader = new Lines(text, report);
  const lines: string[] = [];
  while (reader.left > 0 && lines.length < SEARCHED_LINES && text.length - reader.left < SEARCHED_CHARACTERS)
    lines.push(reader.next()!);
  const start = startByNames(lines, choice) ?? startByNumbers(lines);
  if (!start)
    throw report.fault(
      'is not XYZ, LAMMPS data or a dump, and has no table with two columns of numbers, such as x,y',
    );

  const { at, row, delimiter, titles } = start;
  const body = text.slice(lines.slice(0, row).reduce((length, line) => length + line.length + 1, 0));
  const sample = lines
    .slice(row)
    .filter((line) => /^\s*[^#\s]/.test(line))
    .slice(0, SAMPLE_ROWS)
    .map((line) => cellsOf(line, delimiter));
  const isXyzRow = (cells: string[]): boolean => cells.length === 3 && ELEMENTS.includes(cells[0]);
  if (!titles && row > 0 && lines.slice(0, row).some((line) => /^\s*[^#\s]/.test(line)))
    report.assume(`has its first row in line ${row + 1}, and the lines above are left out`);
  const width = (titles ?? sample[0]).length;
  const meanings = titles
    ? meaningsOf(titles)
    : sample.every(isXyzRow)
      ? (['species', 'x', 'y'] as const)
      : [];
  const spread = (): string[][] => endsOf(body).map((line) => cellsOf(line, delimiter));
  return { titles, meanings, sample, spread, line: at + 1, delimiter, width, body, above: row };
}

/** The units in a row under the header, if that is what it holds. A dash stands for none. */
export function unitsIn(cells: string[], columns: FileColumn[]): string[] | undefined {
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
    .replace(/(\^?2|²)$/, '')
    .split(/_per_|[/\s_·*]+/);

/** Nothing is converted, so all lengths must have one unit, in velocities too, and both velocities one time. */
export function refuseMixedUnits(
  columns: FileColumn[],
  line: number,
  report: Report,
  units?: string[],
): void {
  [/^(v?[xy]|radius|diameter|area)$/, /^v[xy]$/].forEach((quantities, part) => {
    const stated = columns
      .filter(({ quantity }) => quantities.test(quantity))
      .map(({ title, index, quantity }) => {
        const { name, unit: inTitle = '' } = splitUnit(title);
        const unit = units?.[index] || inTitle;
        return { name: name.trim(), quantity, unit, base: partsOf(unit)[part] };
      })
      .filter(({ base }) => base);
    // What is in brackets may also be a remark, as in "x (across)" and "y (up)".
    const known = stated.find(({ base }) => KNOWN_UNIT.test(base));
    const odd = known && stated.find(({ base }) => base !== known.base);
    if (!odd) return;
    throw report.tableFault(
      line,
      `${quoted(known.name)} is in ${quoted(known.unit)} and ${quoted(odd.name)} in ${quoted(odd.unit)}: convert them to the same units`,
      odd.quantity,
    );
  });
}
