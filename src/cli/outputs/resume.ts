// A run that starts where an earlier one stopped goes on with that run's trajectories and logs, and destroys no other's.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Simulation } from '../../node.js';
import { refusal } from '../errors.js';
import type { Input } from '../input/load.js';
import type { Terminal } from '../terminal.js';
import { counted, grouped } from '../text.js';
import { destinationOf, isStream } from './destination.js';
import { EarlierFile } from './earlier-file.js';
import { existingSteps, frameName, isSeries } from './frame-names.js';
import type { Course, GoOn, Output } from './output.js';
import { PART } from './whole-file.js';

/** A record beyond the checkpoint. Taking the steps up to it tells whether it is this run's own. */
interface Later {
  path: string;
  step: number;
  time?: number;
  isOwn(simulation: Simulation): Promise<boolean>;
}

/** What is to become of the files that stand under an output's name. */
interface Finding {
  /** Why the run would lose something. */
  conflict?: string;
  later?: Later[];
  goOn?: GoOn;
}

export interface Resumption {
  /** In the state that the earlier run left. */
  simulation: Simulation;
  input: Input;
  course: Course;
  terminal: Terminal;
  /** Opens the run that is to be taken once more. */
  withTwin<T>(use: (twin: Simulation) => Promise<T>): Promise<T>;
}

/** The unfinished files that killed runs have left of an output. */
function partsOf(path: string): string[] {
  if (isStream(path)) return [];
  const folder = dirname(destinationOf(frameName(path, 0)));
  // Without its digits, each name of a series is the same.
  const shapeOf = (name: string): string => (isSeries(path) ? name.replace(/\d+/g, '0') : name);
  const own = shapeOf(destinationOf(frameName(path, 0)));
  const names = fs.readdirSync(folder).map((name) => join(folder, name));
  return names.filter((name) => PART.test(name) && shapeOf(name.replace(PART, '')) === own);
}

function examineSeries({ path, every, content }: Output, { simulation, input, course }: Resumption): Finding {
  const [start, existing] = [simulation.settings.step, existingSteps(path)];
  const isTimed = course.time !== undefined;
  const end = isTimed ? Infinity : start + course.warmup + course.steps;
  const first = every || isTimed ? start + course.warmup : end;
  const clashes = existing.filter((step) => step >= first && step <= end);
  if (input.checkpoint) {
    const laterAt = (step: number, name = frameName(path, step)): Later => ({
      path: name,
      step,
      time: step === clashes.at(-1) ? EarlierFile.at(name)?.steps?.lastTime : undefined,
      isOwn: async (twin) =>
        Buffer.concat([...(await content!(twin))].map((chunk) => Buffer.from(chunk))).equals(
          fs.readFileSync(name),
        ),
    });
    // The frame of the checkpoint's own step is only written again as it was.
    return { later: clashes.filter((step) => step > start).map((step) => laterAt(step)) };
  }
  const mayBeItsRun = input.step && existing.at(-1)! >= input.step;
  const isLost =
    clashes.length > 0 && (mayBeItsRun || existing.some((step) => input.isAt(frameName(path, step))));
  return isLost ? { conflict: `${frameName(path, clashes[0])} is a frame of an earlier run` } : {};
}

/** For an output that would only replace the file. */
function examineReplaced({ path, file, find, holdsSteps }: Output, { input }: Resumption): Finding {
  const earlier = (input.checkpoint || input.step) && EarlierFile.at(path);
  if (earlier && input.checkpoint && file && !find) return { conflict: `${path} is a movie` };
  const steps = earlier && holdsSteps && earlier.steps;
  // One state may be replaced, as with "--out after.csv".
  if (!steps || steps.first === steps.last) return {};
  if (input.checkpoint)
    return { conflict: `${path} is a trajectory, which only a run with --every continues` };
  return steps.last >= input.step!
    ? { conflict: `${path} holds a run up to step ${grouped(steps.last)}` }
    : {};
}

/** Whether the run writes a record of this step again, or a run killed before its next checkpoint may have left it. */
function isInReach(
  { step, time = Infinity }: Later,
  { simulation: { settings }, course }: Resumption,
): boolean {
  const spacings = course.outputs.map(({ every }) => (typeof every === 'number' ? every : 0));
  const steps = Math.max(course.time === undefined ? course.steps : 0, ...spacings);
  return step <= settings.step + course.warmup + steps || time <= settings.time + (course.time ?? 0);
}

async function examineFile(output: Output, earlier: EarlierFile, resumption: Resumption): Promise<Finding> {
  const [{ path, steps, opening }, { step }] = [earlier, resumption.simulation.settings];
  if (!steps)
    return PART.test(path) || /^step,.*\n$/.test(opening) ? {} : { conflict: `${path} states no steps` };
  // A log has no row for the step at which it starts. Such a file is begun again.
  const found = steps.first > step ? undefined : await output.find!(earlier, resumption.simulation);
  const ends = { conflict: `${path} ends at step ${grouped(steps.last)}` };
  if (typeof found === 'string') return steps.last < step ? ends : { conflict: `${path} ${found}` };
  if (steps.last <= step) return { goOn: found };
  const isOwn: Later['isOwn'] = async (twin) => typeof (await output.find!(earlier, twin)) !== 'string';
  const later = { path, step: steps.last, time: steps.lastTime, isOwn };
  return { goOn: found, ...(isInReach(later, resumption) ? { later: [later] } : ends) };
}

/** Of the output's file and its unfinished ones, takes the newest that leads up to the checkpoint. */
async function examineContinued(output: Output, resumption: Resumption): Promise<Finding> {
  const names = [...partsOf(output.path), ...(EarlierFile.at(output.path) ? [output.path] : [])];
  const findings: (Finding & { name: string })[] = [];
  for (const name of names.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs))
    findings.push({ name, ...(await examineFile(output, new EarlierFile(name), resumption)) });
  const chosen =
    findings.find(({ goOn }) => goOn) ??
    findings.find(({ conflict }) => !conflict) ??
    findings.find(({ name }) => name === output.path);
  for (const { name, conflict } of findings)
    if (conflict && name !== output.path && name !== chosen?.name)
      resumption.terminal.note(`${conflict}, and is left as it is.`);
  const isSpent = (finding: Finding & { name: string }): boolean =>
    PART.test(finding.name) &&
    (finding === chosen ? !finding.goOn : !finding.goOn && !finding.conflict && !finding.later);
  return {
    ...chosen,
    goOn() {
      chosen?.goOn?.();
      // The new part comes first, as it shows the next run that the file under the name is to be replaced.
      if (findings.some(isSpent)) output.file!.append([]);
      for (const { name } of findings.filter(isSpent)) fs.rmSync(name);
    },
  };
}

/** Takes the last step on its own: only its hits are wanted, and it is shorter where a run has ended on a time. */
async function stepTo(twin: Simulation, step: number, end = Infinity, keepsHits = false): Promise<void> {
  await twin.step(step - 1 - twin.settings.step);
  if (keepsHits) await twin.hits();
  const { time, dt, carry } = twin.settings;
  if (end - time < dt * (1 - 1e-6)) await twin.advance(Math.max(0, end - time - carry), { mostSteps: 1 });
  await twin.step(step - twin.settings.step);
}

/** Takes the steps up to each record, and names the first that is another run's. */
async function firstForeign(records: Later[], twin: Simulation, keepsHits: boolean): Promise<string[]> {
  for (const record of records) {
    const { path, step } = record;
    const time = records.find((other) => other.step === step && other.time)?.time;
    if (twin.settings.step < step) await stepTo(twin, step, time, keepsHits);
    if (!(await record.isOwn(twin))) return [`${path} has step ${grouped(step)} of another run`];
  }
  return [];
}

/** Takes the outputs' files back to where a checkpoint stands, and refuses to lose what this run would not write again. */
export async function resumeOutputs(resumption: Resumption, overwrite = false): Promise<void> {
  const { simulation, input, course, terminal } = resumption;
  const start = simulation.settings.step;
  const findings: Finding[] = [];
  for (const output of course.outputs) {
    if (isSeries(output.path)) findings.push(examineSeries(output, resumption));
    else if (input.checkpoint && output.find) findings.push(await examineContinued(output, resumption));
    else findings.push(examineReplaced(output, resumption));
  }
  const conflicts = findings.flatMap(({ conflict }) => conflict ?? []);
  const later = findings.flatMap(({ later = [] }) => later).sort((a, b) => a.step - b.step);
  if (later.length > 0 && conflicts.length === 0 && !overwrite) {
    const { path, step } = later.at(-1)!;
    terminal.note(
      `${path} goes ${counted(step - start, 'step')} beyond the checkpoint, which are taken twice to check it.`,
    );
    const keepsHits = course.outputs.some(({ recordsAlways }) => recordsAlways);
    conflicts.push(...(await resumption.withTwin((twin) => firstForeign(later, twin, keepsHits))));
  }

  const found = new Intl.ListFormat('en-GB').format(conflicts);
  if (found && !overwrite) {
    const origin = input.checkpoint
      ? `The checkpoint is at step ${grouped(start)}, but`
      : 'Only a checkpoint (.jostle) resumes a run, so this one starts again at step 0, but';
    throw refusal(
      `${origin} ${found}: give the output another name, or add --overwrite to replace what is in the way.`,
    );
  }
  if (found) terminal.note(`Overwriting, although ${found}.`);
  for (const { goOn } of findings) goOn?.();
  for (const output of input.checkpoint ? course.outputs : []) {
    // A file of one state is of no use unfinished.
    if (!output.file) for (const part of partsOf(output.path)) fs.rmSync(part);
    // The other files go on from the checkpoint as it is, and not as a warm-up or a flag leaves it.
    if (output.isCheckpoint && input.isAt(output.path)) output.recordsStart = false;
  }
}
