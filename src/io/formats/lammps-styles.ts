// The columns of the section Atoms in LAMMPS data, which depend on the atom style.
import { selectColumns, type ColumnChoice } from '../column-choice.js';
import { meaningsOf, type FileColumn } from '../columns.js';
import { quoted, type Report } from '../report.js';
import { wordsOf } from '../text.js';

const STYLES = new Map(
  Object.entries({
    atomic: 'id type x y z',
    sphere: 'id type diameter density x y z',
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

interface Atoms {
  /** The comment after the word Atoms, in lower case. */
  hint: string;
  line: number;
  sample: string[][];
  /** The names of all the file's sections, in lower case. */
  sections: string[];
}

/** The titles of the style's columns, or else why they are not known. `above` is the text before the rows. */
function titlesOf({ hint, sample, sections }: Atoms, above: string): string[] | string {
  const width = sample[0].length;
  const fits = ({ length }: string[]): boolean => width === length || width === length + IMAGE_FLAGS.length;
  const [style, ...parts] = wordsOf(hint.replace(/\/\w+/g, ''));
  if (!style) {
    // Seven columns may be "sphere" or "full", but only "full" has Masses or Bonds.
    const mayBeFull = sections.includes('masses') || sections.includes('bonds');
    return (
      [ATOMIC, ...(mayBeFull ? [] : [STYLES.get('sphere')!])].find(fits) ??
      `rows of ${width} values leave the atom style open: name it, as in "Atoms # sphere"`
    );
  }
  let titles = STYLES.get(style);
  if (style === 'hybrid') {
    const inTitle = wordsOf(/\bhybrid([a-z \t]*)/i.exec(above)![1].toLowerCase());
    const styles = parts.length > 0 ? parts : inTitle.filter((word) => STYLES.has(word));
    if (styles.length === 0)
      return 'the style hybrid leaves the columns open: name its parts, as in "Atoms # hybrid sphere bond"';
    const unknown = styles.find((part) => !STYLES.has(part));
    if (unknown) return `the columns of the atom style ${quoted(unknown)} are not known`;
    titles = [...new Set([...ATOMIC, ...styles.flatMap((part) => STYLES.get(part)!)])];
  }
  if (!titles)
    return `the atom style must be one of ${[...STYLES.keys()].join(', ')}, hybrid, not ${quoted(style)}`;
  return fits(titles)
    ? titles
    : `the style ${style} has ${titles.length} columns, but the rows have ${width}`;
}

/** Most styles start with the id and the type, and end with the position and perhaps the image flags. */
function guessTitles(sample: string[][]): string[] {
  const width = sample[0].length;
  const hasFlags =
    width >= 8 && sample.every((cells) => cells.slice(-3).every((cell) => /^-?\d+$/.test(cell)));
  const between = Math.max(0, width - ATOMIC.length - (hasFlags ? IMAGE_FLAGS.length : 0));
  return ['id', 'type', ...Array<string>(between).fill(''), 'x', 'y', 'z'].slice(0, width);
}

export function atomColumns(
  atoms: Atoms,
  above: string,
  report: Report,
  choice?: ColumnChoice,
): FileColumn[] {
  const { hint, sample, line } = atoms;
  const known = titlesOf(atoms, above);
  if (typeof known === 'string') {
    const guess = meaningsOf(hint.startsWith('hybrid') ? ATOMIC : guessTitles(sample));
    return selectColumns({ meanings: [], guess, doubt: known, sample, line }, report, choice);
  }
  if (!hint && !choice)
    report.assume(
      `names no atom style, so its ${sample[0].length} columns are read as ${known === ATOMIC ? 'atomic' : 'sphere'}`,
    );
  const titles = [...known, ...IMAGE_FLAGS].slice(0, sample[0].length);
  return selectColumns(
    { titles, meanings: meaningsOf(titles), spares: titles.map(() => true), sample, line },
    report,
    choice,
  );
}
