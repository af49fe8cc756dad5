// Inelastic discs under gravity.
import type { Fill, Vector } from '../schema.js';
import { areaFor, rounded, sideFor } from './layout.js';
import { definePreset } from './preset.js';

/** Unequal, or the grains would form a crystal. */
export const RADII: Vector = [0.4, 0.5];
/** A grain's mean area over that of a disc of diameter 1. */
export const GRAIN = 0.813;

/** How deep `count` grains lie on a floor of this width. */
const bedDepth = (count: number, width: number): number => areaFor(GRAIN * count, 0.8) / width;

export const pile = definePreset(
  {
    title: 'Pile',
    description:
      'Layers of grains fall, and lose half their speed in each bounce. ' +
      'A front climbs through them as they land, and leaves a pile at rest.',
    defaults: { count: 3000, packing: 0.4, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const layers = Math.min(6, Math.ceil(count / 200));
    const thickness = sideFor(Math.ceil((GRAIN * count) / layers), packing, 1 / layers / 1.5);
    const width = 1.5 * layers * thickness;
    const height = (layers + 1) * thickness;
    const below = (layer: number): number => Math.round((count * layer) / layers);
    const fill = Array.from({ length: layers }, (_, layer): Fill => ({
      count: below(layer + 1) - below(layer),
      region: [0, (layer + 1) * thickness, width, (layer + 2) * thickness],
      radius: RADII,
      temperature,
      type: layer % 2,
    }));
    return {
      box: { width, height },
      gravity: [0, -1],
      restitution: 0.5,
      fill,
    };
  },
);

export const shaker = definePreset(
  {
    title: 'Shaker',
    description:
      'The floor shakes a bed of grains, with a few large, light ones at the bottom. ' +
      'Small grains slip under them at every throw, so the large ones rise like Brazil nuts.',
    defaults: { count: 1000, packing: 0.5, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const depth = sideFor(GRAIN * count, packing, 1 / 4);
    const width = 4 * depth;
    const rows = Math.max(2, bedDepth(count, width));
    const radius = rounded(Math.max(0.6, Math.min(rows / 7, Math.sqrt(rows))));
    const large = Math.min(count, Math.ceil(width / radius / 8));
    const amplitude = rounded(rows * 0.09);
    // The floor's acceleration peaks at three times gravity.
    const period = rounded(2 * Math.PI * Math.sqrt(amplitude / 3));
    const height = Math.ceil(depth + rows + 2 * radius);
    return {
      // Side walls would hold large discs in the corners.
      box: { width, height, x: 'periodic', y: 'wall' },
      gravity: [0, -1],
      restitution: 0.88,
      walls: { bottom: { oscillate: { amplitude, period } } },
      fill: [
        {
          count: large,
          region: [0, radius / 2, width, 3 * radius],
          radius,
          mass: rounded(1.5 * radius * radius),
          temperature: 0,
          type: 1,
        },
        { count: count - large, region: [0, 0, width, depth + radius], radius: RADII, temperature, type: 0 },
      ],
    };
  },
);
