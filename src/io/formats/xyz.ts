// XYZ, plain or extended: a count, a comment that may hold key=value pairs, and a row for each disc.
import { columnFor, type ColumnName } from '../../core/columns.js';
import { SAMPLE_ROWS, guessMeanings } from '../column-advice.js';
import { selectColumns, type ColumnChoice } from '../column-choice.js';
import { MOST_COLUMNS, meaningsOf, type FileColumn, type Meaning } from '../columns.js';
import { momentOf, type Frame, type Span } from '../frame.js';
import {
  VECTORS,
  cellOf,
  halfDepthOf,
  rowOf,
  scalarsOf,
  type TextBlock,
  type Snapshot,
} from '../snapshot.js';
import { plainNumber } from '../numbers.js';
import { hintText, quoted, type Report } from '../report.js';
import { readValue } from '../rows.js';
import { wordsOf } from '../text.js';
import { ELEMENTS } from '../type-names.js';
import { frameReader, readCount, type FrameLines } from './counted-frames.js';

/** key=value in the comment. Closing quotes and brackets are optional, so a damaged line causes no slow backtracking. */
const PAIR =
  /(?:"(?:[^"\\]|\\.)*"?|([^\s="]+))(?:\s*=\s*("(?:[^"\\]|\\.)*"?|'[^']*'?|\{[^}]*\}?|\[(?:[^[\]]|\[[^[\]]*\]?)*\]?|\S*))?/g;
/** The tilt, as a share of a side's length, that rounding may leave in the lattice of a rectangle. */
const UPRIGHT = 1e-9;

/** The first rows of a frame, and the line of its comment. */
interface Opening {
  sample: string[][];
  line: number;
}

/** A table's title may be a number too, but then its rows have delimiters. */
export const isXyz = (opening: string): boolean =>
  /^\d+[ \t]*\n(?:.*(?:Properties|Lattice) *=|.*\n\s*[^\s,;|]+[ \t]+[-+.\d][^\n,;|]*(?:\n|$)|.*\n?$)/i.test(
    opening.trimStart(),
  );

/** The keys in lower case, and each value as a list. */
function pairsOf(comment: string): Map<string, string[]> {
  const pairs = [...comment.matchAll(PAIR)].filter(([, key, value]) => key && value !== undefined);
  return new Map(
    pairs.map(([, key, value]) => [key.toLowerCase(), wordsOf(value.replace(/["'{}[\],]/g, ' '))]),
  );
}

/** A title for each column of Properties: "pos:R:3" gives pos_x, pos_y and pos_z. */
function titlesOf(properties: string, line: number, report: Report): string[] {
  const parts = properties.split(':');
  const titles: string[] = [];
  for (let k = 0; k < parts.length; k += 3) {
    const [name, kind = '', width = ''] = parts.slice(k, k + 3);
    if (!/^[SRIL]$/i.test(kind) || !/^[1-9]\d*$/.test(width) || titles.length + Number(width) > MOST_COLUMNS)
      throw report.faultAt(
        line,
        `Properties must be a list such as species:S:1:pos:R:3, and is broken at ${quoted(parts.slice(k).join(':'))}`,
      );
    // ASE's Z is the atomic number.
    if (width === '1') titles.push(name !== 'Z' ? name : parts.includes('species') ? '' : 'species');
    else
      titles.push(
        ...Array.from(
          { length: Number(width) },
          (_, axis) => `${name}_${Number(width) > 3 ? axis : 'xyz'[axis]}`,
        ),
      );
  }
  return titles;
}

function extendedColumns(
  properties: string[],
  { sample, line }: Opening,
  report: Report,
  choice?: ColumnChoice,
): [FileColumn[], number] {
  const stated = titlesOf(properties.join(' '), line, report);
  // Some programs copy the usual Properties above rows that have no z.
  const titles =
    stated.length === 4 && sample[0]?.length === 3 && stated[3] === 'pos_z' ? stated.slice(0, 3) : stated;
  // Our files have the mass under OVITO's name and under ASE's, which ASE may since have changed.
  const spares = titles.map((title) => title === 'mass' && titles.includes('masses'));
  const meanings = meaningsOf(titles).map((meaning, k) => (spares[k] ? undefined : meaning));
  return [
    selectColumns(
      { titles, meanings, spares: spares.includes(true) ? spares : undefined, sample, line },
      report,
      choice,
    ),
    titles.length,
  ];
}

/** Plain XYZ has a species, x, y and z. Many programs use its count and comment for other columns. */
function plainColumns(
  comment: string,
  { sample, line }: Opening,
  report: Report,
  choice?: ColumnChoice,
): [FileColumn[], number] {
  const [cells = []] = sample;
  const width = Math.min(cells.length, MOST_COLUMNS);
  const hasName = Number.isNaN(plainNumber(cells[0] ?? ''));
  if (width === 2 && !hasName && !choice) choice = { byPosition: ['x', 'y'] };
  const usual: Meaning[] = width > 3 || hasName ? ['species', 'x', 'y', 'z'] : [];
  const meanings = Array.from({ length: width }, (_, k) => usual[k]);

  const words = wordsOf(comment.replace(/^\s*#|,/g, ' '));
  const titles = words.length === width && words.every((word) => /^\p{L}/u.test(word)) ? words : undefined;
  const named = meaningsOf(titles ?? []);
  const isHeader = named.includes('x') && named.includes('y');
  const guess = isHeader ? named : hasName && width <= 4 ? undefined : guessMeanings({ sample });
  const shownTitles = isHeader || (choice && 'byTitle' in choice) ? titles : undefined;
  const columns = selectColumns({ titles: shownTitles, meanings, guess, sample, line }, report, choice);
  if (!choice && guess && (isHeader ? named.indexOf('x') !== 1 || width > 4 : !hasName && width > 4)) {
    const [found, hint] = report.describeTable!();
    report.warn(
      'columns-guessed',
      `is read as species, x, y and z, which may be wrong. ${found}, ${hintText(hint!)}`,
    );
  }
  return [columns, width];
}

function boxOf(pairs: Map<string, string[]>, line: number, report: Report): Frame['box'] {
  const list = (key: string, lengths: number[]): string[] | undefined => {
    const values = pairs.get(key.toLowerCase());
    if (!values || lengths.includes(values.length)) return values;
    throw report.faultAt(line, `${key} must have ${lengths[0]} values, not ${values.length}`);
  };
  const numbers = (key: string, lengths: number[]): number[] | undefined =>
    list(key, lengths)?.map((cell) => readValue(key, cell, line, report));
  const lattice = numbers('Lattice', [9, 4]);
  if (!lattice?.some(Boolean)) return undefined;
  const [a, b] =
    lattice.length === 9
      ? [lattice.slice(0, 3), lattice.slice(3, 6)]
      : [lattice.slice(0, 2), lattice.slice(2)];
  const origin = numbers('Origin', [3, 2]) ?? numbers('cell_origin', [3, 2]) ?? [0, 0];
  const periodic = list('pbc', [3, 2, 1])?.map((flag) => {
    if (!/^(t|true|1|f|false|0)$/i.test(flag))
      throw report.faultAt(line, `pbc must be T or F, not ${quoted(flag)}`);
    return /^[t1]/i.test(flag);
  });
  const [x, y] = [a, b].map((side, k): Span => {
    if (!(side[k] > 0) || side.some((part, axis) => axis !== k && Math.abs(part) > UPRIGHT * side[k]))
      throw report.faultAt(
        line,
        'the Lattice is tilted or has an empty side, and discs need a rectangle along x and y',
      );
    return {
      start: origin[k],
      length: side[k],
      boundary: periodic && ((periodic[k] ?? periodic[0]) ? 'periodic' : 'wall'),
    };
  });
  return [x, y];
}

function readFrame(
  count: number,
  comment: string,
  lines: FrameLines,
  report: Report,
  choice?: ColumnChoice,
): Frame {
  const line = lines.number;
  const pairs = pairsOf(comment);
  const properties = pairs.get('properties');
  const opening = { sample: lines.peek(Math.min(count, SAMPLE_ROWS)).map(wordsOf), line };
  // The text ends here, which taking the rows reports.
  if (opening.sample.length === 0 || opening.sample[0].length < 2) lines.eachRow(count);
  const table = lines.table(
    count,
    ...(properties
      ? extendedColumns(properties, opening, report, choice)
      : plainColumns(comment, opening, report, choice)),
  );
  // LAMMPS's own plain XYZ has "Atoms. Timestep: 100".
  const step = (pairs.get('step') ?? pairs.get('timestep'))?.[0] ?? /Timestep: (\d+)/i.exec(comment)?.[1];
  return { ...table, box: boxOf(pairs, line, report), moment: momentOf(step, pairs.get('time')?.[0]) };
}

export const readXyz = frameReader((first, lines, report, choice) => {
  const count = readCount(first, lines.number, report);
  // The comment may be empty, so an empty line is passed over only where the true comment follows.
  const isExtended = /(Properties|Lattice) *=/i.test(lines.peek(1).join());
  const comment = lines.within(isExtended ? lines.nextFilled() : lines.next());
  const [symbol, ...rest] = wordsOf(comment);
  const isRow = ELEMENTS.includes(symbol) && rest.length > 1 && rest.map(plainNumber).every(Number.isFinite);
  if (isRow && lines.peek(count).filter((row) => /\s/.test(row)).length < count)
    throw report.faultAt(
      lines.number,
      'a comment must come between the count and the rows: add a line, even an empty one',
    );
  return { count, read: () => readFrame(count, comment, lines, report, choice) };
});

/**
 * The species written for each type. ASE needs an element, and OVITO colours by it, so the first are
 * those that it shows in blue, red, green, yellow, purple, orange, cyan and grey. H and He are white.
 */
const SPECIES = [...new Set([...wordsOf('N O Cl S Na P Ar C'), ...ELEMENTS.slice(3)])];

/** OVITO reads `velo` and `mass`. ASE reads `masses` and `momenta`, and without them takes the species at rest. */
export function formatXyz({ particles, box, step, time }: Snapshot): TextBlock {
  const { mass, vx, vy } = particles;
  const depth = halfDepthOf(particles);
  const isLabel = (name: ColumnName): number => Number(columnFor(name).type === 'u32');
  const scalars = scalarsOf(particles).sort((a, b) => isLabel(a) - isLabel(b));
  const properties = scalars.map((name) => `${name}:${isLabel(name) ? 'I' : 'R'}:1`);
  const pairs = [
    `Lattice="${box.width} 0 0 0 ${box.height} 0 0 0 ${2 * depth}"`,
    `Origin="${box.origin[0]} ${box.origin[1]} ${-depth}"`,
    `Properties=species:S:1:pos:R:3:velo:R:3:${properties.join(':')}:masses:R:1:momenta:R:3`,
    `pbc="${[box.x, box.y].map((boundary) => (boundary === 'periodic' ? 'T' : 'F')).join(' ')} F"`,
    `step=${step} time=${time}`,
  ];
  return {
    header: `${particles.id.length}\n${pairs.join(' ')}\n`,
    row: rowOf([
      (i) => SPECIES[particles.type[i] % SPECIES.length],
      ...[...VECTORS, ...scalars].map((name) => cellOf(particles, name)),
      (i) => `${mass[i]} ${mass[i] * vx[i]} ${mass[i] * vy[i]} 0`,
    ]),
  };
}
