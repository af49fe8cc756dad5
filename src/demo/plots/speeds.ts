import type uPlot from 'uplot';
import { theory } from '../../index.js';
import type { Census } from '../run/census.js';
import type { Report } from '../run/driver.js';
import { INK, bars, theoryLine } from '../ui/chart.js';
import { Figure, type Plot } from './figure.js';

export const SPEED_SCALE: uPlot.Scale = { time: false, range: (_, least, most) => [0, most + least || 1] };

/** The speeds of a mixture of masses at one temperature. */
export const maxwellCurve = (
  { speeds, measurement: { temperature } }: Report,
  { masses }: Census,
): (number | null)[] =>
  Array.from(speeds.speed, (speed) =>
    temperature > 0
      ? masses.reduce((sum, [mass, share]) => sum + share * theory.maxwell(speed, temperature, mass), 0)
      : null,
  );

export function speedsPlot(): Plot {
  const curves = [
    { name: 'measured', series: bars(INK.measured) },
    { name: 'Maxwell', series: theoryLine() },
  ];
  const figure = new Figure('Speeds', curves, { x: SPEED_SCALE });
  return {
    figure,
    add: ({ lanes: [{ report }], census }) =>
      figure.show([report.speeds.speed, report.speeds.density, maxwellCurve(report, census)]),
  };
}
