// Plots of what passes through the box, and of what it does to the things in it.
import { measured, second, type Plot, type Value } from './figure.js';
import { overTime } from './over-time.js';

/** A rate is averaged over about this many discs or hits, or it would be all noise. */
const EVENTS_A_MEAN = 200;
/** And it forgets at least this share in each measurement, so that a flow that has stopped shows as stopped. */
const LEAST_FADING = 0.05;
/** A single hit in fewer steps would set the scale of the whole plot. */
const LEAST_STEPS = 50;

/** Gives the function that takes what has added up over some steps, and returns its recent rates. */
function recentRates(): (amounts: number[], duration: number, steps: number, events: number) => Value[] {
  let [sums, span, allSteps]: [number[], number, number] = [[], 0, 0];
  return (amounts, duration, steps, events) => {
    if (duration > 0) {
      const kept = Math.exp(-Math.max(LEAST_FADING, events / EVENTS_A_MEAN));
      sums = amounts.map((amount, k) => kept * (sums[k] ?? 0) + amount);
      [span, allSteps] = [kept * span + duration, allSteps + steps];
    }
    return amounts.map((_, k) => (allSteps < LEAST_STEPS ? null : sums[k] / span));
  };
}

export const countPlot = (): Plot =>
  overTime('Discs in the box', [measured('count', 'alive')], ({ lanes }) => [
    lanes[0].report.measurement.count,
  ]);

export function ratePlot(): Plot {
  const rates = recentRates();
  let since: number | undefined;
  const curves = [measured('leave', 'leaving'), second('come', 'coming')];
  return overTime('Discs in a unit of time', curves, ({ lanes }) => {
    const { time, steps, added, removed } = lanes[0].report.measurement;
    const duration = steps > 0 ? time - (since ?? time) : 0;
    since = time;
    return rates([removed, added], duration, steps, added + removed);
  });
}

export function dragPlot(): Plot {
  const rates = recentRates();
  const curves = [measured('drag, along x', 'drag'), second('lift', 'lift')];
  return overTime('Force on the obstacles', curves, ({ lanes }) => {
    const { obstacleForces, steps, wallCollisions } = lanes[0].report.measurement;
    const totals = [0, 1].map((axis) => obstacleForces.reduce((sum, force) => sum + force[axis] * steps, 0));
    return rates(totals, steps, steps, wallCollisions);
  });
}

export const effusionPlot = (): Plot =>
  overTime(
    'Discs that have left',
    [measured('light', 'light'), second('heavy', 'heavy')],
    ({ lanes, census }) =>
      lanes[0].report.counts?.map((count, type) => (census.counts.get(type) ?? 0) - count) ?? [null, null],
    { counts: [0, 1] },
  );
