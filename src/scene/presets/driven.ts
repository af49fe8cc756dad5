// Gases that their walls squeeze or heat.
import type { SceneEvent } from '../schema.js';
import { areaFor, rounded, sideFor, stepFor } from './layout.js';
import { definePreset } from './preset.js';

const CLOSE_PACKING = Math.PI / Math.sqrt(12);

/** How many times hotter slow compression leaves the discs: their speed rises as the gaps between them close. */
function heating(from: number, to: number): number {
  const gap = (packing: number): number => Math.max(0.01, Math.sqrt(CLOSE_PACKING / packing) - 1);
  return (gap(from) * gap(from)) / (gap(to) * gap(to));
}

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
  ({ count, packing, temperature }, given) => {
    const side = Math.max(4, sideFor(count, packing));
    const start = areaFor(count, 1) / side / side;
    const end = Math.max(start, Math.min(2 * start, 0.7));
    const speed = rounded(0.5 * Math.sqrt(temperature || 1));
    const dt = given.dt ?? stepFor((temperature || 1) * heating(start, end));
    return {
      box: { width: side, height: side },
      dt,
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
  ({ count, packing, temperature }, given) => {
    const height = sideFor(count, packing, 1 / 2);
    const width = 2 * height;
    const start = areaFor(count, 1) / width / height;
    // Discs pack loosely along a wall, which matters in a small box.
    const end = Math.max(start, 0.81 * (1 - 1 / height));
    const speed = rounded(Math.min(1, width / 150) * Math.sqrt(temperature || 1));
    // The walls carry off the heat of compression, but not in time from the middle of a large box.
    const hottest = (temperature || 1) * Math.min(heating(start, end), 1 + (height * height) / 1500);
    // A step that is long beside the gaps between discs would melt the crystal.
    const dt = given.dt ?? stepFor(hottest, 0.02);
    const bath = { temperature };
    const marked = Math.floor(count / 10);
    return {
      box: { width, height },
      dt,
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
      dt: stepFor(2 * temperature),
      walls: { bottom: { temperature: 2 * temperature }, top: { temperature: temperature / 10 } },
      fill: [{ count, temperature }],
    };
  },
);
