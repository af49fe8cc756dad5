// An event, from a call or from the scene. All that can be refused is, before anything is changed.
import type { Edit, Engine } from '../../backends/engine.js';
import { placeOfId } from '../../core/discs.js';
import { JostleError, badInput, type Warning } from '../../core/errors.js';
import { defined } from '../../core/parse.js';
import type { Clock } from '../../physics/clock.js';
import type { Setup } from '../../physics/parameters.js';
import { withDiscs, type Movers } from '../../scene/activity.js';
import { sizesOf, userSizes, type Sized } from '../../scene/census.js';
import { checkEvents, fixesStep } from '../../scene/check-events.js';
import { moversOf } from '../../scene/edits.js';
import { joinedBonds, listedBonds, surveyBonds } from '../../scene/forces/bonds.js';
import { lacksSigma } from '../../scene/forces/potentials.js';
import { sizedInteractions } from '../../scene/forces/sizes.js';
import { surveyOf } from '../../scene/obstacles.js';
import { deriveParameters, type Derived } from '../../scene/parameters.js';
import { clockIn, discsIn } from '../../scene/rescale.js';
import type { Change, Conditions, Obstacle, SceneEvent } from '../../scene/schema.js';
import { changed, isSame, type Tuning } from '../../scene/state.js';
import {
  covers,
  isMiscounted,
  kindsToCome,
  recounted,
  retuned,
  sidesOf,
  withChange,
} from '../../scene/tuning.js';
import type { Coming, Held, Loader } from '../loader.js';
import type { Reviewed, Reviewer } from '../reviewer.js';
import { findAsked, updatedRows, wholeEdit, type Asked } from './edits.js';
import type { Timeline } from './timeline.js';

/** What an event needs of the run in ../run.ts. */
interface Run extends Reviewed {
  readonly engine: Engine;
  readonly loader: Loader;
  readonly timeline: Timeline;
  readonly reviewer: Reviewer;
  readonly warnings: Warning[];
  removedByEdits: number;
  adopt(tuning: Tuning, derived: Derived, coming?: Coming, bonded?: Pick<Held, 'bonds'>): Promise<void>;
  prepare(): Promise<void>;
  orFail<T>(work: Promise<T>): Promise<T>;
}

interface Plan {
  asked: Asked;
  tuning: Tuning;
  derived: Derived;
  edit?: Edit;
  /** All that there will be, where the event names any. */
  bonded?: Pick<Held, 'bonds'>;
}

/** Of all the discs that there will be. */
async function sizesAfter({ engine, tuning }: Run, { found, remove }: Asked, coming: Movers): Promise<Sized> {
  const discs = await engine.read();
  const stays = (_: number, i: number): boolean =>
    placeOfId(found.id, discs.id[i]) < 0 && placeOfId(remove, discs.id[i]) < 0;
  const { radius, mass } = userSizes(discs, tuning.units);
  const joined = (present: ArrayLike<number> = [], more: ArrayLike<number> = []): number[] =>
    Array.from(present).filter(stays).concat(Array.from(more));
  const pinned = joined(discs.pinned ?? new Uint8Array(discs.count), coming.pinned);
  return { radius: joined(radius, coming.radius), mass: joined(mass, coming.mass), pinned };
}

/** With the defaults that follow from the discs' types. */
async function sized(
  { engine, tuning: { units, census, conditions } }: Run,
  change: Change,
): Promise<Change> {
  if (!change.interactions?.some(lacksSigma)) return change;
  const discs = await engine.read();
  const [typed, otherwise] = [{ ...discs, ...userSizes(discs, units) }, census.meanRadius / units.perLength];
  return {
    ...change,
    interactions: sizedInteractions(change.interactions, typed, changed(conditions, change), otherwise),
  };
}

async function bondsAfter(
  { engine, loader, tuning }: Run,
  { set, bond }: SceneEvent,
): Promise<Pick<Held, 'bonds'> & { survey: Setup['bonds'] }> {
  const discs = await engine.read();
  const named = { id: discs.id, ...userSizes(discs, tuning.units) };
  const kept = set.bonds ? listedBonds(set.bonds, 'bonds', named) : await loader.bondsAmong(discs);
  const bonds = joinedBonds([kept, listedBonds(bond ?? [], 'bond', named)]);
  return { bonds, survey: bonds && surveyBonds(bonds, discs, tuning) };
}

async function tuningAfter(run: Run, change: Change, asked: Asked, setup: Setup): Promise<Tuning> {
  let tuning = withChange({ ...run.tuning, setup }, await sized(run, change));
  const coming = moversOf([...updatedRows(asked, tuning.units), ...asked.add]);
  const count = run.engine.population.count + asked.add.length - asked.remove.length;
  const kinds = kindsToCome(tuning);
  const hasOtherSources = kinds.length !== kindsToCome(run.tuning).length;
  if (hasOtherSources || isMiscounted(tuning, count) || !covers(tuning, sizesOf([coming, ...kinds])))
    tuning = recounted(tuning, await sizesAfter(run, asked, coming));
  const [width, height] = sidesOf(tuning);
  const lightest = tuning.census.lightest / tuning.units.perMass;
  return retuned({
    ...tuning,
    activity: { ...withDiscs(tuning.activity, coming, lightest, width * height), count },
  });
}

async function planFor(run: Run, event: SceneEvent): Promise<Plan> {
  const { engine, loader } = run;
  const asked = await findAsked(engine, loader.load.discs, event);
  if (asked.add.length > 0) loader.assertRoom(asked.add.length, run.derived.params);
  const bonded = (event.set.bonds ?? event.bond) && (await bondsAfter(run, event));
  const setup = bonded ? { ...run.tuning.setup, bonds: bonded.survey } : run.tuning.setup;
  const [before, tuning] = [run.tuning.units, await tuningAfter(run, event.set, asked, setup)];
  const found = discsIn(tuning, before, asked.found);
  const edit = wholeEdit({ ...asked, found }, tuning, clockIn(tuning, before, engine.clock));
  return {
    asked,
    tuning,
    derived: deriveParameters(tuning),
    edit,
    bonded: bonded && { bonds: bonded.bonds },
  };
}

const bodiesAmong = (obstacles: Obstacle[]): Obstacle[] =>
  surveyOf(obstacles).bodies.map((index) => obstacles[index]);

/** A body that is set again as it was goes on from where it is, and so does an emitter at its place in the list. */
function noteStarts({ obstacles, emitters }: Conditions, before: Conditions, { since, time }: Clock): void {
  if (obstacles !== before.obstacles) {
    const earlier: unknown[] = bodiesAmong(before.obstacles);
    since.bodies = bodiesAmong(obstacles).map((body) => {
      const place = earlier.findIndex((one) => isSame(one, body));
      if (place < 0) return time;
      earlier[place] = undefined;
      return since.bodies[place] ?? 0;
    });
  }
  if (emitters && emitters !== before.emitters) {
    const isKept = (k: number): boolean => isSame(emitters[k], before.emitters?.[k]);
    since.emitters = emitters.map((_, k) => (isKept(k) ? (since.emitters[k] ?? 0) : time));
  }
}

async function commit(run: Run, { asked, tuning, derived, edit, bonded }: Plan): Promise<void> {
  noteStarts(tuning.conditions, run.tuning.conditions, run.engine.clock);
  await run.adopt(tuning, derived, edit && { count: asked.add.length, columns: asked.columns }, bonded);
  if (edit) await run.engine.edit(edit);
  run.removedByEdits += asked.remove.length;
  run.reviewer.noteEvent(run, edit !== undefined);
}

/** For a call. It leaves the run as it was if it refuses, and otherwise returns the ids of the new discs. */
export async function carryOut(run: Run, event: SceneEvent): Promise<Uint32Array> {
  const [{ timeline }, plan] = [run, await planFor(run, event)];
  if (plan.asked.faults.length > 0) throw badInput(plan.asked.faults[0]);
  if (plan.edit || plan.bonded || Object.keys(event.set).length > 0) {
    // An event that is to come can clash with it only over a step that does not choose itself.
    if (fixesStep(event) || timeline.hasFixedSteps)
      checkEvents(plan.tuning, { epoch: { step: run.step, time: run.time }, events: timeline.pending });
    timeline.record(event, run.tuning.conditions);
    await run.orFail(commit(run, plan));
    await run.prepare();
  }
  return Uint32Array.from(plan.asked.ids);
}

/** What a scene's event asks for may have become impossible, which must not end the run. */
export async function carryOutOrSkip(run: Run, event: SceneEvent): Promise<void> {
  const {
    step,
    time,
    bond,
    set: { bonds, ...others },
  } = event;
  if ((bonds ?? bond) && (event.add ?? event.update ?? event.remove ?? Object.keys(others)[0])) {
    // Bonds come last, as they may be between the new discs.
    await carryOutOrSkip(run, { ...defined({ ...event, bond: undefined }), set: others });
    return carryOutOrSkip(run, { ...defined({ step, time, bond }), set: defined({ bonds }) });
  }
  const faults: string[] = [];
  const tried = (event: SceneEvent): Promise<Plan | undefined> =>
    planFor(run, event).catch((error: unknown) => {
      if (!(error instanceof JostleError) || error.code !== 'bad-input') throw error;
      return void faults.push(error.message);
    });
  const plan = (await tried(event)) ?? (await tried({ set: event.set }));
  const [fault] = [...faults, ...(plan?.asked.faults ?? [])];
  if (fault && !run.warnings.some(({ code }) => code === 'skipped-edit')) {
    const message = `An event at step ${run.step} was not carried out in full. ${fault}`;
    run.warnings.push({ code: 'skipped-edit', message, key: 'events' });
  }
  run.timeline.record(event, run.tuning.conditions);
  if (plan) await commit(run, plan);
}
