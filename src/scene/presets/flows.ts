// Gases that flow: past a body, between sliding walls, through a hole and out of a nozzle.
import { clamp } from '../../core/arithmetic.js';
import type { Inflow, Obstacle } from '../schema.js';
import { hendersonZ, areaFor, rounded, sideFor } from './layout.js';
import { definePreset } from './preset.js';

/** In thermal speeds, from Henderson's equation of state. In a thin gas it is the root of 2. */
function soundSpeed(packing: number): number {
  const free = 1 - packing;
  const compressibility = hendersonZ(packing);
  const slope = packing / 4 / free / free + (2 * compressibility) / free;
  return Math.sqrt(compressibility * (1 + compressibility) + packing * slope);
}

const DENSEST_INFLOW = 0.5;
/** In each wall of the vessel of `effusion`. */
const MOST_HOLES = 10;

export const windTunnel = definePreset(
  {
    title: 'Wind tunnel',
    description:
      'Gas streams past a cylinder at three times the speed of sound. ' +
      'A bow shock stands before it, and behind it the wake is nearly empty.',
    defaults: { count: 10_000, packing: 0.08, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const height = Math.max(8, sideFor(count, packing, 2 / 3));
    const width = 1.5 * height;
    const density = rounded(Math.min(DENSEST_INFLOW, count / width / height));
    const speed = rounded(3 * soundSpeed(areaFor(density, 1)) * Math.sqrt(temperature || 1));
    const gas = { velocity: [speed, 0], temperature } satisfies Partial<Inflow>;
    const stream = { inflow: { density, ...gas } };
    return {
      box: { width, height },
      walls: { left: stream, right: { open: true }, bottom: stream, top: stream },
      obstacles: [{ circle: [rounded(0.4 * width), height / 2], radius: rounded(height / 10) }],
      fill: [{ count, ...gas }],
    };
  },
);

export const couette = definePreset(
  {
    title: 'Couette flow',
    description:
      'The floor slides left and the ceiling right, and each drags the gas along. ' +
      'The flow changes evenly from one to the other, and the drag on the walls gives the viscosity.',
    defaults: { count: 3000, packing: 0.15, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const height = sideFor(count, packing, 1 / 4);
    const slide = rounded(Math.sqrt(temperature || 1));
    return {
      box: { width: 4 * height, height, x: 'periodic', y: 'wall' },
      walls: { bottom: { temperature, slide: -slide }, top: { temperature, slide } },
      fill: [0, 1].map((type) => ({
        count: type ? count >> 1 : count - (count >> 1),
        region: [2 * height * type, 0, 2 * height * (type + 1), height],
        temperature,
        type,
      })),
    };
  },
);

export const effusion = definePreset(
  {
    title: 'Effusion',
    description:
      'Light and heavy discs leak through pinholes into a vacuum. ' +
      'The light ones are faster and find a hole twice as often, so the gas that stays grows heavier.',
    defaults: { count: 3000, packing: 0.015, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const height = Math.max(6, sideFor(count, packing));
    const [width, margin] = [1.5 * height, Math.floor((10 * height) / 6) / 10];
    // Both kinds would stream out together through a hole that is not small beside the free path. With more holes, or a
    // deeper vessel, light discs would run short at its walls.
    const freePath = areaFor(1, packing) / Math.sqrt(8);
    const gap = rounded(1 + clamp(freePath / 12, 0.4, height / 12));
    const holes = clamp(Math.floor(width / gap / 10), 1, MOST_HOLES);
    const middleOf = (hole: number): number => Math.round((width * (hole + 0.5)) / holes);
    const sieveAt = (y: number): Obstacle[] =>
      Array.from({ length: holes + 1 }, (_, k) => ({
        segment: [k > 0 ? middleOf(k - 1) + gap / 2 : 0, y, k < holes ? middleOf(k) - gap / 2 : width, y],
        temperature,
      }));
    return {
      box: { width, height },
      walls: { bottom: { open: true }, top: { open: true } },
      obstacles: [...sieveAt(margin), ...sieveAt(height - margin)],
      fill: [1, 4].map((mass, type) => ({
        count: type ? count >> 1 : count - (count >> 1),
        region: [0, margin, width, height - margin],
        ...{ mass, temperature, type },
      })),
    };
  },
);

export const fountain = definePreset(
  {
    title: 'Fountain',
    description:
      'A nozzle throws discs up, and they fall onto a turning paddle and through the open floor. ' +
      'The box starts empty, and the count levels off once as many leave as come.',
    defaults: { count: 3000, packing: 0.04, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const side = Math.max(20, Math.round(Math.sqrt(areaFor(count, packing))));
    const speed = rounded(Math.sqrt(1.6 * side));
    // A disc is in the air for about 2 speed / gravity. It leaves the nozzle among others at packing 0.15.
    const rate = rounded(count / 2.4 / speed);
    const half = rounded(Math.min(side / 4, Math.max(1, areaFor(rate / speed, 0.15) / 2)));
    const [x, y, arm] = [0.7, 0.3, 0.1].map((share) => rounded(share * side));
    return {
      box: { width: side, height: side },
      gravity: [0, -1],
      restitution: 0.9,
      walls: { bottom: { open: true }, top: { open: true } },
      emitters: [
        {
          region: [side / 4, 1, side / 4 + 2 * half, 1 + 2 * half],
          rate,
          velocity: [rounded(speed / 8), speed],
          temperature: temperature / 4,
        },
      ],
      obstacles: [{ segment: [x - arm, y, x + arm, y], radius: 0.5, spin: rounded(speed / 4 / arm) }],
    };
  },
);
