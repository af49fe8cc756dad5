// The text dumps of LAMMPS, in the styles "atom" and "custom".
import { COLUMN_NAMES } from '../../core/columns.js';
import { rangeOf } from '../../scene/units.js';
import { spanBetween } from '../box.js';
import { SAMPLE_ROWS } from '../column-advice.js';
import { selectColumns, type ColumnChoice } from '../column-choice.js';
import { MOST_COLUMNS, lammpsKeyword, type Quantity } from '../columns.js';
import { momentOf, type Frame, type Span } from '../frame.js';
import { VECTORS, cellOf, rowOf, scalarsOf, type TextBlock, type Snapshot } from '../snapshot.js';
import { quoted, type Report } from '../report.js';
import { wordsOf } from '../text.js';
import { frameReader, readCount, type FrameLines } from './counted-frames.js';
import { IMAGE_FLAGS } from './lammps-styles.js';
import {
  COUNTED_FROM_1,
  boundariesOf,
  boundsOf,
  cellFor,
  imageCells,
  offsetOf,
  readBounds,
  refuseTilt,
} from './lammps.js';

const AXES = ['x', 'y', 'z'] as const;

type Keywords = [Quantity, string[]];

/** Of a quantity's keywords, the first that a dump has is read. A position may be unwrapped (u) or scaled (s). */
const KEYWORDS = new Map<Quantity, string[]>([
  ...COLUMN_NAMES.map((name): Keywords => [name, [`jostle_${name}`, lammpsKeyword(name)]]),
  ...AXES.map((axis): Keywords => [axis, ['', 'u', 's', 'su'].map((form) => axis + form)]),
  ['species', ['element']],
  ['vz', ['vz']],
  ['diameter', ['diameter']],
]);

/** The items that have one value, on the next line. */
const SHORT_ITEMS = ['TIMESTEP', 'TIME', 'UNITS'];

interface Bounds {
  spans: Span[];
  /** Such as "pp" or "fs", for each axis. Old dumps have none. */
  flags: string[];
}

export const isDump = (opening: string): boolean =>
  /^[ \t]*ITEM:[^\S\n]*(TIME|UNITS|NUMBER OF)/im.test(opening);

function readBox(words: string[], lines: FrameLines, report: Report): Bounds {
  const isTriclinic = words[0] === 'xy';
  const flags = words.slice(isTriclinic ? 3 : 0);
  if (!/^((pp|[fsm]{2}) ?){3}$|^$/.test(flags.join(' ')))
    throw report.faultAt(
      lines.number,
      `the box must be upright, with boundaries such as "pp ff pp", not ${quoted(words.join(' '))}`,
    );
  const spans = AXES.map((axis) => {
    const cells = wordsOf(lines.within(lines.nextFilled()));
    if (cells.length !== (isTriclinic ? 3 : 2))
      throw report.faultAt(
        lines.number,
        `the bounds of ${axis} must come here, not ${quoted(cells.join(' '))}`,
      );
    if (isTriclinic) refuseTilt(cells[2], lines.number, report);
    return readBounds(cells, axis, lines.number, report);
  });
  return { spans, flags };
}

/** LAMMPS moves a shrink-wrapped side only now and then, so discs may have passed it. */
function widened(span: Span, centres: Float64Array, axis: string, report: Report): Span {
  const { least, most } = rangeOf(centres);
  const end = span.start + span.length;
  const isWider = least < span.start || most > end;
  report.assume(
    `is shrink-wrapped in ${axis}, so it gets walls at its ${isWider ? 'outermost discs' : 'bounds'}`,
  );
  return isWider ? spanBetween(Math.min(least, span.start), Math.max(most, end)) : span;
}

function readAtoms(
  titles: string[],
  count: number,
  { spans, flags }: Bounds,
  lines: FrameLines,
  report: Report,
  choice?: ColumnChoice,
): Omit<Frame, 'moment'> {
  if (titles.length > MOST_COLUMNS)
    throw report.faultAt(lines.number, `there are over ${MOST_COLUMNS} columns, which is the limit`);
  const keywords = titles.map((title) => title.toLowerCase());
  const chosen = new Map(
    [...KEYWORDS].map(([quantity, names]) => [names.find((name) => keywords.includes(name)), quantity]),
  );
  const columns = selectColumns(
    {
      titles,
      meanings: keywords.map(
        (keyword) => chosen.get(keyword) ?? (/^(omega|angmom)[xyz]$/.test(keyword) ? 'rotation' : undefined),
      ),
      spares: keywords.map((keyword) =>
        [...KEYWORDS.values(), IMAGE_FLAGS].some((names) => names.includes(keyword)),
      ),
      sample: lines.peek(Math.min(count, SAMPLE_ROWS)).map(wordsOf),
      line: lines.number,
    },
    report,
    choice,
  );
  const table = lines.table(count, columns, titles.length);
  AXES.forEach((axis, k) => {
    const { start, length } = spans[k];
    if (columns.some(({ quantity, title }) => quantity === axis && /^[xyz]su?$/i.test(title)))
      table.values[axis] = table.values[axis]!.map((scaled) => start + scaled * length);
  });
  const [x, y] = (['x', 'y'] as const).map((axis, k): Span => {
    if (!flags[k]) return spans[k];
    const span = /[sm]/.test(flags[k]) ? widened(spans[k], table.values[axis], axis, report) : spans[k];
    return { ...span, boundary: flags[k] === 'pp' ? 'periodic' : 'wall' };
  });
  return { ...table, box: [x, y] };
}

export const readDump = frameReader((first, lines, report, choice) => {
  let count: number | undefined;
  let bounds: Bounds | undefined;
  const items: Partial<Record<string, string>> = {};
  for (let line = first; ; line = lines.within(lines.nextFilled())) {
    if (/^I/i.test(line)) lines.within(line);
    const [, item = '', rest = ''] =
      /^ITEM: ?(NUMBER OF ATOMS|BOX BOUNDS|\w+)(.*)$/i.exec(wordsOf(line).join(' ')) ?? [];
    const name = item.toUpperCase();
    if (SHORT_ITEMS.includes(name)) items[name] = lines.within(lines.nextFilled());
    else if (name === 'NUMBER OF ATOMS' && count === undefined)
      count = readCount(lines.within(lines.nextFilled()), lines.number, report);
    else if (name === 'BOX BOUNDS' && !bounds) bounds = readBox(wordsOf(rest.toLowerCase()), lines, report);
    else if (name === 'ATOMS' && count !== undefined && bounds) {
      const [rows, box] = [count, bounds];
      const moment = momentOf(items.TIMESTEP, items.TIME);
      return {
        count,
        read: () => ({ ...readAtoms(wordsOf(rest), rows, box, lines, report, choice), moment }),
      };
    } else {
      const due =
        line === first
          ? 'TIMESTEP'
          : count === undefined
            ? 'NUMBER OF ATOMS'
            : bounds
              ? 'ATOMS'
              : 'BOX BOUNDS';
      throw report.faultAt(lines.number, `"ITEM: ${due}" must come here, not ${quoted(line)}`);
    }
  }
});

/** Where an id or a type is written with 1 added, a last column keeps the true values. */
export function formatDump(snapshot: Snapshot): TextBlock {
  const { particles, step } = snapshot;
  const keywords = [...new Set([...COUNTED_FROM_1, ...VECTORS, ...scalarsOf(particles).map(lammpsKeyword)])];
  const raised = COUNTED_FROM_1.filter((name) => offsetOf(particles[name]));
  const images = imageCells(snapshot);
  const header = [
    'ITEM: TIMESTEP',
    step,
    'ITEM: NUMBER OF ATOMS',
    particles.id.length,
    `ITEM: BOX BOUNDS ${boundariesOf(snapshot)
      .map((flag) => flag + flag)
      .join(' ')}`,
    ...boundsOf(snapshot),
    `ITEM: ATOMS ${[...keywords, ...IMAGE_FLAGS.slice(0, images.length), ...raised.map((name) => `jostle_${name}`)].join(' ')}\n`,
  ];
  return {
    header: header.join('\n'),
    row: rowOf([
      ...keywords.map((keyword) => cellFor(particles, keyword)),
      ...images,
      ...raised.map((name) => cellOf(particles, name)),
    ]),
  };
}
