import type { Dice } from '../../core/random.js';
import { Crowd } from './crowd.js';
import { choose } from './lattice.js';
import { scatter } from './scatter.js';
import type { Extent, Places, Space } from './space.js';

/** Up to four times this many discs, dropping each by itself is quick enough. */
export const TILE_DISCS = 2 ** 16;

/** Divides the range of the centres into equal tiles, which wrap so that they meet without a seam. */
function divide(extent: Extent, radius: number, side: number): { tile: Extent; starts: number[] } {
  const margin = extent.wraps ? 0 : radius;
  const tiles = Math.floor((extent.size - 2 * margin) / side);
  if (tiles < 2) return { tile: extent, starts: [0] };
  const size = (extent.size - 2 * margin) / tiles;
  const starts = Array.from({ length: tiles }, (_, k) => extent.low + margin + k * size);
  return { tile: { low: 0, size, wraps: true }, starts };
}

/**
 * Scatters equal discs over one tile of an empty space, and repeats it. Close up that is the same gas,
 * and the copies part at once, as their velocities differ.
 */
export function scatterInTiles(space: Space, count: number, radius: number, dice: Dice): Places | undefined {
  const area = (space.x.size * space.y.size * TILE_DISCS) / count;
  const side = Math.max(Math.sqrt(area), area / Math.min(space.x.size, space.y.size));
  const [across, up] = [space.x, space.y].map((extent) => divide(extent, radius, side));
  const tiles = across.starts.length * up.starts.length;
  const radii = new Int32Array(Math.ceil(count / tiles)).fill(radius);
  const tile = scatter(new Crowd({ x: across.tile, y: up.tile, blockers: undefined }, radii, radius), dice);
  if (!tile) return undefined;

  const [x, y] = [new Float64Array(tiles * radii.length), new Float64Array(tiles * radii.length)];
  let at = 0;
  for (const bottom of up.starts) {
    for (const left of across.starts) {
      for (let k = 0; k < radii.length; k++, at++) {
        x[at] = left + tile.x[k];
        y[at] = bottom + tile.y[k];
      }
    }
  }
  return choose({ x, y }, count, dice);
}
