// Discs that attract, hang together, swim and react.
import type { Scene } from '../schema.js';
import { areaFor, hendersonZ, rounded, sideFor } from './layout.js';
import { definePreset } from './preset.js';

/** With room for twice the reach of Lennard-Jones. */
function openSquare(count: number, packing: number): Scene['box'] {
  const side = Math.max(6, sideFor(count, packing));
  return { width: side, height: side, x: 'periodic', y: 'periodic' };
}

export const condensation = definePreset(
  {
    title: 'Condensation',
    description:
      'Discs that attract each other are cooled to a third of their temperature. ' +
      'The vapour gathers in drops, which merge and freeze.',
    defaults: { count: 1500, packing: 0.2, temperature: 1 },
  },
  ({ count, packing, temperature }) => ({
    box: openSquare(count, packing),
    interactions: [{ types: [0, 0], lennardJones: { epsilon: 1 } }],
    thermostat: { temperature: rounded(temperature / 3), rate: 0.2 },
    fill: [{ count, temperature }],
  }),
);

const BEADS = 20;

export const polymer = definePreset(
  {
    title: 'Polymers',
    description:
      'Chains of discs writhe in a warm bath. ' +
      'A chain cannot cross itself, so it swells: its size grows as its length to the power 3/4, and not as the root.',
    defaults: { count: 600, packing: 0.06, temperature: 1 },
  },
  ({ count, packing, temperature }) => ({
    box: openSquare(count, packing),
    thermostat: { temperature },
    fill: [{ count, temperature, chain: { discs: BEADS, stiffness: rounded(100 * (temperature || 1)) } }],
  }),
);

export const swimmers = definePreset(
  {
    title: 'Swimmers',
    description:
      'Each disc swims the way it faces, and turns only slowly, by chance. ' +
      'Those that meet head on block each other, so they jam into clusters though none attracts another.',
    defaults: { count: 2000, packing: 0.35, temperature: 0.05 },
  },
  ({ count, packing, temperature }) => ({
    box: openSquare(count, packing),
    restitution: 0.2,
    thermostat: { temperature, rate: 4 },
    propulsion: [{ type: 0, force: 8, rotationalDiffusion: 0.03 }],
    fill: [{ count, temperature }],
  }),
);

export const osmosis = definePreset(
  {
    title: 'Osmosis',
    description:
      'A membrane lets the solvent through, and keeps the solute on the left. ' +
      'Solvent flows to the solute until it is as dense on both sides, and the membrane bears the pressure of the solute alone.',
    defaults: { count: 2000, packing: 0.06, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const [left, solute] = [Math.ceil(count / 2), Math.ceil(count / 4)];
    const side = sideFor(left, packing);
    return {
      box: { width: 2 * side, height: side },
      obstacles: [{ segment: [side, 0, side, side], passes: [0] }],
      fill: [
        { count: solute, region: [0, 0, side, side], temperature, type: 1 },
        { count: left - solute, region: [0, 0, side, side], temperature, type: 0 },
        { count: count - left, region: [side, 0, 2 * side, side], temperature, type: 0 },
      ],
    };
  },
);

export const freePiston = definePreset(
  {
    title: 'Free piston',
    description:
      'A loose lid presses on a gas with twice its pressure, and bounces on it. ' +
      'The floor carries the heat away, and the lid settles at the height that the equation of state gives.',
    defaults: { count: 1000, packing: 0.1, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const height = Math.max(4, sideFor(count, packing, 1 / 2));
    const area = 2 * height * height;
    const pressure = (hendersonZ(areaFor(count, 1) / area) * count * (temperature || 1)) / area;
    return {
      box: { width: 2 * height, height },
      walls: { bottom: { temperature }, top: { pressure: rounded(2 * pressure) } },
      fill: [{ count, temperature }],
    };
  },
);

export const reaction = definePreset(
  {
    title: 'Reaction',
    description:
      'Two discs change their kind if they meet hard enough, which few do. ' +
      "The rate follows Arrhenius's law, so a little more heat speeds it up a lot.",
    defaults: { count: 3000, packing: 0.15, temperature: 1 },
  },
  ({ count, packing, temperature }) => ({
    box: openSquare(count, packing),
    interactions: [{ types: [0, 0], become: [1, 1], minEnergy: 4 }],
    fill: [{ count, temperature }],
  }),
);
