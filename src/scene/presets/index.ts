// One library of scenes for tests, benchmarks and the page.
import { areaFor, definePreset } from './preset.js';

const gas = definePreset(
  {
    title: 'Gas',
    description:
      'Equal elastic discs fly about in a box without walls. ' +
      'Their speeds keep to the Maxwell curve, and their pressure to that of the hard-disc fluid.',
    defaults: { count: 10_000, packing: 0.3, temperature: 1 },
  },
  ({ count, packing, temperature }) => {
    const side = Math.max(2, Math.sqrt(areaFor(count, packing)));
    return {
      box: { width: side, height: side, x: 'periodic', y: 'periodic' },
      dt: 0.05,
      restitution: 1,
      fill: [{ count, radius: 0.5, mass: 1, temperature }],
    };
  },
);

export const presets = { gas };
export type PresetName = keyof typeof presets;
