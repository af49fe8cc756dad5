// Refuses now an event that would be refused when it comes, as far as that can be known without the discs.
import { JostleError } from '../core/errors.js';
import { NO_ACTIVITY, withDiscs } from './activity.js';
import { sizesOf } from './census.js';
import { idsOf, moversOf, newRow, rowsOf, wholeRow } from './edits.js';
import { deriveParameters } from './parameters.js';
import { hasEdits, type SceneEvent } from './schema.js';
import type { State, Tuning } from './state.js';
import { forSizes, kindsToCome, retuned, withChange } from './tuning.js';

export const fixesStep = ({ set }: SceneEvent): boolean =>
  typeof set.dt === 'number' || set.contactTime !== undefined;

function tuningAfter(before: Tuning, { set, add = [], update = [], remove = [] }: SceneEvent): Tuning {
  let tuning = withChange(before, set);
  const rows = rowsOf(add, 'add');
  const [added, kinds] = [moversOf(rows), kindsToCome(tuning)];
  // The discs that are there now may be gone by then.
  if (rows.length + kinds.length > 0) tuning = forSizes(tuning, sizesOf([added, ...kinds]));
  const activity = withDiscs(NO_ACTIVITY, added, tuning.census.lightest / tuning.units.perMass, Infinity);
  tuning = retuned({ ...tuning, activity });
  deriveParameters(tuning);
  rows.forEach((row, k) => newRow(row, `add[${k}]`, tuning));
  rowsOf(update, 'update').forEach(({ x, y, radius }, k) =>
    wholeRow({ x, y, radius }, `update[${k}]`, tuning, 0),
  );
  idsOf(remove);
  return tuning;
}

export function checkEvents(first: Tuning, { epoch, events }: Pick<State, 'epoch' | 'events'>): void {
  const [atSteps, atTimes] = (['step', 'time'] as const).map((key) =>
    events
      .filter((event) => event[key] !== undefined && (hasEdits(event) || Object.keys(event.set).length > 0))
      .reverse(),
  );
  let tuning = first;
  for (let { step, time } = epoch; atSteps.length + atTimes.length > 0;) {
    const { dt } = tuning.conditions;
    const timeOfStep = time + ((atSteps.at(-1)?.step ?? Infinity) - step) * dt;
    const event = ((atTimes.at(-1)?.time ?? Infinity) <= timeOfStep ? atTimes : atSteps).pop()!;
    const next = event.step ?? step + Math.ceil((event.time! - time) / dt);
    [step, time] = [next, time + (next - step) * dt];
    try {
      tuning = tuningAfter(tuning, event);
    } catch (error) {
      if (!(error instanceof JostleError)) throw error;
      const when = event.step === undefined ? `time ${event.time}` : `step ${event.step}`;
      const key = `events[${events.indexOf(event)}]`;
      throw new JostleError(error.code, `In the event at ${when}, ${error.message}`, { key, fix: error.fix });
    }
  }
}
