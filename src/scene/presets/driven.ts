// Gases that their walls squeeze or heat.
import type { SceneEvent } from '../schema.js';
import { areaFor, rounded, sideFor } from './layout.js';
import { definePreset } from './preset.js';

const stopRightWall = (time: number): SceneEvent => ({
  time: Number(time.toPrecision(6)),
  set: { walls: { right: { velocity: 0 } } },
});

export const piston = definePreset(
  {
    title: 'Piston',
    description:
      'A wall moves in until the gas has half its room. ' +
      'Discs leave it faster than they came, so the temperature more than doubles.',
    defaults: { count: 2000, packing: 0.1, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const side = Math.max(4, sideFor(count, packing));
    const start = areaFor(count, 1) / side / side;
    const end = Math.max(start, Math.min(2 * start, 0.7));
    const speed = rounded(0.5 * Math.sqrt(temperature || 1));
    return {
      box: { width: side, height: side },
      walls: { right: { velocity: -speed } },
      events: [stopRightWall((side * (1 - start / end)) / speed)],
      fill: [{ count, temperature }],
    };
  },
);

export const crystal = definePreset(
  {
    title: 'Crystal',
    description:
      'A wall slowly squeezes a dense fluid, which freezes near packing 0.7 though no disc attracts another. ' +
      'Hexagonal grains grow and merge, and the marked discs stop wandering.',
    defaults: { count: 2000, packing: 0.55, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const height = sideFor(count, packing, 1 / 2);
    const width = 2 * height;
    const start = areaFor(count, 1) / width / height;
    // Discs pack loosely along a wall, which matters in a small box.
    const end = Math.max(start, 0.81 * (1 - 1 / height));
    const speed = rounded(Math.min(1, width / 150) * Math.sqrt(temperature || 1));
    const bath = { temperature };
    const marked = Math.floor(count / 10);
    return {
      box: { width, height },
      walls: { left: { ...bath }, right: { velocity: -speed }, bottom: { ...bath }, top: { ...bath } },
      events: [stopRightWall((width * (1 - start / end)) / speed)],
      fill: [
        { count: count - marked, temperature, type: 0 },
        { count: marked, temperature, type: 1 },
      ],
    };
  },
);

export const heatFlow = definePreset(
  {
    title: 'Heat flow',
    description:
      'The floor is hot and the ceiling cold, and heat flows through the gas between them. ' +
      'The pressure stays even, so discs crowd where it is cold.',
    defaults: { count: 2000, packing: 0.1, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const height = sideFor(count, packing, 1 / 3);
    return {
      box: { width: 3 * height, height, x: 'periodic', y: 'wall' },
      walls: { bottom: { temperature: 2 * temperature }, top: { temperature: temperature / 10 } },
      fill: [{ count, temperature }],
    };
  },
);
