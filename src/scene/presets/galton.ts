import type { Obstacle } from '../schema.js';
import { areaFor } from './layout.js';
import { definePreset } from './preset.js';

const BINS = 17;
const PEG_ROWS = 9;
/** In pitches. Between thinner pegs smooth discs would run down the diagonals, and flatten the curve. */
const PEG_RADIUS = 5 / 16;

export const galton = definePreset(
  {
    title: 'Galton board',
    description:
      'Discs pour from a funnel through rows of pegs, and each peg sends them left or right. ' +
      'The bins below fill in the shape of a bell curve.',
    defaults: { count: 600, packing: 0.5, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    // The board keeps its shape and is measured in pitches, the distance between pegs.
    const pitch = Math.max(5, Math.ceil(Math.sqrt(count) / 7));
    const [width, middle] = [BINS * pitch, (BINS * pitch) / 2];
    const binTop = 6 * pitch;
    const rowHeight = 0.875 * pitch;
    const mouth = binTop + (PEG_ROWS + 0.75) * rowHeight;
    const rim = mouth + 3 * pitch;
    const half = 4.5 * pitch;
    const height = rim + Math.ceil(areaFor(count, packing) / (2 * half)) + 1;

    const obstacles: Obstacle[] = [];
    for (let k = 1; k < BINS; k++)
      obstacles.push({ segment: [k * pitch, 0, k * pitch, binTop], radius: pitch / 32 });
    for (let row = 1; row <= PEG_ROWS; row++) {
      for (let k = 1 + (row % 2) / 2; k < BINS - 0.5; k++) {
        obstacles.push({ circle: [k * pitch, binTop + row * rowHeight], radius: pitch * PEG_RADIUS });
      }
    }
    for (const side of [-1, 1]) {
      const [inner, outer] = [middle + (side * pitch) / 2, middle + side * half];
      obstacles.push(
        { segment: [inner, mouth, outer, rim], radius: pitch / 32 },
        { segment: [outer, rim, outer, height], radius: pitch / 32 },
      );
    }
    return {
      box: { width, height },
      gravity: [0, -1],
      restitution: 0.6,
      obstacles,
      fill: [{ count, region: [middle - half, rim, middle + half, height], temperature }],
    };
  },
);
