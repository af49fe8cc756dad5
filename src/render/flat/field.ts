import type { Settings } from '../../simulation/results/settings.js';
import { LARGEST_GRAIN } from '../options.js';
import { word, type Frame, type Shades } from './shades.js';
import { clearPixels, wordsOf, type Pixels } from './surface.js';

const DISCS_A_CELL = 12;

/** One pixel for each cell of the box: colour from the mean over nearby discs, opacity from their density. */
export function fieldOf(frame: Frame, { colors, of, isScale }: Shades, { box, radii }: Settings): Pixels {
  const cells = Math.max(1, frame.x.length / DISCS_A_CELL);
  const columns = Math.ceil(Math.min(cells, 4096, Math.sqrt((cells * box.width) / box.height)));
  const rows = Math.min(4096, Math.ceil(cells / columns));
  // For each cell: red, green and blue, or else the shade, times area; then the area.
  const sums = new Float32Array(4 * columns * rows);
  let area = 0;
  for (let i = 0; i < frame.x.length; i++) {
    const size = frame.radius[i] / radii.mean;
    if (size > LARGEST_GRAIN) continue;
    const column = Math.min(columns - 1, ((frame.x[i] - box.origin[0]) / box.width) * columns) | 0;
    const row = Math.min(rows - 1, (1 - (frame.y[i] - box.origin[1]) / box.height) * rows) | 0;
    const at = 4 * (row * columns + column);
    const paint = isScale ? of[i] : colors[of[i]];
    for (let k = 0; k < 3; k++) sums[at + k] += ((paint >> (8 * k)) & 255) * size * size;
    sums[at + 3] += size * size;
    area += size * size;
  }
  const packing = (Math.PI * radii.mean ** 2 * area) / (box.width * box.height);
  const dense = (area / columns / rows) * Math.min(1.4, Math.max(0.8, 0.55 / packing));
  const field = clearPixels(columns, rows);
  const pixels = wordsOf(field);
  const mean = [0, 0, 0, 0];
  for (let cell = 0; cell < pixels.length; cell++) {
    const column = cell % columns;
    const [west, east] = [column > 0 ? cell - 1 : cell, column < columns - 1 ? cell + 1 : cell];
    const [north, south] = [
      cell >= columns ? cell - columns : cell,
      cell + columns < pixels.length ? cell + columns : cell,
    ];
    for (let k = 0; k < 4; k++)
      mean[k] =
        (2 * sums[4 * cell + k] +
          sums[4 * west + k] +
          sums[4 * east + k] +
          sums[4 * north + k] +
          sums[4 * south + k]) /
        6;
    if (mean[3] === 0) continue;
    for (let k = 0; k < 3; k++) mean[k] = Math.min(255, mean[k] / mean[3]);
    pixels[cell] = (isScale ? colors[mean[0] | 0] : word(mean)) | ((255 * Math.tanh(mean[3] / dense)) << 24);
  }
  return field;
}
