import type uPlot from 'uplot';
import { theory } from '../../index.js';
import type { InitialDiscs } from '../run/initial-discs.js';
import type { Run } from '../run/run.js';
import type { Report } from '../run/simulation-proxy.js';
import { Figure, expected, type Value } from '../ui/figure.js';
import type { Plot } from './plot.js';
import { canSettle } from './traits.js';

export function speedsFigure(title: string, name: string, options: Partial<uPlot.Options> = {}): Figure {
  const x: uPlot.Scale = { time: false, range: (_, least, most) => [0, most + least || 1] };
  const curves = [{ name, style: 'bars' as const }, expected('Maxwell')];
  return new Figure(title, curves, { ...options, scales: { x, ...options.scales } });
}

/** The speeds of a mixture of masses at one temperature. */
export const maxwellCurve = (
  { speeds, measurement: { temperature } }: Report,
  { masses }: InitialDiscs,
): Value[] =>
  Array.from(speeds.speed, (speed) =>
    temperature > 0
      ? masses.reduce((sum, [mass, share]) => sum + share * theory.maxwell(speed, temperature, mass), 0)
      : null,
  );

export function speedsPlot(): Plot {
  const figure = speedsFigure('Speeds', 'measured');
  function add(run: Run): void {
    const { speed, density } = run.report.speeds;
    const curve = maxwellCurve(run.report, run.initial);
    figure.show(speed, density, canSettle(run) ? curve : curve.fill(null));
  }
  return { figure, add };
}
