// What LAMMPS data and dumps share: the lines that give a box, and the keywords of columns.
import { COLUMN_NAMES } from '../../core/columns.js';
import type { Particles } from '../../scene/units.js';
import { spanBetween } from '../box.js';
import { lammpsKeyword } from '../columns.js';
import type { Span } from '../frame.js';
import { cellOf, halfDepthOf, type Cell, type Snapshot } from '../snapshot.js';
import type { Report } from '../report.js';
import { readValue } from '../rows.js';

export function readBounds(
  [low = '', high = '']: string[],
  axis: 'x' | 'y' | 'z',
  line: number,
  report: Report,
): Span {
  const [start, end] = [
    readValue(`${axis}lo`, low, line, report),
    readValue(`${axis}hi`, high, line, report),
  ];
  if (end > start || axis === 'z') return spanBetween(start, end);
  throw report.faultAt(line, `${axis}hi must be more than ${axis}lo`);
}

export function refuseTilt(xy: string, line: number, report: Report): void {
  if (readValue('xy', xy, line, report) !== 0)
    throw report.faultAt(line, 'the box is tilted, and discs need a rectangle along x and y');
}

/** The low and the high end of x, y and z. */
export function boundsOf({ box: { origin, width, height }, particles }: Snapshot): string[] {
  const depth = halfDepthOf(particles);
  return [`${origin[0]} ${origin[0] + width}`, `${origin[1]} ${origin[1] + height}`, `${-depth} ${depth}`];
}

/** For x, y and z: p is periodic, and f fixed. */
export const boundariesOf = ({ box }: Snapshot): string[] =>
  [box.x, box.y, 'periodic'].map((boundary) => (boundary === 'periodic' ? 'p' : 'f'));

/** LAMMPS counts these from 1, so one that has a 0 is written with 1 added. */
export const COUNTED_FROM_1 = ['id', 'type'] as const;

export const offsetOf = (labels: Uint32Array): number => Number(labels.includes(0));

export function cellFor(particles: Particles, keyword: string): Cell {
  const name = COLUMN_NAMES.find((name) => lammpsKeyword(name) === keyword);
  if (name !== 'id' && name !== 'type') return cellOf(particles, name);
  const [labels, offset] = [particles[name], offsetOf(particles[name])];
  return (i) => labels[i] + offset;
}

/** The cells of ix, iy and iz, where the discs come with their images. */
export const imageCells = ({ particles: { imageX, imageY } }: Snapshot): Cell[] =>
  imageX && imageY ? [(i) => imageX[i], (i) => imageY[i], () => '0'] : [];
