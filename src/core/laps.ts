// Counts a disc's laps of a periodic box, for unwrapped positions; `count_laps` in shaders/lib/drift.wgsl is a twin.
// An axis has 16 sectors, which are numbered on from lap to lap. Each disc's is noted every so many steps, before it
// can have gone half way round. So no step has to watch for the crossing itself.
import { FASTEST, ONE } from './arithmetic.js';
import type { Axis, Box } from './box.js';
import { RESTING_COLUMNS, type HiddenName } from './columns.js';
import type { Discs } from './discs.js';

/** In the first lap. */
export const sectorOf = ({ size }: Axis, position: number): number => (position / ((size + 15) >> 4)) | 0;

/** The sector of a disc that is now at `position`, and was last noted in `sector`. */
export const followSector = (axis: Axis, sector: number, position: number): number =>
  (sector + (((sectorOf(axis, position) - sector + 8) & 15) - 8)) | 0;

export const lapsOf = (axis: Axis, sector: number, position: number): number =>
  axis.periodic ? followSector(axis, sector, position) >> 4 : 0;

/** For each disc. With no sectors, all are in their first lap. */
export function lapsAlong(axis: Axis, positions: Int32Array, sectors?: Int32Array): Int32Array<ArrayBuffer> {
  const laps = new Int32Array(positions.length);
  if (sectors && axis.periodic)
    for (let i = 0; i < laps.length; i++) laps[i] = followSector(axis, sectors[i], positions[i]) >> 4;
  return laps;
}

/** The steps between two counts: a power of two, in which the highest speed covers at most six sectors. */
export function countLapsEvery({ x, y }: Box, dt: number): number {
  const shortest = Math.min(...[x, y].filter((axis) => axis.periodic).map((axis) => axis.size));
  const steps = (6 * shortest) / 16 / ((FASTEST / ONE) * dt);
  return shortest === Infinity ? Infinity : 1 << (31 - Math.clz32(Math.max(1, steps)));
}

/** The discs with every hidden column that a run in this box keeps, and the `wanted` ones. Those that they lack start afresh. */
export function withHiddenColumns(discs: Discs, box: Box, wanted: HiddenName[]): Discs {
  const names = ['lastHit', ...wanted, ...(discs.sag ? RESTING_COLUMNS : [])];
  const sectors = (box.x.periodic || box.y.periodic) && !discs.sectorX;
  return {
    ...Object.fromEntries(names.map((name) => [name, new Int32Array(discs.count)])),
    ...(sectors && {
      sectorX: discs.x.map((x) => sectorOf(box.x, x)),
      sectorY: discs.y.map((y) => sectorOf(box.y, y)),
    }),
    ...discs,
  };
}
