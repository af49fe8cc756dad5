// The columns of the section Atoms in LAMMPS data, which depend on the atom style.
import { selectColumns, type ColumnChoice } from '../column-choice.js';
import { meaningsOf, type FileColumn } from '../columns.js';
import type { Span } from '../frame.js';
import { plainNumber } from '../numbers.js';
import { quoted, type Report } from '../report.js';
import { wordsOf } from '../text.js';

const STYLES = new Map(
  Object.entries({
    atomic: 'id type x y z',
    sphere: 'id type diameter density x y z',
    // LIGGGHTS's name for it.
    granular: 'id type diameter density x y z',
    charge: 'id type q x y z',
    dipole: 'id type q x y z mux muy muz',
    bond: 'id mol type x y z',
    angle: 'id mol type x y z',
    molecular: 'id mol type x y z',
    full: 'id mol type q x y z',
  }).map(([style, titles]) => [style, wordsOf(titles)]),
);
const ATOMIC = STYLES.get('atomic')!;
/** They may follow the columns of any style. */
export const IMAGE_FLAGS = ['ix', 'iy', 'iz'];

/** A hybrid style has the columns of `atomic`, and then those that each of its parts adds. */
const hybridOf = (parts: string[]): string[] => [
  ...new Set([...ATOMIC, ...parts.flatMap((part) => STYLES.get(part)!)]),
];

/** What a file that names no style may be. Each other style has the columns of one of these. */
const CANDIDATES = new Map([
  ...wordsOf('atomic sphere charge molecular full dipole').map(
    (style) => [style, STYLES.get(style)!] as const,
  ),
  ...['sphere', 'sphere molecular', 'molecular sphere', 'sphere charge', 'charge sphere'].map(
    (parts) => [`hybrid ${parts}`, hybridOf(wordsOf(parts))] as const,
  ),
]);

const WHOLE = ['id', 'type', 'mol', ...IMAGE_FLAGS];

/** By axis, as far as the header gives them. */
export type Bounds = Partial<Record<string, Span>>;

interface Atoms {
  /** The comment after the word Atoms, in lower case. */
  hint: string;
  line: number;
  sample: string[][];
  /** The names of all the file's sections, in lower case. */
  sections: string[];
  bounds: Bounds;
}

/** The titles of all the columns, if the rows have as many as the style, with or without image flags. */
function fitted(titles: string[], [{ length }]: string[][]): string[] | undefined {
  return [titles, [...titles, ...IMAGE_FLAGS]].find((all) => all.length === length);
}

/** A type may also be a name. */
const hasWholeNumbers = (titles: string[], sample: string[][], names = WHOLE): boolean =>
  titles.every(
    (title, k) => !names.includes(title) || sample.every((cells) => !(plainNumber(cells[k] ?? '') % 1)),
  );

const hasPlainFlags = (cells: string[]): boolean =>
  cells.slice(-3).every((cell) => /^-?\d+$/.test(cell) && Math.abs(Number(cell)) <= 512);

/** Each is a sign that the columns are the right ones, from the surest to the least sure. */
function signsFor(titles: string[], style: string, { sample, sections, bounds }: Atoms): boolean[] {
  const all = (title: string, test: (value: number) => boolean): boolean =>
    !titles.includes(title) || sample.every((cells) => test(plainNumber(cells[titles.indexOf(title)] ?? '')));
  const isWithin = (axis: string): boolean => {
    const { start = 0, length = Infinity } = bounds[axis] ?? {};
    return all(axis, (at) => length === Infinity || (at >= start && at <= start + length));
  };
  const [z, side] = [
    plainNumber(sample[0][titles.indexOf('z')]),
    Math.min(bounds.x?.length ?? Infinity, bounds.y?.length ?? Infinity),
  ];
  return [
    all('type', (type) => type > 0) &&
      all('density', (density) => density > 0) &&
      all('diameter', (size) => size > 0 && size <= side),
    all('z', (own) => Math.abs(own - z) <= 1e-6 * Math.min(side, 1e60)),
    // Only these two have their masses in a section, or else in a column, for certain.
    style === 'full'
      ? sections.includes('masses') || sections.includes('bonds')
      : style !== 'sphere' || !sections.includes('masses'),
    // LAMMPS writes image flags with no point, and counts up to 512 laps. A flat run makes none along z.
    !titles.includes('iz') || (all('iz', (laps) => laps === 0) && sample.every(hasPlainFlags)),
    isWithin('z'),
  ];
}

/** The styles that the rows may have, by name. Of those that give the same discs, only the first is kept. */
function possibleStyles(atoms: Atoms): [style: string, titles: string[]][] {
  let found = [...CANDIDATES].flatMap(([style, own]) => {
    const titles = fitted(own, atoms.sample);
    const isPossible = titles && style.startsWith(atoms.hint) && hasWholeNumbers(titles, atoms.sample);
    return isPossible ? [{ style, titles, signs: signsFor(titles, style, atoms) }] : [];
  });
  // A sign that no style shows is a fault of the file, which reading it will name.
  for (const k of found[0]?.signs.keys() ?? [])
    if (found.some(({ signs }) => signs[k])) found = found.filter(({ signs }) => signs[k]);
  const readings = found.map(({ titles }) => meaningsOf(titles).join());
  return found.flatMap(({ style, titles }, k) =>
    readings.indexOf(readings[k]) < k ? [] : [[style, titles]],
  );
}

/** The titles of a named style's columns, or else why they are not known. */
function namedTitles([style, ...parts]: string[], sample: string[][]): string[] | string {
  const unknown = (style === 'hybrid' ? parts : [style]).find((name) => !STYLES.has(name));
  if (unknown)
    return `the atom style must be one of ${[...STYLES.keys()].join(', ')}, hybrid, not ${quoted(unknown)}`;
  const own = style === 'hybrid' ? hybridOf(parts) : STYLES.get(style)!;
  const titles = fitted(own, sample);
  if (titles && hasWholeNumbers(titles, sample, IMAGE_FLAGS)) return titles;
  const flags = titles ? ', whose last three are no image flags' : '';
  return `the style ${style} has ${own.length} columns, but the rows have ${sample[0].length}${flags}`;
}

/** `above` is the text before the rows, whose title may name the parts of a hybrid style. */
export function atomColumns(
  atoms: Atoms,
  above: string,
  report: Report,
  choice?: ColumnChoice,
): FileColumn[] {
  const { sample, line } = atoms;
  const width = sample[0].length;
  const words = wordsOf(atoms.hint.replace(/\/\w+/g, '')).filter(Boolean);
  if (words.join() === 'hybrid')
    words.push(
      ...wordsOf(/\bhybrid([a-z \t]*)/i.exec(above)![1].toLowerCase()).filter((word) => STYLES.has(word)),
    );
  const isOpen = words.length === 0 || words.join() === 'hybrid';
  const possible = possibleStyles({ ...atoms, hint: words[0] === 'hybrid' ? 'hybrid' : '' });
  const names = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    possible.map(([style]) => style),
  );

  let known: string[] | string;
  if (!isOpen) known = namedTitles(words, sample);
  else if (possible.length === 1) known = possible[0][1];
  else if (possible.length === 0) known = `rows of ${width} values suit no atom style that is known`;
  else known = `the atom style may be ${names}: name it, as in "Atoms # ${possible[0][0]}"`;

  if (typeof known === 'string') {
    const guess = meaningsOf(possible[0]?.[1] ?? guessTitles(sample));
    return selectColumns({ meanings: [], guess, doubt: known, sample, line }, report, choice);
  }
  if (isOpen && !choice)
    report.assume(`names no atom style, so its ${width} columns are read as ${names}: ${known.join(' ')}`);
  const heading = { titles: known, meanings: meaningsOf(known), spares: known.map(() => true), sample, line };
  return selectColumns(heading, report, choice);
}

/** Most styles start with the id and the type, and have z in the first column after x and y that never changes. */
function guessTitles(sample: string[][]): string[] {
  const isSteady = (k: number): boolean => sample.every((cells) => cells[k] === sample[0][k]);
  const z = sample[0].findIndex((_, k) => k >= 4 && isSteady(k) && !isSteady(k - 1) && !isSteady(k - 2));
  return ['id', 'type', ...Array<string>(Math.max(0, z - 4)).fill(''), 'x', 'y', 'z'].slice(
    0,
    sample[0].length,
  );
}
