// Gases left to themselves.
import { MOST_COLLISIONS, LONGEST_TRAVEL, collisionsPerDiameter } from '../../physics/step-size.js';
import { contactOf } from '../laws/soft.js';
import { areaFor, periodicBox, rounded, sideFor } from './layout.js';
import { definePreset } from './preset.js';

/** Published timings are for this step, so `gas` keeps it wherever it is short enough. */
const BENCHMARK_DT = 0.05;

export const gas = definePreset(
  {
    title: 'Gas',
    description:
      'Equal elastic discs fly about in a box without walls. ' +
      'Their speeds keep to the Maxwell curve, and their pressure to that of the hard-disc fluid.',
    defaults: { count: 10_000, packing: 0.3, temperature: 1 },
  },
  ({ count, packing, temperature }, settings) => {
    const box = periodicBox(count, packing, Math.max(2, Math.sqrt(areaFor(count, packing))));
    const travel = BENCHMARK_DT * Math.sqrt(temperature);
    const isPlain = contactOf({ box, ...settings }) === 'hard' && !settings.gravity?.some(Boolean);
    const isShort = travel <= LONGEST_TRAVEL && travel * collisionsPerDiameter(packing) <= MOST_COLLISIONS;
    return {
      box,
      ...(isPlain && isShort && { dt: BENCHMARK_DT }),
      restitution: 1,
      fill: [{ count, radius: 0.5, mass: 1, temperature }],
    };
  },
);

export const mixing = definePreset(
  {
    title: 'Mixing',
    description:
      'Two gases that differ only in colour start side by side. ' +
      'Their border blurs by diffusion, quickly at first and then ever more slowly.',
    defaults: { count: 4000, packing: 0.12, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const half = sideFor(Math.ceil(count / 2), packing, 1 / 2);
    const left = Math.ceil(count / 2);
    return {
      box: { width: 2 * half, height: 2 * half },
      fill: [
        { count: left, region: [0, 0, half, 2 * half], temperature, type: 0 },
        { count: count - left, region: [half, 0, 2 * half, 2 * half], temperature, type: 1 },
      ],
    };
  },
);

export const brownian = definePreset(
  {
    title: 'Brownian motion',
    description:
      'A few large discs float in a gas of small ones. ' +
      'Knocks from all sides never quite cancel, so each large disc wanders at random.',
    defaults: { count: 2000, packing: 0.15, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const large = Math.ceil(count / 400);
    const radius = rounded(Math.min(3, Math.max(0.5, Math.sqrt(count) / 6)));
    const weight = 4 * radius * radius;
    const side = Math.max(4 * radius, sideFor(count + large * (weight - 1), packing));
    return {
      box: { width: side, height: side, x: 'periodic', y: 'periodic' },
      fill: [
        // Lighter for their size than the gas, or they would hardly stir.
        { count: large, radius, mass: 4 * radius, temperature, type: 1 },
        { count: count - large, temperature, type: 0 },
      ],
    };
  },
);

export const cooling = definePreset(
  {
    title: 'Cooling',
    description:
      'Every collision loses energy, so the gas cools. ' +
      'Crowded places cool fastest and draw in more discs, until clusters and voids form.',
    defaults: { count: 10_000, packing: 0.3, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    return {
      box: periodicBox(count, packing, Math.max(2, sideFor(count, packing))),
      restitution: 0.6,
      fill: [{ count, temperature }],
    };
  },
);

export const shockTube = definePreset(
  {
    title: 'Shock tube',
    description:
      'A dense gas bursts into one a quarter as dense. ' +
      'A hot shock front runs ahead into the thin gas, and a cool rarefaction runs back.',
    defaults: { count: 10_000, packing: 0.3, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    // The dense gas has a third of the length, and so two thirds of the discs.
    const dense = Math.ceil((2 * count) / 3);
    const third = Math.max(2, sideFor(dense, packing));
    return {
      box: { width: 3 * third, height: third, x: 'wall', y: 'periodic' },
      fill: [
        { count: dense, region: [0, 0, third, third], temperature, type: 1 },
        { count: count - dense, region: [third, 0, 3 * third, third], temperature, type: 0 },
      ],
    };
  },
);

export const atmosphere = definePreset(
  {
    title: 'Atmosphere',
    description:
      'A slab of elastic gas spreads out under gravity. ' +
      'It thins exponentially with height, yet ends up as warm at the top as on the ground.',
    defaults: { count: 3000, packing: 0.15, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const depth = sideFor(count, packing, 1 / 5);
    return {
      box: { width: 5 * depth, height: 3.5 * depth, x: 'periodic', y: 'wall' },
      // At temperature 1 the slab is two scale heights deep, and stays about as warm as it spreads.
      gravity: [0, -rounded(2 / depth)],
      fill: [{ count, region: [0, 0, 5 * depth, depth], temperature }],
    };
  },
);
