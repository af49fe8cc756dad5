// Quantities against time.
import { PALETTE, theory, type Measurement } from '../../index.js';
import type { Run } from '../run/run.js';
import type { Wants } from '../run/simulation-proxy.js';
import { Figure, expected, measured, second, type Curve, type Value } from '../ui/figure.js';
import type { Plot } from './plot.js';
import { canSettle, isPlainFluid } from './traits.js';

/** Beyond it every other point is dropped, so that the whole run stays in sight. */
const MOST_POINTS = 400;
/** Hard discs freeze here, and the fluid's equation of state no longer holds. */
const FREEZING = 0.7;
/** Z is averaged over about this many collisions, or it would be all noise. */
const COLLISIONS_A_MEAN = 2000;
/** And a rate over about this many discs or hits. */
const EVENTS_A_MEAN = 200;
/** A rate forgets at least this share in each measurement, so that a flow that has stopped shows as stopped. */
const LEAST_FADING = 0.05;
/** A single hit in fewer steps would set the scale of the whole plot. */
const LEAST_STEPS = 50;

/** `sample` gives each curve's value now. */
export function overTime(title: string, curves: Curve[], sample: (run: Run) => Value[], wants?: Wants): Plot {
  const figure = new Figure(title, curves);
  let points: { time: number; values: Value[] }[] = [];
  let spacing = 0;
  function add(run: Run): void {
    const [{ time, steps }, values] = [run.measurement, sample(run)];
    // After Undo, time has gone back.
    if (time < (points.at(-1)?.time ?? 0)) points = points.filter((point) => point.time < time);
    const last = points.at(-1);
    if (!last || (steps > 0 && time - last.time >= spacing)) points.push({ time, values });
    if (points.length > MOST_POINTS) {
      points = points.filter((_, k) => k % 2 === 0);
      spacing = (time - points[0].time) / points.length;
    }
    const shown = [...points.filter((point) => point.time < time), { time, values }];
    const times = shown.map(({ time }) => time);
    figure.show(times, ...curves.map((_, k) => shown.map(({ values }) => values[k])));
  }
  return { figure, wants, add };
}

/** `count` gives how many events a measurement covers, and what has added up in them for each curve. */
export function ratesOverTime(
  title: string,
  curves: Curve[],
  count: (measurement: Measurement, duration: number, run: Run) => { events: number; amounts: number[] },
): Plot {
  let sums = curves.map(() => 0);
  let [span, allSteps, since] = [0, 0, Infinity];
  return overTime(title, curves, (run) => {
    const { measurement } = run;
    // Steps may differ in length, so the mean is over time.
    const duration = measurement.time - since;
    since = measurement.time;
    if (measurement.steps > 0 && duration > 0) {
      const { events, amounts } = count(measurement, duration, run);
      const kept = Math.exp(-Math.max(LEAST_FADING, events / EVENTS_A_MEAN));
      sums = sums.map((sum, k) => kept * sum + amounts[k]);
      [span, allSteps] = [kept * span + duration, allSteps + measurement.steps];
    }
    return sums.map((sum) => (allSteps < LEAST_STEPS ? null : sum / span));
  });
}

export function energyPlot(): Plot {
  const kinetic = { ...measured('kinetic', 'energy'), series: { width: 3.5 } };
  return overTime('Energy a disc, over time', [kinetic, second('temperature', 'temperature')], (run) => {
    const { kineticEnergy, temperature, count } = run.measurement;
    return count > 0 ? [kineticEnergy / count, temperature] : [null, null];
  });
}

export function pressurePlot(): Plot {
  const curves = [measured('measured', 'z'), expected('hard-disc fluid', 'zInTheory')];
  let z: Value = null;
  return overTime('Pressure, Z = PA / NT', curves, (run) => {
    const { compressibility, collisions, packing } = run.measurement;
    const weight = Math.min(1, Math.max(0.1, collisions / COLLISIONS_A_MEAN));
    if (compressibility !== null) z = z === null ? compressibility : z + weight * (compressibility - z);
    const isFluid = packing < FREEZING && canSettle(run) && isPlainFluid(run);
    return [z, isFluid ? theory.compressibility(packing) : null];
  });
}

export function contactsPlot(): Plot {
  const curves = [measured('with other grains', 'coordination')];
  return overTime('Contacts a grain, over time', curves, ({ measurement }) => [measurement.coordination]);
}

export const countPlot = (): Plot =>
  overTime('Discs in the box', [measured('count', 'alive')], ({ measurement }) => [measurement.count]);

export function ratePlot(): Plot {
  const curves = [measured('leave', 'leaving'), second('come', 'coming')];
  return ratesOverTime('Discs in a unit of time', curves, ({ added, removed }) => ({
    events: added + removed,
    amounts: [removed, added],
  }));
}

export function dragPlot(): Plot {
  const curves = [measured('drag, along x', 'drag'), second('lift', 'lift')];
  return ratesOverTime('Force on the obstacles', curves, ({ obstacleForces, wallCollisions }, duration) => ({
    events: wallCollisions,
    amounts: [0, 1].map((axis) => obstacleForces.reduce((sum, force) => sum + force[axis] * duration, 0)),
  }));
}

/** Along one axis, with a curve for each group of obstacles. The picture shows their numbers. */
export function forcesPlot(groups: number[][], axis: 0 | 1): Plot {
  const curves = groups.map((group, k): Curve => {
    const name = group.length > 1 ? `1 to ${group.length}:` : `${group[0] + 1}:`;
    return { name, value: `force${'XY'[axis]}${group[0] + 1}`, color: PALETTE.types[k] };
  });
  return ratesOverTime(
    `Force on each obstacle, along ${'xy'[axis]}`,
    curves,
    ({ obstacleForces, wallCollisions }, duration) => ({
      events: wallCollisions / groups.length,
      amounts: groups.map((group) =>
        group.reduce((sum, index) => sum + (obstacleForces[index]?.[axis] ?? 0) * duration, 0),
      ),
    }),
  );
}

export function effusionPlot(): Plot {
  const curves = [measured('type 0', 'goneOfType0'), second('type 1', 'goneOfType1')];
  const gone = ({ report, initial }: Run): Value[] =>
    report.counts?.map((count, type) => initial.groups.get(type)!.count - count) ?? [null, null];
  return overTime('Discs that have left', curves, gone, { counts: [0, 1] });
}

export function displacementPlot(): Plot {
  const curves = [measured('small discs', 'smallMsd'), second('large', 'largeMsd')];
  const byType = ({ report }: Run): Value[] => [0, 1].map((type) => report.displacements?.get(type) ?? null);
  return overTime('Mean squared displacement', curves, byType, { displacements: true });
}

export function orderPlot(): Plot {
  const curves = [measured('of each disc', 'localOrder'), second('of the whole', 'globalOrder')];
  const orders = ({ report }: Run): Value[] => report.crystallinity ?? [null, null];
  return overTime('Bond order ψ6, over time', curves, orders, { crystallinity: true });
}
