// The lines that give a box, which LAMMPS data and dumps share.
import { spanBetween } from '../box.js';
import type { Span } from '../frame.js';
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
