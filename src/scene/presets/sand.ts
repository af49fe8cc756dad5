// Grains with friction, most of them under a gravity of 1.
import type { Fill, Rectangle, Scene } from '../schema.js';
import { GRAIN, RADII } from './grains.js';
import { areaFor, rounded, sideFor } from './layout.js';
import { definePreset } from './preset.js';

const SAND = { gravity: [0, -1], restitution: 0.5, friction: 0.5 } satisfies Partial<Scene>;

/** Bands of two types, which show how the grains flow. */
function layers(count: number, [x0, y0, x1, y1]: Rectangle, temperature: number): Fill[] {
  const bands = Math.max(1, Math.min(6, Math.floor(count / 300)));
  const [below, height] = [(band: number) => Math.round((count * band) / bands), (y1 - y0) / bands];
  return Array.from({ length: bands }, (_, band) => ({
    count: below(band + 1) - below(band),
    region: [x0, y0 + band * height, x1, y0 + (band + 1) * height],
    ...{ radius: RADII, temperature, type: band % 2 },
  }));
}

/** A whole number, and six times one where there are bands. */
const heightFor = (count: number, packing: number, width: number): number =>
  count < 600
    ? Math.ceil(areaFor(GRAIN * count, packing) / width) + 2
    : 6 * Math.ceil(areaFor(GRAIN * count, packing) / width / 6);

export const hopper = definePreset(
  {
    title: 'Hopper',
    description:
      'Grains drain through a funnel, the middle first. ' +
      'Friction lets the walls carry their weight, so unlike water they flow at one rate until few are left.',
    defaults: { count: 2000, packing: 0.6, temperature: 0.1 },
  },
  ({ count, packing, temperature }) => {
    const width = 2 * Math.ceil(Math.max(6, sideFor(GRAIN * count, packing, 2 / 3)) / 2);
    const [height, gap] = [heightFor(count, packing, width), Math.max(4, Math.round(width / 5))];
    const [mouth, rim] = [Math.ceil(width / 5), Math.ceil(0.6 * width)];
    return {
      box: { width, height: rim + height },
      ...SAND,
      walls: { bottom: { open: true } },
      obstacles: [
        { segment: [0, rim, (width - gap) / 2, mouth] },
        { segment: [width, rim, (width + gap) / 2, mouth] },
      ],
      fill: layers(count, [0, rim, width, rim + height], temperature),
    };
  },
);

export const heap = definePreset(
  {
    title: 'Heap',
    description:
      'A column of rough grains collapses, and comes to rest as a heap. ' +
      'Friction against sliding and rolling holds its slopes: without it, the grains would run flat.',
    defaults: { count: 2000, packing: 0.65, temperature: 0.1 },
  },
  ({ count, packing, temperature }) => {
    const width = Math.max(3, sideFor(GRAIN * count, packing));
    const height = heightFor(count, packing, width);
    return {
      box: { width: 4 * width + 2, height: height + 2 },
      ...{ ...SAND, restitution: 0.3, friction: 1, rollingFriction: 0.5 },
      fill: layers(count, [1.5 * width + 1, 0, 2.5 * width + 1, height], temperature),
    };
  },
);

export const drum = definePreset(
  {
    title: 'Drum',
    description:
      'A rough drum turns, and lifts the grains until their slope gives way. ' +
      'They avalanche down it in a thin layer, which winds the two halves into each other.',
    defaults: { count: 1500, packing: 0.35, temperature: 0.1 },
  },
  ({ count, packing, temperature }) => {
    const radius = Math.ceil(Math.sqrt(areaFor(GRAIN * count, packing) / Math.PI)) + 2;
    const side = 2 * radius + 2;
    return {
      box: { width: side, height: side },
      ...{ ...SAND, friction: 0.7, rollingFriction: 0.1 },
      // Turning presses the grains outward with a thirtieth of their weight.
      obstacles: [
        { circle: [side / 2, side / 2], radius, inside: true, spin: rounded(Math.sqrt(1 / 30 / radius)) },
      ],
      fill: [0, 1].map((type) => ({
        count: type ? count >> 1 : count - (count >> 1),
        region: [(type * side) / 2, 0, ((type + 1) * side) / 2, side],
        ...{ radius: RADII, temperature, type },
      })),
    };
  },
);

export const forceChains = definePreset(
  {
    title: 'Force chains',
    description:
      'A heavy disc settles on a bed of rough grains. ' +
      'Its weight runs down a few branching chains of contacts, while the grains between them carry almost none.',
    defaults: { count: 2000, packing: 0.7, temperature: 0.1 },
  },
  ({ count, packing, temperature }) => {
    const width = Math.max(4, sideFor(GRAIN * count, packing, 1.5));
    const [height, radius] = [heightFor(count, packing, width), rounded(Math.max(0.5, width / 10))];
    const mass = rounded(Math.min(5000, 8 * radius * radius));
    return {
      box: { width, height: height + 2 * radius + 1 },
      ...{ ...SAND, friction: 0.8, rollingFriction: 0.3 },
      discs: [{ x: width / 2, y: height + radius, radius, mass, type: 1 }],
      fill: [{ count: count - 1, region: [0, 0, width, height], radius: RADII, temperature }],
    };
  },
);

export const wetHeap = definePreset(
  {
    title: 'Wet heap',
    description:
      'Two columns of grains are let go, the left one dry and the right one wet. ' +
      'The dry one runs flat, while cohesion keeps the wet one standing as a steep block.',
    defaults: { count: 1200, packing: 0.65, temperature: 0.1 },
  },
  ({ count, packing, temperature }) => {
    const half = Math.ceil(count / 2);
    const width = Math.max(3, sideFor(GRAIN * half, packing));
    const height = Math.ceil(areaFor(GRAIN * half, packing) / width) + 2;
    return {
      box: { width: 6 * width, height: height + 2 },
      ...{ ...SAND, restitution: 0.2, rollingFriction: 0.2 },
      // As strong as the weight of a stack of grains that is as high as the column.
      interactions: [{ types: [1, 1], cohesion: { force: rounded(Math.sqrt(half)) } }],
      fill: [1.25, 4.25].map((left, type) => ({
        count: type ? count - half : half,
        region: [left * width, 0, (left + 1) * width, height],
        ...{ radius: RADII, temperature, type },
      })),
    };
  },
);

export const shearCell = definePreset(
  {
    title: 'Shear cell',
    description:
      'A loaded lid slides over rough grains, and rises and sinks as they let it. ' +
      'The floor bears the whole load, and is dragged with a fraction of it: the friction of the material.',
    defaults: { count: 1000, packing: 0.7, temperature: 0.1 },
  },
  ({ count, packing, temperature }) => {
    const half = Math.ceil(count / 2);
    const width = Math.max(3, sideFor(GRAIN * half, packing, 1.5));
    const height = Math.ceil(areaFor(GRAIN * half, packing) / width) + 2;
    return {
      box: { width: 2 * width, height, x: 'periodic', y: 'wall' },
      ...{ restitution: 0.5, friction: 0.5 },
      walls: {
        bottom: { friction: 1, rollingFriction: 0.5 },
        top: { friction: 1, rollingFriction: 0.5, pressure: 4, slide: 4 },
      },
      fill: [0, 1].map((type) => ({
        count: type ? count - half : half,
        region: [type * width, 0, (type + 1) * width, height],
        ...{ radius: RADII, temperature, type },
      })),
    };
  },
);
