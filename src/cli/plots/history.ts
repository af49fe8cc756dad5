// The plot of --log.
import { theory } from '../../node.js';
import type { Results } from '../results.js';
import { curve, type Chart, type Figure, type Series } from './figure.js';
import type { Observed } from './gas.js';

/** As the temperature of a cooling gas does. */
const spansDecades = (values: number[]): boolean =>
  values.every((value) => value > 0) && values[0] > 100 * values.at(-1)!;

export function logFigure({ states, settings, disc, isUniform }: Observed): Figure {
  const time = states.map((state) => state.time);
  const along = (value: (state: Results) => number | null | undefined): number[] =>
    states.map((state) => value(state) ?? NaN);
  const chart = (label: string, y: number[], expected?: Series | false): Chart => ({
    x: { label: 'time' },
    y: spansDecades(y) ? { label, log: true } : { label, zero: true },
    series: [
      { name: expected ? 'measured' : undefined, x: time, y, style: 'line' },
      ...(expected ? [expected] : []),
    ],
  });
  const { restitution, walls } = settings;
  const [first] = states;
  const isLeftAlone = Object.values(walls).every(
    (wall) => wall.temperature == null && !wall.velocity && !wall.oscillate,
  );
  const haff = (at: number): number => {
    const rate = theory.collisionRate(first.packing, first.temperature, disc!.diameter, disc!.mass);
    return first.temperature * theory.haff(at - first.time, restitution, rate);
  };
  const fluid = along(({ packing }) => 1 + ((1 + restitution) / 2) * (theory.compressibility(packing) - 1));
  const counts = along((state) => state.count);
  return [
    chart(
      'temperature',
      along((state) => state.temperature),
      isUniform && isLeftAlone && restitution < 1 && curve("Haff's law", time, haff),
    ),
    chart(
      'compressibility Z',
      along((state) => state.compressibility),
      isUniform && { name: 'uniform hard discs', x: time, y: fluid, style: 'theory' },
    ),
    ...(first.bondOrder === undefined
      ? []
      : [
          chart(
            'bond order |ψ6|',
            along((state) => state.bondOrder),
          ),
        ]),
    ...(counts.some((count) => count !== counts[0]) ? [chart('discs', counts)] : []),
  ];
}
