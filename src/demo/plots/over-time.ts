// Quantities against time.
import { theory } from '../../index.js';
import type { Wants } from '../run/driver.js';
import type { Session } from '../run/session.js';
import { INK, line } from '../ui/chart.js';
import { Figure, expected, measured, second, type Curve, type Plot, type Value } from './figure.js';

/** Beyond it every other point is dropped, so that the whole run stays in sight. */
const MOST_POINTS = 400;
/** Hard discs freeze here, and the fluid's equation of state no longer holds. */
const FREEZING = 0.7;
/** Z is averaged over about this many collisions, or it would be all noise. */
const COLLISIONS_A_MEAN = 2000;

/** `sample` gives each curve's value now. It gets the values before, for those that are averaged. */
export function overTime(
  title: string,
  curves: Curve[],
  sample: (session: Session, before: Value[]) => Value[],
  wants?: Wants,
): Plot {
  const figure = new Figure(title, curves);
  let points: { time: number; values: Value[] }[] = [];
  let [spacing, values]: [number, Value[]] = [0, []];
  return {
    figure,
    wants: wants && (() => wants),
    add(session) {
      const { time, steps } = session.lanes[0].report.measurement;
      // After Undo, time has gone back.
      if (time < (points.at(-1)?.time ?? 0)) points = points.filter((point) => point.time < time);
      values = sample(session, values);
      const last = points.at(-1);
      if (!last || (steps > 0 && time - last.time >= spacing)) points.push({ time, values });
      if (points.length > MOST_POINTS) {
        points = points.filter((_, k) => k % 2 === 0);
        spacing = (time - points[0].time) / points.length;
      }
      const shown = [...points.filter((point) => point.time < time), { time, values }];
      figure.show([
        shown.map(({ time }) => time),
        ...curves.map((_, k) => shown.map(({ values }) => values[k])),
      ]);
    },
  };
}

/** A running mean, in which the new value has this weight. */
export const blend = (before: Value | undefined, now: Value, weight: number): Value =>
  now === null || before == null ? (now ?? before ?? null) : before + weight * (now - before);

export const energyPlot = (): Plot =>
  overTime(
    'Energy a disc, over time',
    [
      { name: 'kinetic', value: 'energy', series: line(INK.measured, { width: 3.5 }) },
      second('temperature', 'temperature'),
    ],
    ({ lanes }) => {
      const { kineticEnergy, temperature, count } = lanes[0].report.measurement;
      return count > 0 ? [kineticEnergy / count, temperature] : [null, null];
    },
  );

export const pressurePlot = (): Plot =>
  overTime(
    'Pressure, Z = PA / NT',
    [measured('measured', 'z'), expected('hard-disc fluid', 'zInTheory')],
    ({ lanes, settings }, [z]) => {
      const { compressibility, collisions, packing } = lanes[0].report.measurement;
      const weight = Math.min(1, Math.max(0.1, collisions / COLLISIONS_A_MEAN));
      const isFluid = packing < FREEZING && settings.restitution === 1;
      return [blend(z, compressibility, weight), isFluid ? theory.compressibility(packing) : null];
    },
  );

export const contactsPlot = (): Plot =>
  overTime('Contacts a grain, over time', [measured('with other grains', 'coordination')], ({ lanes }) => [
    lanes[0].report.measurement.coordination,
  ]);
