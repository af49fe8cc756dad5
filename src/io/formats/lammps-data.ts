// The data files of LAMMPS: a title, a header, and sections of which five matter here.
import { grouped } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import type { Spring } from '../../scene/forces/schema.js';
import { rangeOf } from '../../scene/units.js';
import { sortBonds, springOf, type FileBond, type SortedBonds } from '../bonds.js';
import type { ColumnChoice } from '../column-choice.js';
import { meaningsOf } from '../columns.js';
import { momentOf, type Frame, type Reader } from '../frame.js';
import { plainNumber } from '../numbers.js';
import { rowOf, type Cell, type TextBlock, type Snapshot } from '../snapshot.js';
import { Report, listed, quoted } from '../report.js';
import { Rows, readValue, type Table } from '../rows.js';
import { Lines, warnIfBrokenOff, wordsOf } from '../text.js';
import { readCount } from './counted-frames.js';
import { atomColumns, type Bounds } from './lammps-styles.js';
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

const MOST_SECTIONS = 100;
/** The rows from which a style is told. */
const SAMPLE_ROWS = 10_000;
/** The columns of Velocities. Only spheres have the second three, and only some hybrid styles the last. */
const VELOCITIES = wordsOf('id vx vy vz omegax omegay omegaz angmomx angmomy angmomz');

interface Section {
  name: string;
  /** The comment after the name. For Atoms it is the style. */
  hint: string;
  line: number;
  body: string;
  rows: number;
  /** How many values its first row has. */
  width: number;
}

export const isData = (opening: string): boolean =>
  /^[ \t]*\d+[^\S\n]+atoms[ \t]*(#|$)/im.test(opening) &&
  /\sxlo\s+xhi|^[ \t]*Atoms[ \t]*(#|$)|\satom[ \t]+types/im.test(opening);

const cellsOf = (line: string): string[] => wordsOf(line.split('#', 1)[0]);

/** The header, and the sections by their names in lower case. */
function readOutline(
  text: string,
  report: Report,
): { count: number; bounds: Bounds; sections: Map<string, Section> } {
  const lines = new Lines(text, report);
  const sections = new Map<string, Section>();
  const spans: Bounds = {};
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
      const hint = wordsOf(line.split('#')[1] ?? '')
        .join(' ')
        .toLowerCase();
      section = { name: cells.join(' '), hint, line: lines.number, body: lines.rest, rows: 0, width: 0 };
      sections.set(keyword, section);
    } else if (keyword === 'atoms' && cells.length === 2) count = readCount(cells[0], lines.number, report);
    else if (/^([xyz])lo \1hi$/.test(keyword))
      spans[keyword[0]] = readBounds(cells, keyword[0] as 'x' | 'y' | 'z', lines.number, report);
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
  return { count, bounds: spans, sections };
}

function eachRow(
  { name, body, line, rows, width }: Section,
  report: Report,
  visit: (cells: string[], line: number, text: string) => void,
): void {
  const lines = new Lines(body, report, line);
  for (let i = 0; i < rows; i++) {
    const text = lines.nextFilled()!;
    const cells = cellsOf(text);
    if (cells.length !== width)
      throw report.faultAt(
        lines.number,
        `the row has ${cells.length} values, but the first row of ${name} has ${width}`,
      );
    visit(cells, lines.number, text);
  }
}

function readAtoms(
  atoms: Section,
  sections: Map<string, Section>,
  bounds: Bounds,
  above: string,
  report: Report,
  choice?: ColumnChoice,
): Table {
  const sample = new Lines(atoms.body, report).peek(Math.min(atoms.rows, SAMPLE_ROWS)).map(cellsOf);
  const facts = { hint: atoms.hint, line: atoms.line, sample, sections: [...sections.keys()], bounds };
  const rows = new Rows(atomColumns(facts, above, report, choice), report);
  const notedMasses: number[] = [];
  eachRow(atoms, report, (cells, line, row) => {
    rows.add(cells, line);
    notedMasses.push(Number(/#\smass\s(\S+)$/.exec(row)?.[1]));
  });
  const table = rows.finish();
  const { radius, diameter = radius?.map((r) => 2 * r), density } = table.values;
  // LAMMPS takes them for spheres, even in two dimensions.
  if (diameter && density)
    table.values.mass ??= diameter.map((d, i) => {
      const mass = (density[i] * Math.PI * d * d * d) / 6;
      // The way through a density loses the last digit of a mass, so our files note it in a comment.
      return Math.abs(notedMasses[i] / mass - 1) < 1e-12 ? notedMasses[i] : mass;
    });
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
  if (![4, 7, 10].includes(section.width))
    throw report.faultAt(
      section.line,
      `the rows of Velocities must have 4, 7 or 10 values, not ${section.width}`,
    );
  const waiting = new Map<number, number>();
  values.id!.forEach((id, i) => waiting.set(id, i));
  // Two atoms share an id, which is refused later with the lines of both.
  if (waiting.size < values.x.length) return;
  const titles = VELOCITIES.slice(0, section.width);
  // A report of its own, as the other would add the columns of Atoms to a refusal.
  const rows = new Rows(
    meaningsOf(titles).map((quantity, index) => ({ index, title: titles[index], quantity: quantity! })),
    new Report(report.name),
  );
  eachRow(section, report, (cells, line) => rows.add(cells, line));
  const {
    values: { id: ids, ...velocities },
    lines,
  } = rows.finish();
  const rowOfAtom = new Uint32Array(waiting.size);
  ids!.forEach((id, row) => {
    const atom = waiting.get(id);
    if (atom === undefined)
      throw report.faultAt(lines[row], `the id ${id} is not in Atoms, or already has a velocity`);
    waiting.delete(id);
    rowOfAtom[atom] = row;
  });
  for (const [name, column] of Object.entries(velocities))
    Object.assign(values, { [name]: column.map((_, atom) => column[rowOfAtom[atom]]) });
}

/** By bond type. LAMMPS's energy is K (r - r0)², and our files note in a comment where a bond breaks. */
function readSprings(section: Section, report: Report): Map<string, Spring | undefined> {
  const springs = new Map<string, Spring | undefined>();
  eachRow(section, report, ([type, half, length], _line, row) => {
    const maxForce = Number(/#\smaxForce\s(\S+)$/.exec(row)?.[1]);
    springs.set(type, springOf(2 * plainNumber(half), plainNumber(length), maxForce));
  });
  return springs;
}

/** With the rows of Atoms in the place of ids, which may yet lose an offset. */
function readBonds(
  section: Section,
  springs: Section | undefined,
  ids: Float64Array,
  report: Report,
): FileBond[] {
  if (section.rows > LIMITS.bonds)
    throw report.faultAt(
      section.line,
      `there are over ${grouped(LIMITS.bonds)} bonds, which is the limit`,
      'too-large',
    );
  const [rowOfId, kinds] = [
    new Map(Array.from(ids, (id, i) => [id, i])),
    springs && readSprings(springs, report),
  ];
  const bonds: FileBond[] = [];
  eachRow(section, report, ([, type, ...ends], line) => {
    const [a, b] = ends.map((end) => rowOfId.get(plainNumber(end)));
    if (ends.length !== 2 || a === undefined || b === undefined || a === b)
      throw report.faultAt(
        line,
        'a row of Bonds must have a number, a type and the ids of two different atoms',
      );
    bonds.push({ ids: [a, b], spring: kinds?.get(type) });
  });
  return bonds;
}

/** LAMMPS skips the title. It notes the step there, and `formatData` adds what the format has no place for. */
function withTitleNotes(table: Table, box: Frame['box'], above: string): Frame {
  const noted = (key: string): string | undefined =>
    new RegExp(`, ${key} = ([^,\\n]+)`, 'i').exec(above.replace(/[^\S\n]+/g, ' '))?.[1];
  for (const name of COUNTED_FROM_1) {
    const labels = table.values[name];
    if (Number(noted(`${name} offset`)) === 1 && !labels?.includes(0))
      table.values[name] = labels?.map((label) => label - 1);
  }
  const flags = /^([pf]) ([pf])/i.exec(noted('boundary') ?? '');
  if (flags) box?.forEach((span, k) => (span.boundary = /p/i.test(flags[k + 1]) ? 'periodic' : 'wall'));
  return { ...table, box, moment: momentOf(noted('timestep'), noted('time')) };
}

export const readData: Reader = (text, wanted, report, choice) => {
  if (wanted !== 0) return { frames: 1 };
  const { count, bounds, sections } = readOutline(text, report);
  const box: Frame['box'] = bounds.x && bounds.y && [bounds.x, bounds.y];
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
  const above = text.slice(0, text.length - atoms.body.length);
  const table = readAtoms(atoms, sections, bounds, above, report, choice);
  if (masses && !table.values.mass && table.values.type) addMasses(masses, table, report);
  if (velocities && table.values.id) addVelocities(velocities, table, report);
  const [ties, coefficients] = ['bonds', 'bond coeffs'].map((name) => table.values.id && sections.get(name));
  const isHarmonic = ties && coefficients?.width === 3 && /^(harmonic(\/\w+)?)?$/.test(coefficients.hint);
  const springs = isHarmonic ? coefficients : undefined;
  const bonds = ties && readBonds(ties, springs, table.values.id!, report);
  const used = [
    atoms,
    table.values.id && velocities,
    !table.values.density && table.values.type && masses,
    ties,
    springs,
  ];
  const ignored = [...sections.values()].filter((section) => !used.includes(section));
  if (ignored.length > 0)
    report.assume(`has sections that are not used: ${listed(ignored.map(({ name }) => quoted(name)))}`);
  const frame = withTitleNotes(table, box, above);
  for (const bond of bonds ?? []) bond.ids = [frame.values.id![bond.ids[0]], frame.values.id![bond.ids[1]]];
  return { frames: 1, frame: { ...frame, bonds } };
};

function bondBlocks({ kinds, kind, ends }: SortedBonds, idOf: Cell): TextBlock[] {
  const spring: Cell = (k) => {
    const { stiffness, length, maxForce } = kinds[k];
    return `${k + 1} ${stiffness / 2} ${length}${maxForce < Infinity ? ` # maxForce ${maxForce}` : ''}\n`;
  };
  const bond: Cell = (k) => `${k + 1} ${kind[k] + 1} ${idOf(ends[2 * k])} ${idOf(ends[2 * k + 1])}\n`;
  return [
    { header: '\nBond Coeffs # harmonic\n\n', row: spring, rows: kinds.length },
    { header: '\nBonds\n\n', row: bond, rows: kind.length },
  ];
}

/** In the style "sphere", or with bonds in "hybrid sphere bond". */
export function formatData(snapshot: Snapshot): TextBlock[] {
  const { particles, step, time } = snapshot;
  const { id, radius, mass, type } = particles;
  const bonds = sortBonds(particles);
  const notes = [
    ...(bonds ? ['atom_style = hybrid sphere bond'] : []),
    `timestep = ${step}`,
    `time = ${time}`,
    `boundary = ${boundariesOf(snapshot).join(' ')}`,
    ...COUNTED_FROM_1.map((name) => `${name} offset = ${offsetOf(particles[name])}`),
  ];
  const header = [
    `LAMMPS data file via jostle2d, ${notes.join(', ')}\n`,
    `${id.length} atoms`,
    ...(bonds ? [`${bonds.kind.length} bonds`, `${bonds.kinds.length} bond types`] : []),
    `${Math.max(1, rangeOf(type).most + offsetOf(type))} atom types\n`,
    ...boundsOf(snapshot).map((bounds, k) => `${bounds} ${'xyz'[k]}lo ${'xyz'[k]}hi`),
    `\nAtoms # ${bonds ? 'hybrid' : 'sphere'}\n\n`,
  ];
  const cells = (...keywords: string[]): Cell[] => keywords.map((keyword) => cellFor(particles, keyword));
  const sphere: Cell[] = [
    (i) => 2 * radius[i],
    (i) => mass[i] / ((4 / 3) * Math.PI * radius[i] * radius[i] * radius[i]),
  ];
  const [place, molecule] = [cells('x', 'y', 'z'), () => 1];
  const atoms = rowOf([
    ...cells('id', 'type'),
    ...(bonds ? [...place, ...sphere, molecule] : [...sphere, ...place]),
    ...imageCells(snapshot),
    (i) => `# mass ${mass[i]}`,
  ]);
  return [
    { header: header.join('\n'), row: atoms },
    { header: '\nVelocities\n\n', row: rowOf(cells(...VELOCITIES.slice(0, 7))) },
    ...(bonds ? bondBlocks(bonds, cellFor(particles, 'id')) : []),
  ];
}
