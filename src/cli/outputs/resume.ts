// A run that starts where an earlier one stopped must not destroy that run's trajectories and logs.
import type { Simulation } from '../../node.js';
import { refusal } from '../errors.js';
import type { Input } from '../input/load.js';
import type { Terminal } from '../terminal.js';
import { grouped } from '../text.js';
import { EarlierFile } from './earlier-file.js';
import { existingSteps, frameName, isSeries } from './frame-names.js';
import type { Course, Output } from './output.js';

/** Why the run would spoil the files of a name with {step}, if it would. */
function seriesConflict({ path, every }: Output, input: Input, start: number, course: Course): string | void {
  const existing = existingSteps(path);
  const isTimed = course.time !== undefined;
  const end = isTimed ? Infinity : start + course.warmup + course.steps;
  const first = every || isTimed ? start + course.warmup : end;
  // The frame of a checkpoint's own step is only written again as it was.
  const clash = existing.find(
    (step) => step >= first && step <= end && !(input.isCheckpoint && step === start),
  );
  if (clash === undefined) return;
  const name = frameName(path, clash);
  if (input.isCheckpoint) return `${name} is a later frame of an earlier run`;
  const mayBeItsRun = input.step && existing.at(-1)! >= input.step;
  if (mayBeItsRun || existing.some((step) => input.isAt(frameName(path, step))))
    return `${name} is a frame of an earlier run`;
}

/** Makes an output of one file continue it, where that is due. Returns why the run would spoil it, if it would. */
async function fileConflict(
  { path, continueFile }: Output,
  input: Input,
  simulation: Simulation,
): Promise<string | void> {
  const file = (input.isCheckpoint || input.step) && EarlierFile.at(path);
  if (!file) return;
  const steps = file.steps();
  if (input.isCheckpoint && continueFile) {
    if (!steps) return `${path} states no steps`;
    if (steps.last !== simulation.settings.step) return `${path} ends at step ${grouped(steps.last)}`;
    return continueFile(file, simulation);
  }
  // One state may be replaced, as with "--out after.csv".
  if (!steps || steps.first === steps.last) return;
  if (input.isCheckpoint) return `${path} is a trajectory, which only a run with --every continues`;
  if (steps.last >= input.step!) return `${path} holds a run up to step ${grouped(steps.last)}`;
}

/** Makes the outputs add to the files that end where a checkpoint stands, and refuses to lose any others. */
export async function resumeOutputs(
  simulation: Simulation,
  input: Input,
  course: Course,
  overwrite: boolean | undefined,
  terminal: Terminal,
): Promise<void> {
  const start = simulation.settings.step;
  const conflicts: string[] = [];
  for (const output of course.outputs) {
    const conflict = isSeries(output.path)
      ? seriesConflict(output, input, start, course)
      : output.holdsSteps && (await fileConflict(output, input, simulation));
    if (conflict) conflicts.push(conflict);
  }
  if (conflicts.length === 0) return;
  const found = new Intl.ListFormat('en-GB').format(conflicts);
  if (overwrite) return terminal.note(`Overwriting, although ${found}.`);
  const origin = input.isCheckpoint
    ? `The checkpoint is at step ${grouped(start)}, but`
    : 'Only a checkpoint (.jostle) resumes a run, so this one starts again at step 0, but';
  throw refusal(`${origin} ${found}: give the output another name, or add --overwrite to replace it.`);
}
