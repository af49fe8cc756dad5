// Runs for a span of simulated time.
import { LIMITS } from '../core/limits.js';
import { userDt } from '../scene/units.js';
import { tooLong } from './call-queue.js';
import type { Run } from './run.js';

/** It stops after `mostSteps` if they come first. Returns the steps taken. */
export async function advance(run: Run, time: number, mostSteps: number): Promise<number> {
  const { timeline } = run;
  const [first, length] = [run.step, run.carry + time];
  const end = run.time + length;
  const steps = timeline.stepsUntil(end, first);
  if (first + Math.min(mostSteps, steps) > LIMITS.step) throw tooLong();
  if (steps <= 0 || length < userDt(run.tuning.units, 1)) {
    run.carry = length;
    return 0;
  }

  // A step that chooses itself is cut short to end on an event's time. So the end is an event, which a replay needs too.
  const frame = { time: end, every: length, count: 1, set: {} };
  timeline.expect(frame);
  await run.prepare();
  const target = (): number => {
    if (!timeline.awaits(frame)) return run.step;
    const whole = run.tuning.auto.dt ? Infinity : Math.floor(timeline.stepsUntil(end, run.step));
    return Math.min(first + mostSteps, run.step + whole);
  };
  await run.runTo(target);

  const fellShort = timeline.awaits(frame);
  const wasStopped = run.tuning.auto.dt || timeline.stepsUntil(end, run.step) >= 1;
  run.carry = fellShort && !wasStopped ? end - run.time : 0;
  if (fellShort) {
    timeline.cancel(frame);
    await run.prepare();
  }
  return run.step - first;
}
