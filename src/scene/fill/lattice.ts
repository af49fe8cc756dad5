import type { Dice } from '../../core/random.js';
import { sitesOf, widestCrystal } from './crystal.js';
import { GAP, keepInside, placeAlong, wayOut, type Extent, type Places, type Space } from './space.js';

/** Staggered rows: a chessboard of `rows` by `halves`, with a site on every black square. */
interface Lattice {
  rows: number;
  halves: number;
  /** Whether the rows run along y. */
  upright: boolean;
  /** Between nearest sites. */
  spacing: number;
}

const intervals = ({ wraps }: Extent, points: number): number => (wraps ? points : points - 1);
const fractionOf = (extent: Extent, point: number, points: number): number =>
  intervals(extent, points) > 0 ? point / intervals(extent, points) : 0.5;

function stepAlong(extent: Extent, points: number, radius: number): number {
  return points > 1 ? (extent.size - (extent.wraps ? 0 : 2 * radius)) / intervals(extent, points) : Infinity;
}

/** The lattice of at least `sites` sites whose nearest two are farthest apart. */
function widestLattice(space: Space, sites: number, radius: number): Lattice {
  let best: Lattice = { rows: 1, halves: 2 * sites, upright: false, spacing: -1 };
  for (const upright of [false, true]) {
    const [along, across] = upright ? [space.y, space.x] : [space.x, space.y];
    for (let rows = 1; rows <= sites; rows++) {
      let halves = Math.ceil((2 * sites - 1) / rows);
      if (along.wraps) halves += halves % 2;
      const dx = stepAlong(along, halves, radius);
      const dy = stepAlong(across, rows, radius);
      if (2 * dy < best.spacing) break;
      // An odd number of rows meets itself unstaggered across a periodic edge.
      const twoRows = across.wraps && rows % 2 ? dy : rows > 2 ? 2 * dy : Infinity;
      const spacing = Math.min(halves > 2 ? 2 * dx : Infinity, Math.sqrt(dx * dx + dy * dy), twoRows);
      if (spacing > best.spacing) best = { rows, halves, upright, spacing };
    }
  }
  return best;
}

/** As fractions of the width and the height. */
function sitesInRows(space: Space, { rows, halves, upright }: Lattice): Places {
  const [along, across] = upright ? [space.y, space.x] : [space.x, space.y];
  const x = new Float64Array(Math.ceil((rows * halves) / 2));
  const y = new Float64Array(x.length);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    for (let half = row % 2; half < halves; half += 2, count++) {
      (upright ? y : x)[count] = fractionOf(along, half, halves);
      (upright ? x : y)[count] = fractionOf(across, row, rows);
    }
  }
  return { x: x.subarray(0, count), y: y.subarray(0, count) };
}

/** Turns the sites into places, shakes them as far as their spacing allows, and keeps those that are free. */
function freePlaces(space: Space, { x, y }: Places, spacing: number, radius: number, dice: Dice): Places {
  const shake = Math.max(0, Math.min(spacing, space.x.size, space.y.size) - 2 * radius - GAP) / Math.sqrt(8);
  const shaken = (extent: Extent, fraction: number): number =>
    keepInside(extent, radius, placeAlong(extent, radius, fraction) + dice.between(-shake, shake));
  let count = 0;
  for (let site = 0; site < x.length; site++) {
    x[count] = shaken(space.x, x[site]);
    y[count] = shaken(space.y, y[site]);
    if (!wayOut(space, x[count], y[count], radius)) count++;
  }
  return { x: x.subarray(0, count), y: y.subarray(0, count) };
}

/** Keeps `count` of the sites, chosen at random and in their order. */
export function choose({ x, y }: Places, count: number, dice: Dice): Places {
  for (let site = 0, kept = 0; kept < count; site++) {
    if (dice.uniform() * (x.length - site) >= count - kept) continue;
    x[kept] = x[site];
    y[kept++] = y[site];
  }
  return { x: x.subarray(0, count), y: y.subarray(0, count) };
}

/** Places on a shaken lattice, clear of blockers for discs of `radius`, and at least `leastSpacing` apart. */
export function onLattice(
  space: Space,
  count: number,
  radius: number,
  leastSpacing: number,
  dice: Dice,
): Places | undefined {
  for (let sites = count; sites <= 1000 + 50 * count;) {
    const lattice = widestLattice(space, sites, radius);
    const crystal = space.x.wraps && space.y.wraps ? widestCrystal(space, sites) : undefined;
    const spacing = Math.max(lattice.spacing, crystal?.spacing ?? 0);
    if (spacing < leastSpacing) break;
    const all = crystal?.spacing === spacing ? sitesOf(crystal) : sitesInRows(space, lattice);
    const free = freePlaces(space, all, spacing, radius, dice);
    if (free.x.length >= count) return choose(free, count, dice);
    sites = Math.ceil(sites * Math.min(2, (1.002 * count) / free.x.length));
  }
  return undefined;
}
