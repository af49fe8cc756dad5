// What the title of a column means, in any format.
import { listed, quoted, type Report } from './report.js';

/** Bounds the work on a header. */
export const MOST_COLUMNS = 1000;

const along = (axis: string, prefixes: string, suffixes: string): string =>
  `(${prefixes})${axis}|${axis}(${suffixes})`;
const position = (axis: string): string =>
  `${axis}|${along(axis, 'pos|positions?|coord|center|centre|centroid|c', 'pos|position|coord|coordinate|center|centre|c|u')}`;
const velocity = (axis: string): string => along(axis, 'v|vel|velo|velocity|velocities', 'vel|velocity');
const momentum = (axis: string): string => along(axis, 'momentum|momenta', 'momentum');

/** Patterns for titles in lower case, with only their letters and digits. */
const NAMES = {
  id: '(particle|atom|disc|disk)?(id|identifier)|particle',
  type: '(particle|atom|disc|disk)?types?|typeid|kind',
  species: 'species|element|symbol',
  x: position('x'),
  y: position('y'),
  z: position('z'),
  vx: velocity('x'),
  vy: velocity('y'),
  vz: velocity('z'),
  px: momentum('x'),
  py: momentum('y'),
  pz: momentum('z'),
  radius: 'r|rad|radii|(particle|disc|disk)?radius',
  diameter: 'd|dia|diam|(particle|disc|disk)?diameter',
  mass: 'm|masses|(particle|disc|disk)?mass',
  density: 'density',
  spin: '(omega|spin|angmom|angularvelocity|angularmomentum)[xyz]?|w[xyz]',
  frame: 'frame',
  step: 'step|timestep',
  time: 'time',
};

export type Quantity = keyof typeof NAMES;

export interface Column {
  /** Of its cell in a row. */
  index: number;
  title: string;
  quantity: Quantity;
}

const PATTERNS = Object.entries(NAMES).map(
  ([name, pattern]) => [name as Quantity, new RegExp(`^(${pattern})$`)] as const,
);

/** Names in use for two things. Each is refused unless another column settles the matter. */
const AMBIGUOUS = new Map<string, Quantity[]>([
  ['size', ['radius', 'diameter']],
  ['t', ['time', 'type', 'step', 'frame']],
]);

const LONGEST_TITLE = 100;

/** A file in Latin-1 has U+FFFD where its µ was. */
const LENGTH_UNITS = '[kcmµμunp\ufffd]?m|[a-z]*met(er|re)s?|microns?|px|pixels?|å|inch(es)?|ft';
export const KNOWN_UNIT = new RegExp(
  `^(${LENGTH_UNITS}|[kmµμu]?g|[mµμunpf]?s)((/|_per_|_)[mµμunpf]?s)?$`,
  'i',
);

const bare = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
const named = (bareName: string): Quantity | undefined =>
  PATTERNS.find(([, pattern]) => pattern.test(bareName))?.[0];

/** Parts "x (mm)", "x [mm]", "x / mm", "x in mm" and "x_mm". */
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

export const quantityOf = (title: string): Quantity | undefined => named(bare(splitUnit(title).name));

/** The columns that have a meaning. The others are named in an assumption. */
export function selectColumns(
  titles: string[],
  meanings: (Quantity | undefined)[],
  line: number,
  report: Report,
): Column[] {
  const columns: Column[] = [];
  meanings.forEach((quantity, index) => {
    if (!quantity) return;
    const rival = quantity !== 'spin' && columns.find((column) => column.quantity === quantity);
    if (rival) {
      throw report.faultAt(
        line,
        `the columns ${quoted(rival.title)} and ${quoted(titles[index])} both give the ${quantity}: remove or rename one`,
      );
    }
    columns.push({ index, title: titles[index], quantity });
  });
  for (const axis of ['x', 'y'] as const)
    if (!meanings.includes(axis)) throw report.faultAt(line, `there is no column for ${axis}`);
  const ignored = titles.filter((title, index) => title && !meanings[index]);
  if (ignored.length > 0) report.assume(`has columns that are not used: ${listed(ignored.map(quoted))}`);
  return columns;
}

/** The columns of a table, by the names that people give them. */
export function columnsOf(titles: string[], line: number, report: Report): Column[] {
  const names = titles.map((title) => bare(splitUnit(title).name));
  const isRed = (index: number): boolean => names.slice(index, index + 3).join() === 'r,g,b';
  const meanings = names.map((name, index) => (isRed(index) ? undefined : named(name)));
  names.forEach((name, index) => {
    const possible = AMBIGUOUS.get(name);
    if (!possible || possible.some((quantity) => meanings.includes(quantity))) return;
    throw report.faultAt(
      line,
      `the column ${quoted(titles[index])} may be the ${possible[0]} or the ${possible[1]}: rename it`,
    );
  });
  return selectColumns(titles, meanings, line, report);
}
