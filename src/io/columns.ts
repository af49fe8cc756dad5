// What the title of a column means, in any format.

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
  area: 'area',
  mass: 'm|masses|(particle|disc|disk)?mass',
  density: 'density',
  spin: '(omega|spin|angmom|angularvelocity|angularmomentum)[xyz]?|w[xyz]',
  frame: 'frame',
  step: 'step|timestep',
  time: 'time',
};

export type Quantity = keyof typeof NAMES;

/** Nothing, for a column that is not used. */
export type Meaning = Quantity | undefined;

export const QUANTITIES = Object.keys(NAMES) as Quantity[];
/** The first of these that a table has tells its frames apart. */
export const CLOCKS: Quantity[] = ['frame', 'step', 'time'];

const ALTERNATIVES: Quantity[][] = [
  ['radius', 'diameter', 'area'],
  ['mass', 'density'],
  ['type', 'species'],
  ['vx', 'px'],
  ['vy', 'py'],
];

export interface Column {
  /** Of its cell in a row. */
  index: number;
  title: string;
  quantity: Quantity;
}

const PATTERNS = Object.entries(NAMES).map(
  ([name, pattern]) => [name as Quantity, new RegExp(`^(${pattern})$`)] as const,
);

const LONGEST_TITLE = 100;

/** A file in Latin-1 has U+FFFD where its µ was. */
const LENGTH_UNITS = '[kcmµμunp\ufffd]?m|[a-z]*met(er|re)s?|microns?|px|pixels?|å|inch(es)?|ft';
export const KNOWN_UNIT = new RegExp(
  `^(${LENGTH_UNITS}|[kmµμu]?g|[mµμunpf]?s)((/|_per_|_)[mµμunpf]?s)?$`,
  'i',
);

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

/** A title with no unit, in lower case, and with only its letters and digits. */
export const nameOf = (title: string): string =>
  splitUnit(title)
    .name.toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

export const quantityNamed = (name: string): Meaning =>
  PATTERNS.find(([, pattern]) => pattern.test(name))?.[0];

/** Counts only where no other column gives the same thing. ImageJ has X and Y as well as XM and YM, say. */
const SECOND_CHOICES = new Map<string, Quantity>([
  ['xm', 'x'],
  ['ym', 'y'],
  ['area', 'area'],
  ['slice', 'frame'],
]);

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
  names.forEach((name, k) => {
    const quantity = SECOND_CHOICES.get(name);
    if (!quantity) return;
    const rivals = CLOCKS.includes(quantity) ? CLOCKS : alternativesTo(quantity);
    meanings[k] = undefined;
    if (!rivals.some((rival) => meanings.includes(rival))) meanings[k] = quantity;
  });
  return meanings;
}
