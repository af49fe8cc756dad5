// XYZ, plain or extended: a count, a comment that may hold key=value pairs, and a row for each disc.
import { rangeOf } from '../../scene/units.js';
import { MOST_COLUMNS, columnsOf } from '../columns.js';
import { momentOf, type Frame, type Layout, type Snapshot, type Span } from '../frame.js';
import { plainNumber } from '../numbers.js';
import { quoted, type Report } from '../report.js';
import { readValue } from '../rows.js';
import { wordsOf } from '../text.js';
import { ELEMENTS } from '../type-names.js';
import { frameReader, readCount, type FrameLines } from './counted-frames.js';

/** No part has to be closed, so that a damaged line cannot make the search go back. */
const PAIR =
  /(?:"(?:[^"\\]|\\.)*"?|([^\s="]+))(?:\s*=\s*("(?:[^"\\]|\\.)*"?|'[^']*'?|\{[^}]*\}?|\[(?:[^[\]]|\[[^[\]]*\]?)*\]?|\S*))?/g;
/** Of a side: the tilt that rounding leaves in the lattice of a rectangle. */
const UPRIGHT = 1e-9;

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

/** With no Properties, the first row shows whether there is a z, and how many other columns. */
function plainTitles(cells: string[]): string[] {
  const isFlat = cells.length === 3 && Number.isNaN(plainNumber(cells[0]));
  const others = cells.slice(4, MOST_COLUMNS).map((_, k) => `column ${k + 5}`);
  return ['species', 'x', 'y', ...(isFlat ? [] : ['z']), ...others];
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

function readFrame(count: number, comment: string, lines: FrameLines, report: Report): Frame {
  const line = lines.number;
  const pairs = pairsOf(comment);
  const properties = pairs.get('properties');
  const titles = properties
    ? titlesOf(properties.join(' '), line, report)
    : plainTitles(wordsOf(lines.peekFilled() ?? ''));
  const table = lines.table(count, columnsOf(titles, line, report), titles.length);
  // LAMMPS's own plain XYZ has "Atoms. Timestep: 100".
  const step = (pairs.get('step') ?? pairs.get('timestep'))?.[0] ?? /Timestep: (\d+)/i.exec(comment)?.[1];
  return { ...table, box: boxOf(pairs, line, report), moment: momentOf(step, pairs.get('time')?.[0]) };
}

export const readXyz = frameReader((first, lines, report) => {
  const count = readCount(first, lines.number, report);
  // The comment may be empty, so an empty line is passed over only where the true comment follows.
  const isExtended = /(Properties|Lattice) *=/i.test(lines.peekFilled() ?? '');
  const comment = lines.within(isExtended ? lines.nextFilled() : lines.next());
  return { count, read: () => readFrame(count, comment, lines, report) };
});

/** ASE needs every species to be an element, so a type is also written as the element with its number. */
export function xyzLayout({ particles, box, step, time }: Snapshot): Layout {
  const { id, x, y, vx, vy, radius, mass, type } = particles;
  const depth = rangeOf(radius).most;
  const pairs = [
    `Lattice="${box.width} 0 0 0 ${box.height} 0 0 0 ${2 * depth}"`,
    `Origin="${box.origin[0]} ${box.origin[1]} ${-depth}"`,
    'Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:id:I:1:type:I:1',
    `pbc="${[box.x, box.y].map((boundary) => (boundary === 'periodic' ? 'T' : 'F')).join(' ')} F"`,
    `step=${step} time=${time}`,
  ];
  return {
    header: `${id.length}\n${pairs.join(' ')}\n`,
    row: (i) =>
      `${ELEMENTS[type[i]] ?? 'X'} ${x[i]} ${y[i]} 0 ${vx[i]} ${vy[i]} 0 ${radius[i]} ${mass[i]} ${id[i]} ${type[i]}\n`,
  };
}
