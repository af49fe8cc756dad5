// What every format's writer takes and gives.
import { columnsOf, type ColumnName } from '../core/columns.js';
import type { Bonds } from '../scene/forces/bonds.js';
import { DEFAULT_RADIUS } from '../scene/particles.js';
import type { Scene } from '../scene/schema.js';
import { rangeOf, type Images, type Particles } from '../scene/units.js';

/** What `read()` gives, and what `bonds()` does, for the formats that hold them. */
export type Written = Particles & Partial<Images> & { bonds?: Omit<Bonds, 'force'> };

export interface Snapshot {
  particles: Written;
  box: Required<Scene['box']>;
  step: number;
  time: number;
}

/** The text of disc `i` in one column, or in a whole row. */
export type Cell = (i: number) => number | string;

/** A header, and then a row for each disc. Both end their lines. Most formats have one for each frame. */
export interface TextBlock {
  header: string;
  row: Cell;
  /** Of a block that is not about the discs. */
  rows?: number;
}

export const rowOf =
  (cells: Cell[], delimiter = ' '): Cell =>
  (i) =>
    `${cells.map((cell) => cell(i)).join(delimiter)}\n`;

/** A column that the discs do not have, such as z, is 0. */
export function cellOf(particles: Particles, name = ''): Cell {
  const values = particles[name as ColumnName];
  return values ? (i) => values[i] : () => '0';
}

/** XYZ and LAMMPS write the position and the velocity with three components. */
export const VECTORS = ['x', 'y', 'z', 'vx', 'vy', 'vz'];

/** The discs' columns other than the position and the velocity. */
export const scalarsOf = (particles: Particles): ColumnName[] =>
  columnsOf(particles).filter((name) => !VECTORS.includes(name));

/** How far a box reaches above and below the plane, for programs that draw the discs as spheres. */
export const halfDepthOf = ({ radius }: Particles): number =>
  radius.length > 0 ? rangeOf(radius).most : DEFAULT_RADIUS;
