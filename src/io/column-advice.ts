// What a refusal says of a table's columns, and the --columns that it proposes. A guess is never acted on.
import type { Heading } from './column-choice.js';
import type { Meaning, Quantity } from './columns.js';
import { isNumeric, plainNumber } from './numbers.js';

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

/** `known` is what the titles already say. */
export function guessMeanings(
  sample: string[][],
  titles?: string[],
  known: readonly Meaning[] = [],
): Meaning[] {
  const width = (titles ?? sample[0]).length;
  // A row of units, or a note under the table, would hide the columns of numbers.
  const rows = sample.filter((cells) => cells.length >= width && cells.filter(isNumeric).length > 1);
  const columns = Array.from({ length: width }, (_, k) =>
    rows.map((cells) => plainNumber(cells[k].replace(',', '.'))),
  );
  const countsUp =
    rows.length > 1 && columns[0].every((value, i) => Number.isInteger(value) && value === columns[0][0] + i);
  const meanings = columns.map((_, k): Meaning => (titles ? known[k] : undefined));
  const free = [...columns.keys()].filter((k) => !meanings[k] && !columns[k].some(Number.isNaN));
  const isIndex = free[0] === 0 && free.length > 2 && (countsUp || titles?.[0] === '');
  if (isIndex) free.shift();

  if (titles) {
    // Titles such as BX and BY, or else the first columns of numbers.
    const lowered = titles.map((title) => title.toLowerCase());
    const twinOf = (k: number): number =>
      lowered[k].includes('x') ? lowered.indexOf(lowered[k].replace(/x(?=[^x]*$)/, 'y')) : -1;
    const x = free.find((k) => free.includes(twinOf(k)));
    const candidates = x === undefined ? free : [x, twinOf(x)];
    for (const axis of ['x', 'y'] as const)
      if (!meanings.includes(axis) && candidates.length > 0) meanings[candidates.shift()!] = axis;
    return meanings;
  }
  if (isIndex) meanings[0] = 'id';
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
export function columnsFlag({ titles, meanings: usual }: Heading, meanings: Meaning[]): string {
  const used = meanings.map((quantity, k) => (meanings.indexOf(quantity) < k ? undefined : quantity));
  const isPlain = (title: string, k: number): boolean =>
    /^\w[\w.-]{0,23}$/.test(title) && titles!.indexOf(title) === k;
  if (!titles?.every((title, k) => !used[k] || isPlain(title, k))) {
    const names = used.map((quantity) => quantity ?? '-');
    return `--columns ${names.join().replace(/(,-)+$/, '')}`;
  }
  const pair = (k: number): string[] => {
    if (used[k]) return [`${used[k]}=${titles[k]}`];
    return usual[k] && !used.includes(usual[k]) ? [`${usual[k]}=-`] : [];
  };
  // A column that is read so anyway needs no pair, unless another has the same meaning.
  const all = [...titles.keys()];
  const changes = all.filter((k) => used[k] !== usual[k] || usual.lastIndexOf(usual[k]) > k).flatMap(pair);
  return `--columns ${[...new Set(changes.length > 0 ? changes : all.flatMap(pair))].join()}`;
}
