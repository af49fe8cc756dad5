// Speeds against Maxwell, energy and temperature over time, and Z beside theory.
import type uPlot from 'uplot';
import { theory } from '../../index.js';
import type { Census, Report } from '../run/driver.js';
import { INK, bars, chart, line, theoryLine } from '../ui/chart.js';
import { find, showValues } from '../ui/dom.js';
import { brief } from '../ui/format.js';

/** Beyond it every other point is dropped, so that the whole run stays in sight. */
const MOST_POINTS = 400;
/** Hard discs freeze here, and the fluid's equation of state no longer holds. */
const FREEZING = 0.7;
/** Z is averaged over about this many collisions, or it would be all noise. */
const COLLISIONS_A_MEAN = 2000;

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

interface Point {
  time: number;
  energy: number;
  temperature: number;
  z: number | null;
  zInTheory: number | null;
}

export class Plots {
  private readonly speeds: uPlot;
  private readonly energy: uPlot;
  private readonly pressure: uPlot;
  private points: Point[] = [];
  private spacing = 0;
  private z: number | null = null;

  constructor(private readonly root: HTMLElement) {
    this.speeds = chart(find('#speeds-plot'), {
      series: [{}, bars(INK.measured), theoryLine()],
      scales: { x: SPEED_SCALE },
    });
    this.energy = chart(find('#energy-plot'), {
      series: [{}, line(INK.measured, { width: 3.5 }), line(INK.second)],
    });
    this.pressure = chart(find('#pressure-plot'), { series: [{}, line(INK.measured), theoryLine()] });
  }

  clear(): void {
    [this.points, this.spacing, this.z] = [[], 0, null];
  }

  add(report: Report, census: Census): void {
    const { time, steps, kineticEnergy, temperature, compressibility, collisions, packing } =
      report.measurement;
    if (compressibility !== null) {
      const weight = Math.min(1, Math.max(0.1, collisions / COLLISIONS_A_MEAN));
      this.z = this.z === null ? compressibility : this.z + weight * (compressibility - this.z);
    }
    const zInTheory = packing < FREEZING ? theory.compressibility(packing) : null;
    const now: Point = { time, energy: kineticEnergy / census.count, temperature, z: this.z, zInTheory };
    const last = this.points.at(-1);
    if (!last || (steps > 0 && time - last.time >= this.spacing)) this.points.push(now);
    if (this.points.length > MOST_POINTS) {
      this.points = this.points.filter((_, k) => k % 2 === 0);
      this.spacing = (time - this.points[0].time) / this.points.length;
    }

    const points = time > this.points.at(-1)!.time ? [...this.points, now] : this.points;
    const columns = (...keys: (keyof Point)[]): uPlot.AlignedData =>
      keys.map((key) => points.map((point) => point[key])) as uPlot.AlignedData;
    this.speeds.setData([report.speeds.speed, report.speeds.density, maxwellCurve(report, census)]);
    this.energy.setData(columns('time', 'energy', 'temperature'));
    this.pressure.setData(columns('time', 'z', 'zInTheory'));
    const shown = (value: number | null): string => (value === null ? '–' : brief(value));
    showValues(this.root, {
      energy: shown(now.energy),
      temperature: shown(temperature),
      z: shown(now.z),
      zInTheory: shown(zInTheory),
    });
  }
}
