// What a refusal says of a table's columns, and the --columns that it proposes. A guess is never acted on.
import { CLOCKS, type Meaning, type Quantity } from './columns.js';
import { isNumeric, looseNumber } from './numbers.js';

/** What a format knows of a table's columns. */
export interface Heading {
  /** Left out where the table has no header. */
  titles?: string[];
  meanings: readonly Meaning[];
  /** What the columns more probably are, where `meanings` is only the format's custom. */
  guess?: Meaning[];
  /** Why a table with no header has no meanings either. */
  doubt?: string;
  /** The columns that the format knows, and so need no note if they are not used. */
  spares?: boolean[];
  /** The first few rows. */
  sample: string[][];
  /** Many rows from both ends of a table that may hold several frames. */
  spread?(): string[][];
  line: number;
}

/** How many rows a guess is made from. */
export const SAMPLE_ROWS = 20;
const LONGEST_LIST = 140;

/** The orders in which programs usually write their columns, after any id or name. The first that fits is taken. */
const ORDERS = [
  'x y',
  'x y z',
  'x y radius',
  'type x y',
  'x y z radius',
  'type x y z',
  'x y vx vy',
  'x y vx vy radius',
  'mass radius x y vx vy',
  'x y vx vy radius mass',
].map((order) => order.split(' ') as Quantity[]);

function fits(order: Quantity[], columns: number[][]): boolean {
  if (order.length !== columns.length) return false;
  const x = columns[order.indexOf('x')];
  const width = Math.max(...x) - Math.min(...x) || Infinity;
  const tests: Partial<Record<Quantity, (value: number) => boolean>> = {
    z: (value) => value === 0,
    radius: (value) => value > 0 && value < width,
    mass: (value) => value > 0,
    type: (value) => Number.isInteger(value) && value >= 0,
  };
  return order.every((quantity, k) => columns[k].every(tests[quantity] ?? (() => true)));
}

/** The columns as numbers. A row of units, or a note under the table, would make them all look like text. */
function columnsIn(rows: string[][], width: number): number[][] {
  const filled = rows.filter((cells) => cells.length >= width && cells.filter(isNumeric).length > 1);
  return Array.from({ length: width }, (_, k) => filled.map((cells) => looseNumber(cells[k])));
}

/** Whether a column has several values, each in two rows or more on average. The last may be cut short. */
export function hasGroups(column: unknown[]): boolean {
  const { size } = new Set(column);
  return size > 1 && 2 * size - 1 <= column.length;
}

const isSorted = (column: number[]): boolean => column.every((value, i) => value >= (column[i - 1] ?? value));

/** Whether `labels` tell apart the rows within each group: they count up, or they are the same in every group. */
function labelsRows(labels: number[], groups: number[]): boolean {
  if (!labels.every(Number.isInteger)) return false;
  if (labels.every((label, i) => groups[i] !== groups[i - 1] || label > labels[i - 1])) return true;
  return (
    hasGroups(labels) && new Set(labels.map((label, i) => `${groups[i]} ${label}`)).size === labels.length
  );
}

/** The mean step in x between a row and the last one with the same label. */
function meanStep(x: number[], labels: number[]): number {
  const last = new Map<number, number>();
  let [sum, count] = [0, 0];
  labels.forEach((label, i) => {
    if (last.has(label)) [sum, count] = [sum + Math.abs(x[i] - last.get(label)!), count + 1];
    last.set(label, x[i]);
  });
  return sum / count;
}

/** `known` with the columns added that hold the frame and the id, if the rows look like a trajectory. */
export function guessFrames({ spread }: Pick<Heading, 'spread'>, known: Meaning[]): Meaning[] | undefined {
  const columns = columnsIn(spread?.() ?? [], known.length);
  const mayLabel = (k: number): boolean => !known[k] || known[k] === 'id' || CLOCKS.includes(known[k]);
  const varying = [...columns.keys()].filter((k) =>
    columns[k].some((value) => value < columns[k][0] || value > columns[k][0]),
  );
  const candidates = varying.filter(mayLabel);
  const [slow, ...alike] = candidates.filter((k) => hasGroups(columns[k]) && isSorted(columns[k]));
  if (slow === undefined) return undefined;
  const groups = columns[slow];
  const labels = candidates.filter((k) => labelsRows(columns[k], groups));
  const fast = labels.find((k) => known[k]) ?? labels.find((k) => hasGroups(columns[k])) ?? labels[0];
  const changesAt = (column: number[], i: number): boolean => column[i] !== column[i - 1];
  const clocks = alike.filter((k) =>
    groups.every((_, i) => changesAt(groups, i) === changesAt(columns[k], i)),
  );
  const places = varying.filter((k) => ![slow, fast, ...clocks].includes(k));
  const isWhole = groups.every(Number.isInteger);
  // With no ids to show it, a few groups of unequal size are more probably types.
  const sizes = [...new Set(groups)].slice(0, 4).map((group) => groups.filter((own) => own === group).length);
  const areTypes = sizes.length < 4 && new Set(sizes).size > 1;
  if (places.length < 2 || (fast === undefined && (!isWhole || areTypes))) return undefined;

  const meanings = [...known];
  // Tracks are often sorted by disc. A disc moves less between frames than two discs lie apart.
  const x =
    columns[
      places.find((k) => known[k] === 'x') ??
        places.find((k) => !hasGroups(columns[k]) && !isSorted(columns[k])) ??
        places[0]
    ];
  const isByDisc =
    fast !== undefined &&
    isWhole &&
    (known[slow] === 'id' ||
      CLOCKS.includes(known[fast]!) ||
      (!known[slow] && !known[fast] && 2 * meanStep(x, groups) < meanStep(x, columns[fast])));
  const [clock, id] = isByDisc ? [fast, slow] : [slow, fast];
  if (known[clock] === 'id') return undefined;
  meanings[clock] ??= columns[clock].every(Number.isInteger) ? 'frame' : 'time';
  if (id !== undefined && !known.includes('id')) meanings[id] ??= 'id';
  if (!isByDisc && clocks.length > 0 && !meanings.includes('time')) meanings[clocks[0]] ??= 'time';
  return meanings;
}

/** What the columns probably are, beyond what their titles say. */
export function guessMeanings(heading: Pick<Heading, 'sample'> & Partial<Heading>): Meaning[] {
  const { sample, titles } = heading;
  const columns = columnsIn(sample, (titles ?? sample[0]).length);
  let meanings = columns.map((_, k): Meaning => (titles ? heading.meanings![k] : undefined));
  const freeColumns = (): number[] =>
    [...columns.keys()].filter((k) => !meanings[k] && !columns[k].some(Number.isNaN));
  const addPlaces = (candidates: number[]): void => {
    for (const axis of ['x', 'y'] as const)
      if (!meanings.includes(axis) && candidates.length > 0) meanings[candidates.shift()!] = axis;
  };

  // Titles such as BX and BY.
  const lowered = titles?.map((title) => title.toLowerCase()) ?? [];
  const twinOf = (k: number): number =>
    lowered[k]?.includes('x') ? lowered.indexOf(lowered[k].replace(/x(?=[^x]*$)/, 'y')) : -1;
  const x = freeColumns().find((k, _, all) => all.includes(twinOf(k)));
  if (x !== undefined) addPlaces([x, twinOf(x)]);

  meanings = guessFrames(heading, meanings) ?? meanings;
  const free = freeColumns();
  const countsUp =
    columns[0].length > 1 &&
    columns[0].every((value, i) => Number.isInteger(value) && value === columns[0][0] + i);
  const isIndex = free[0] === 0 && free.length > 2 && (countsUp || titles?.[0] === '');
  if (isIndex) free.shift();
  if (titles) {
    addPlaces(free);
    return meanings;
  }
  if (isIndex && !meanings.includes('id')) meanings[0] = 'id';
  else if (Number.isNaN(columns[0][0])) meanings[0] = 'species';
  const order =
    ORDERS.find((order) =>
      fits(
        order,
        free.map((k) => columns[k]),
      ),
    ) ?? ORDERS[0];
  free.forEach((k, place) => (meanings[k] = order[place]));
  return meanings;
}

export function foundColumns({ titles, sample }: Heading): string {
  const list = titles ? titles.join(', ') : sample[0].join(' ');
  const shown = JSON.stringify(list.length > LONGEST_LIST ? `${list.slice(0, LONGEST_LIST)}...` : list);
  return titles ? `Its columns are ${shown}` : `Its ${sample[0].length} columns start with ${shown}`;
}

/** By title where those are plain enough to paste into a shell, and otherwise by position. */
export function columnsOption({ titles, meanings: usual }: Heading, meanings: Meaning[]): string {
  const used = meanings.map((quantity, k) => (meanings.indexOf(quantity) < k ? undefined : quantity));
  const isPlain = (title: string, k: number): boolean =>
    /^\w[\w.-]{0,23}$/.test(title) && titles!.indexOf(title) === k;
  if (!titles?.every((title, k) => !used[k] || isPlain(title, k))) {
    const names = used.map((quantity) => quantity ?? '-');
    return names.join().replace(/(,-)+$/, '');
  }
  const pair = (k: number): string[] => {
    if (used[k]) return [`${used[k]}=${titles[k]}`];
    return usual[k] && !used.includes(usual[k]) ? [`${usual[k]}=-`] : [];
  };
  // A column that is read so anyway needs no pair, unless another has the same meaning.
  const all = [...titles.keys()];
  const changes = all.filter((k) => used[k] !== usual[k] || usual.lastIndexOf(usual[k]) > k).flatMap(pair);
  return [...new Set(changes.length > 0 ? changes : all.flatMap(pair))].join();
}
