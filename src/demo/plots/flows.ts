// Plots of what passes through the box, and of what it does to the things in it.
import type { Session } from '../run/session.js';
import { measured, second, type Plot, type Value } from './figure.js';
import { blend, overTime } from './over-time.js';

/** A rate is averaged over about this many discs or hits, or it would be all noise. */
const EVENTS_A_MEAN = 200;

const weightOf = (events: number): number => Math.min(1, Math.max(0.1, events / EVENTS_A_MEAN));

export const countPlot = (): Plot =>
  overTime('Discs in the box', [measured('count', 'alive')], ({ lanes }) => [
    lanes[0].report.measurement.count,
  ]);

export function ratePlot(): Plot {
  let since: number | undefined;
  const curves = [measured('leave', 'leaving'), second('come', 'coming')];
  return overTime('Discs in a unit of time', curves, ({ lanes }, before): Value[] => {
    const { time, steps, added, removed } = lanes[0].report.measurement;
    const duration = steps > 0 ? time - (since ?? time) : 0;
    since = time;
    return [removed, added].map((discs, k) =>
      blend(before[k], duration > 0 ? discs / duration : null, weightOf(added + removed)),
    );
  });
}

function dragOn({ lanes }: Session, before: Value[]): Value[] {
  const { obstacleForces, steps, wallCollisions } = lanes[0].report.measurement;
  const total = (axis: number): Value =>
    steps > 0 ? obstacleForces.reduce((sum, force) => sum + force[axis], 0) : null;
  return [0, 1].map((axis) => blend(before[axis], total(axis), weightOf(wallCollisions)));
}

export const dragPlot = (): Plot =>
  overTime('Force on the obstacles', [measured('drag, along x', 'drag'), second('lift', 'lift')], dragOn);
