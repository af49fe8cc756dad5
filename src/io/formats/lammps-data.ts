// The data files of LAMMPS: a title, a header, and sections of which three matter here.
import { grouped } from '../../model/errors.js';
import { LIMITS } from '../../model/limits.js';
import type { Column, Quantity } from '../columns.js';
import { momentOf, type Frame, type Reader, type Span } from '../frame.js';
import { listed, quoted, type Report } from '../report.js';
import { Rows, readValue, type Table } from '../rows.js';
import { Lines, warnIfBrokenOff, wordsOf } from '../text.js';
import { readCount } from './counted-frames.js';
import { readBounds, refuseTilt } from './lammps-box.js';

/** The columns of Atoms, which three image flags may follow. A dash is a molecule or a charge. */
const STYLES = new Map(
  Object.entries({
    atomic: 'id type x y z',
    sphere: 'id type diameter density x y z',
    charge: 'id type - x y z',
    bond: 'id - type x y z',
    angle: 'id - type x y z',
    molecular: 'id - type x y z',
    full: 'id - type - x y z',
  }).map(([style, names]) => [style, wordsOf(names)]),
);
const IMAGE_FLAGS = 3;
const MOST_SECTIONS = 100;

interface Section {
  name: string;
  /** The comment after the name. For Atoms it is the style. */
  hint: string;
  line: number;
  body: string;
  rows: number;
  /** Of the first row. */
  width: number;
}

export const isData = (opening: string): boolean =>
  /^[ \t]*\d+[ \t]+atoms[ \t]*(#|$)/im.test(opening) &&
  /\sxlo[ \t]+xhi|^[ \t]*Atoms[ \t]*(#|$)|\satom[ \t]+types/im.test(opening);

const cellsOf = (line: string): string[] => wordsOf(line.split('#', 1)[0]);

/** The header, and the sections by their names in lower case. */
function outline(
  text: string,
  report: Report,
): { count: number; box: Frame['box']; sections: Map<string, Section> } {
  const lines = new Lines(text, report);
  const sections = new Map<string, Section>();
  const spans: Partial<Record<string, Span>> = {};
  let count: number | undefined;
  let section: Section | undefined;
  for (let line = lines.nextFilled(); line; line = lines.nextFilled()) {
    const isName = /^[a-z]\w*(\s+[a-z]\w*)*\s*(#|$)/i.test(line);
    if (section && !isName) {
      section.width ||= cellsOf(line).length;
      section.rows++;
      continue;
    }
    const cells = cellsOf(line);
    const keyword = cells
      .filter((cell) => /^[a-z]/i.test(cell))
      .join(' ')
      .toLowerCase();
    // Nothing above the count is a section: it is the title.
    if (isName && count !== undefined) {
      if (sections.has(keyword))
        throw report.faultAt(lines.number, `the section ${quoted(cells.join(' '))} comes twice`);
      if (sections.size === MOST_SECTIONS)
        throw report.faultAt(lines.number, `there are over ${MOST_SECTIONS} sections, which is the limit`);
      const hint = (line.split('#')[1] ?? '').trim().toLowerCase();
      section = { name: cells.join(' '), hint, line: lines.number, body: lines.rest, rows: 0, width: 0 };
      sections.set(keyword, section);
    } else if (keyword === 'atoms' && cells.length === 2) count = readCount(cells[0], lines.number, report);
    else if (/^([xy])lo \1hi$/.test(keyword))
      spans[keyword[0]] = readBounds(cells, keyword[0] as 'x' | 'y', lines.number, report);
    else if (keyword === 'xy xz yz') refuseTilt(cells[0], lines.number, report);
    else if (/^[ab]vec$/.test(keyword))
      throw report.faultAt(lines.number, 'the box must be given as xlo xhi and ylo yhi');
    else if (count !== undefined && !keyword)
      throw report.faultAt(lines.number, `the name of a section must come before ${quoted(line)}`);
  }
  warnIfBrokenOff(lines, report);
  const { x, y } = spans;
  if (count === undefined) throw report.fault('does not count its atoms above its sections');
  if (!x !== !y) throw report.fault(`has no line ${x ? '"ylo yhi"' : '"xlo xhi"'} in its header`);
  return { count, box: x && y && [x, y], sections };
}

function eachRow(
  { name, body, line, rows, width }: Section,
  report: Report,
  visit: (cells: string[], line: number) => void,
): void {
  const lines = new Lines(body, report, line);
  for (let i = 0; i < rows; i++) {
    const cells = cellsOf(lines.nextFilled()!);
    if (cells.length !== width)
      throw report.faultAt(
        lines.number,
        `the row has ${cells.length} values, but the first row of ${name} has ${width}`,
      );
    visit(cells, lines.number);
  }
}

/** Seven columns may be "sphere" or "full", but only "full" has Masses or Bonds. */
function styleOf({ hint, line, width }: Section, sections: Map<string, Section>, report: Report): string[] {
  const fits = ({ length }: string[]): boolean => width === length || width === length + IMAGE_FLAGS;
  const named = hint.split(/[\s/]/)[0];
  if (named) {
    const names = STYLES.get(named);
    if (!names)
      throw report.faultAt(
        line,
        `the atom style must be one of ${[...STYLES.keys()].join(', ')}, not ${quoted(named)}`,
      );
    if (!fits(names))
      throw report.faultAt(
        line,
        `the style ${named} has ${names.length} columns, but the rows have ${width}`,
      );
    return names;
  }
  const mayBeFull = sections.has('masses') || sections.has('bonds');
  const guess = ['atomic', ...(mayBeFull ? [] : ['sphere'])].find((style) => fits(STYLES.get(style)!));
  if (!guess)
    throw report.faultAt(
      line,
      `rows of ${width} values leave the atom style open: name it, as in "Atoms # sphere"`,
    );
  report.assume(`names no atom style, so its ${width} columns are read as ${guess}`);
  return STYLES.get(guess)!;
}

function readAtoms(atoms: Section, names: string[], report: Report): Table {
  const columns = names.map((title, index): Column => ({ index, title, quantity: title as Quantity }));
  const rows = new Rows(
    columns.filter(({ title }) => title !== '-'),
    report,
  );
  eachRow(atoms, report, (cells, line) => rows.add(cells, line));
  const table = rows.finish();
  const { diameter, density } = table.values;
  // LAMMPS takes them for spheres, even in two dimensions.
  if (diameter && density) table.values.mass = diameter.map((d, i) => (density[i] * Math.PI * d * d * d) / 6);
  return table;
}

function addMasses(section: Section, { values, lines }: Table, report: Report): void {
  if (section.rows > LIMITS.discs)
    throw report.faultAt(section.line, 'Masses has more rows than there can be discs', 'too-large');
  const masses = new Map<number, number>();
  eachRow(section, report, ([type, mass = '', more], line) => {
    if (more) throw report.faultAt(line, 'a row of Masses must have only a type and a mass');
    const key = readValue('type', type, line, report);
    if (masses.has(key)) throw report.faultAt(line, `the type ${key} already has a mass`);
    masses.set(key, readValue('mass', mass, line, report));
  });
  values.mass = values.type!.map((type, i) => {
    if (!masses.has(type)) throw report.faultAt(lines[i], `the type ${type} is not in Masses`);
    return masses.get(type)!;
  });
}

function addVelocities(section: Section, { values }: Table, report: Report): void {
  if (section.width !== 4 && section.width !== 7)
    throw report.faultAt(
      section.line,
      `the rows of Velocities must have 4 or 7 values, not ${section.width}`,
    );
  const waiting = new Map<number, number>();
  values.id!.forEach((id, i) => waiting.set(id, i));
  // Two atoms share an id, which is refused later with the lines of both.
  if (waiting.size < values.x.length) return;
  const [vx, vy, vz, spin] = Array.from({ length: 4 }, () => new Float64Array(waiting.size));
  eachRow(section, report, (cells, line) => {
    const id = readValue('id', cells[0], line, report);
    const i = waiting.get(id);
    if (i === undefined)
      throw report.faultAt(line, `the id ${id} is not in Atoms, or already has a velocity`);
    waiting.delete(id);
    const [x, y, z, ...spins] = cells.slice(1).map((cell) => readValue('velocity', cell, line, report));
    [vx[i], vy[i], vz[i], spin[i]] = [x, y, z, Number(spins.some(Boolean))];
  });
  Object.assign(values, { vx, vy, vz }, spin.includes(1) && { spin });
}

export const readData: Reader = (text, wanted, report) => {
  if (wanted !== 0) return { frames: 1 };
  const { count, box, sections } = outline(text, report);
  const [atoms, masses, velocities] = ['atoms', 'masses', 'velocities'].map((name) => sections.get(name));
  if (!atoms) throw report.fault('has no section Atoms');
  for (const section of [atoms, velocities]) {
    if (section && section.rows !== count)
      throw report.faultAt(
        section.line,
        `${section.name} has ${grouped(section.rows)} rows, but the header counts ${grouped(count)} atoms`,
      );
  }
  if (count === 0) throw report.fault('has no discs');
  const table = readAtoms(atoms, styleOf(atoms, sections, report), report);
  if (masses && !table.values.mass) addMasses(masses, table, report);
  if (velocities) addVelocities(velocities, table, report);
  const used = [atoms, velocities, table.values.density ? undefined : masses];
  const ignored = [...sections.values()].filter((section) => !used.includes(section));
  if (ignored.length > 0)
    report.assume(`has sections that are not used: ${listed(ignored.map(({ name }) => quoted(name)))}`);
  const moment = momentOf(/^.*timestep = (\d+)/i.exec(text)?.[1]);
  return { frames: 1, frame: { ...table, box, moment } };
};
