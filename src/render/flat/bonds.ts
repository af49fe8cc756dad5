// Bonds as lines over their discs, as shaders/render/bond-lines.wgsl makes them.
import { placeOfId } from '../../core/discs.js';
import type { Rectangle } from '../../scene/schema.js';
import type { Settings } from '../../simulation/results/settings.js';
import type { Outline } from '../outlines.js';
import type { Frame } from './shades.js';

/** A line's radius is that of the smaller disc over this. */
const RADII_ACROSS = 5;
/** Of radius: smaller discs would be hidden by their bonds. */
const LEAST_PIXELS = 2;

/** One across a periodic edge has a line from each end. */
export function bondOutlines(
  { id, x, y, radius, bonds }: Frame,
  { box }: Settings,
  scale: number,
): Outline[] {
  const laps = (apart: number, size: number, boundary: string): number =>
    boundary === 'periodic' ? size * Math.round(apart / size) : 0;
  return Array.from(bonds?.i ?? [], (_, k): Outline[] => {
    const [a, b] = [placeOfId(id, bonds!.i[k]), placeOfId(id, bonds!.j[k])];
    const smaller = Math.min(radius[a], radius[b]);
    if (!(smaller * scale >= LEAST_PIXELS)) return [];
    const [dx, dy] = [laps(x[b] - x[a], box.width, box.x), laps(y[b] - y[a], box.height, box.y)];
    const lines: Rectangle[] = [[x[a], y[a], x[b] - dx, y[b] - dy]];
    if (dx || dy) lines.push([x[a] + dx, y[a] + dy, x[b], y[b]]);
    return lines.map((ends) => ({ ends, radius: smaller / RADII_ACROSS }));
  }).flat();
}
