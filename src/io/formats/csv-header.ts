// Finds the header of a table, and with it the delimiter, below any title.
import Papa from 'papaparse';
import { KNOWN_UNIT, quantityOf, splitUnit, type Column } from '../columns.js';
import { quoted, type Report } from '../report.js';
import { Lines } from '../text.js';

/** A space stands for any run of white space, and is tried last. */
const DELIMITERS = [',', ';', '\t', '|', ' '];
const SEARCHED_LINES = 200;
const MOST_COLUMNS = 1000;
const STARTS_WITH_NUMBER = /^[\s"',;|]*[-+−]?[.,]?\d/;

export interface Header {
  titles: string[];
  delimiter: string;
  line: number;
  /** The text below it. */
  body: string;
}

function titlesOf(line: string, delimiter: string): string[] {
  // NumPy writes its header as a comment.
  const text = line.replace(/^\s*#+ */, '');
  const titles =
    delimiter === ' '
      ? (text.match(/"[^"]*"|\S+(?: [([][^)\]\s]*[)\]])?/g) ?? [])
      : (Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data[0] ?? []);
  return titles.length > MOST_COLUMNS ? [] : titles.map((title) => title.trim().replace(/^"(.*)"$/, '$1'));
}

export function findHeader(text: string, report: Report): Header {
  const lines = new Lines(text, report);
  let best: (Header & { known: number }) | undefined;
  let nearest: { line: number; lacks: string } | undefined;
  for (let line = lines.next(); line !== undefined && lines.number <= SEARCHED_LINES; line = lines.next()) {
    if (best && best.delimiter !== ' ' && STARTS_WITH_NUMBER.test(line)) break;
    if (!/[xy]/i.test(line)) continue;
    for (const delimiter of DELIMITERS) {
      const titles = titlesOf(line, delimiter);
      const quantities = titles.map(quantityOf).filter(Boolean);
      const [hasX, hasY] = [quantities.includes('x'), quantities.includes('y')];
      if (hasX !== hasY) nearest ??= { line: lines.number, lacks: hasX ? 'y' : 'x' };
      if (!hasX || !hasY) continue;
      // A title may speak of x and y too, but it has more other words than the header has.
      const known = quantities.length / titles.length + (delimiter === ' ' ? 0 : 1);
      if (best && known <= best.known && titles.join() === best.titles.join()) break;
      if (!best || known >= best.known || delimiter !== ' ')
        best = {
          titles,
          delimiter,
          known,
          line: lines.number,
          body: text.slice(text.length - Math.max(0, lines.left)),
        };
      break;
    }
  }
  if (best) return best;
  if (nearest) throw report.faultAt(nearest.line, `the header has no column for ${nearest.lacks}`);
  throw report.fault(
    'is not XYZ, LAMMPS data or a dump, and has no header that names the columns of a table, such as x,y,radius',
  );
}

/** The units in a row under the header, if that is what it holds. */
export function unitsIn(cells: string[], columns: Column[]): string[] | undefined {
  const units = cells.map((cell) => cell.trim().replace(/^[([](.*)[)\]]$/, '$1'));
  const positions = columns.filter(({ quantity }) => quantity === 'x' || quantity === 'y');
  return positions.every(({ index }) => KNOWN_UNIT.test(units[index] ?? '')) ? units : undefined;
}

/** Nothing is converted, so all lengths must have one unit, in velocities too. */
export function refuseMixedUnits(columns: Column[], line: number, report: Report, units?: string[]): void {
  const kinds = [
    { pattern: /^(v?[xy]|radius|diameter)$/, part: 0 },
    { pattern: /^v[xy]$/, part: 1 },
  ];
  for (const { pattern, part } of kinds) {
    const stated = columns
      .filter(({ quantity }) => pattern.test(quantity))
      .map(({ title, index }) => {
        const unit = units?.[index] ?? splitUnit(title).unit ?? '';
        const base = unit
          .toLowerCase()
          .replace(/[µμ\ufffd]/g, 'u')
          .split(/\s*\/\s*|_per_|[\s_·*]/)[part];
        return { name: splitUnit(title).name.trim(), unit, base };
      })
      .filter(({ base }) => base);
    const odd = stated.find(({ base }) => base !== stated[0].base);
    if (!odd) continue;
    throw report.faultAt(
      line,
      `${quoted(stated[0].name)} is in ${quoted(stated[0].unit)} and ${quoted(odd.name)} in ${quoted(odd.unit)}: convert them to the same units`,
    );
  }
}
