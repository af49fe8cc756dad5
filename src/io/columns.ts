// What the title of a column means, in any format.
import { COLUMN_NAMES, type ColumnName } from '../core/columns.js';

/** The limit that keeps a damaged header from taking long to read. */
export const MOST_COLUMNS = 1000;

const along = (axis: string, prefixes: string, suffixes: string): string =>
  `(${prefixes})${axis}|${axis}(${suffixes})`;
const position = (axis: string): string =>
  `${axis}|${along(axis, 'pos|positions?|coord|center|centre|centroid|c', 'pos|position|coord|coordinate|center|centre|c|u')}`;
const velocity = (axis: string): string => along(axis, 'v|vel|velo|velocity|velocities', 'vel|velocity');
const momentum = (axis: string): string => along(axis, 'momentum|momenta', 'momentum');

/**
 * What files call the columns of a disc. `titles` is a pattern for a title as `nameOf` gives it, and `lammps` is
 * the keyword in dumps and data files. Where one is left out, it is the column's own name.
 */
const FILE_NAMES: Partial<Record<ColumnName, { titles?: string; lammps?: string }>> = {
  id: { titles: '(particle|atom|disc|disk)?(id|identifier)|particle' },
  x: { titles: position('x') },
  y: { titles: position('y') },
  vx: { titles: velocity('x') },
  vy: { titles: velocity('y') },
  radius: { titles: 'r|rad|radii|(particle|disc|disk)?radius' },
  mass: { titles: 'm|masses|(particle|disc|disk)?mass' },
  type: { titles: '(particle|atom|disc|disk)?types?|typeid|kind' },
  spin: { titles: '(omega|spin|angularvelocity)z?|wz', lammps: 'omegaz' },
  // LAMMPS has neither, so they go by the names of its custom properties.
  angle: { lammps: 'd_angle' },
  pinned: { lammps: 'i_pinned' },
};

/** The titles of what else a file may hold: what gives a disc's columns indirectly, is checked, or marks frames. */
const OTHER_TITLES = {
  species: 'species|element|symbol',
  z: position('z'),
  vz: velocity('z'),
  px: momentum('x'),
  py: momentum('y'),
  pz: momentum('z'),
  diameter: 'd|dia|diam|(particle|disc|disk)?diameter',
  area: 'area',
  density: 'density',
  /** Turning that is not a spin in the plane. Any number of columns, which are only checked to be 0. */
  rotation: '(omega|spin|angularvelocity|w)[xy]|(angmom|angularmomentum)[xyz]?',
  frame: 'frame',
  step: 'step|timestep',
  time: 'time',
};

/** What a column of a file can hold. */
export type Quantity = ColumnName | keyof typeof OTHER_TITLES;

/** A quantity, or nothing for a column that is not used. */
export type Meaning = Quantity | undefined;

const PATTERNS = [
  ...COLUMN_NAMES.map((name) => [name, FILE_NAMES[name]?.titles ?? name.toLowerCase()]),
  ...Object.entries(OTHER_TITLES),
].map(([quantity, titles]) => [quantity as Quantity, new RegExp(`^(${titles})$`)] as const);

export const QUANTITIES = PATTERNS.map(([quantity]) => quantity);

export const lammpsKeyword = (name: ColumnName): string => FILE_NAMES[name]?.lammps ?? name;

/** The first of these that a table has tells its frames apart. */
export const CLOCKS: Quantity[] = ['frame', 'step', 'time'];

/** Each group gives one thing in different ways. */
const ALTERNATIVES: Quantity[][] = [
  ['radius', 'diameter', 'area'],
  ['mass', 'density'],
  ['type', 'species'],
  ['vx', 'px'],
  ['vy', 'py'],
];

export interface FileColumn {
  /** Where its cell is in a row, from 0. */
  index: number;
  title: string;
  quantity: Quantity;
}

/** Anything longer is prose, and is not searched for a unit. */
const LONGEST_TITLE = 100;

/** A file in Latin-1 has U+FFFD where its µ was. */
const LENGTH_UNITS = '[kcmµμunp\ufffd]?m|[a-z]*met(er|re)s?|microns?|px|pixels?|å|inch(es)?|ft';
export const KNOWN_UNIT = new RegExp(
  `^(${LENGTH_UNITS}|[kmµμu]?g|[mµμunpf]?s)((/|_per_|_)[mµμunpf]?s)?$`,
  'i',
);

/** Splits "x (mm)", "x [mm]", "x / mm", "x in mm" and "x_mm". */
export function splitUnit(title: string): { name: string; unit?: string } {
  if (title.length > LONGEST_TITLE) return { name: title };
  const [, name, unit] = /^([^([/]+)[([/]([^)\]]*)[)\]]?\s*$/.exec(title) ?? [];
  if (name) return /^[xyz]$/i.test(unit) ? { name: title } : { name, unit: unit.trim() };
  for (const { index, 0: gap } of title.matchAll(/ in |[\s_]/g)) {
    const rest = title.slice(index + gap.length).trim();
    if (KNOWN_UNIT.test(rest)) return { name: title.slice(0, index), unit: rest };
  }
  return { name: title };
}

/** A title with no unit, in lower case, and with only its letters and digits. */
export const nameOf = (title: string): string =>
  splitUnit(title)
    .name.toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

export const quantityNamed = (name: string): Meaning =>
  PATTERNS.find(([, pattern]) => pattern.test(name))?.[0];

/** Counts only where no other column gives the same thing. ImageJ has X and Y as well as XM and YM, say. */
const SECOND_CHOICES: [RegExp, Quantity][] = [
  [/^xm$/, 'x'],
  [/^ym$/, 'y'],
  [/^area$/, 'area'],
  [/frame(id|idx|index|no|nr|num|number)$|^(slice|timepoint|imagenumber)$/, 'frame'],
];

/** The quantities that would give the same thing as this one, itself included. */
export const alternativesTo = (quantity: Quantity): Quantity[] =>
  ALTERNATIVES.find((group) => group.includes(quantity)) ?? [quantity];

/** trackpy calls a spot's brightness `mass`, and its radius of gyration `size`. */
export const isTrackpy = (titles: string[]): boolean =>
  titles.some((title) => /^size(_[xy])?$/i.test(title)) &&
  titles.some((title) => /^(ecc|raw_mass|ep(_[xy])?)$/i.test(title));

/** What the columns of a table mean, by the names that people give them. */
export function meaningsOf(titles: string[]): Meaning[] {
  const names = titles.map(nameOf);
  const hasBrightness = isTrackpy(titles);
  const meanings = names.map((name, k) => {
    const isRed = names.slice(k, k + 3).join() === 'r,g,b';
    // pandas writes its index as a first column, and trackpy's index is a copy of `frame`.
    const isIndex = k === 0 && name === 'frame' && names.includes(name, 1);
    return isRed || isIndex || (hasBrightness && name === 'mass') ? undefined : quantityNamed(name);
  });
  titles.forEach((title, k) => {
    const isInRadians = /^(rad.*|1.*|s.*)?$/i.test(splitUnit(title).unit ?? '');
    if (meanings[k] === 'spin' && (!isInRadians || meanings.indexOf('spin') < k)) meanings[k] = 'rotation';
    if (meanings[k] === 'angle' && !isInRadians) meanings[k] = undefined;
  });
  // On its own, an angle is that of a shape, as in ImageJ's tables.
  if (!meanings.includes('spin')) meanings.forEach((one, k) => one === 'angle' && (meanings[k] = undefined));
  names.forEach((name, k) => {
    const quantity = SECOND_CHOICES.find(([pattern]) => pattern.test(name))?.[1];
    if (!quantity) return;
    const rivals = CLOCKS.includes(quantity) ? CLOCKS : alternativesTo(quantity);
    meanings[k] = undefined;
    if (!rivals.some((rival) => meanings.includes(rival))) meanings[k] = quantity;
  });
  return meanings;
}
