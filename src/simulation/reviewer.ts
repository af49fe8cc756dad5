// When a run looks at its discs and tunes itself anew. The steps at which it does follow from whole-number sums alone, so
// every back end and every replay decides alike. A steady run is seldom reviewed: in between, the back end itself holds its
// counters against an alarm, and stops only if they rise too fast.
import { WATCHED, WATCH_EVERY, alarmFor, type Alarm } from '../backends/alarm.js';
import type { Engine } from '../backends/engine.js';
import { clamp } from '../core/arithmetic.js';
import { SIDES } from '../core/box.js';
import type { Totals } from '../core/tally.js';
import { hasPistons, type StepParameters } from '../physics/parameters.js';
import { accelerationOf, drivenSpeed, surfaceSpeed } from '../scene/activity.js';
import { userSizes } from '../scene/census.js';
import { DRIVEN_STEPS } from '../scene/forces/step.js';
import type { Derived } from '../scene/parameters.js';
import { changed, isInelastic, type Review, type State, type Tuning } from '../scene/state.js';
import { isMiscounted, recounted, retuned } from '../scene/tuning.js';
import { surveyActivity } from './survey.js';

/** What a review reads of the run in run.ts. */
export interface Reviewed {
  readonly step: number;
  readonly time: number;
  readonly tuning: Tuning;
  readonly derived: Derived;
}

const LONGEST_INTERVAL = 1024;
/** A run whose speeds change by less than this ratio between two reviews is steady. */
const STEADY = 1.2;
/** From one review to the next the step grows at most so many times, as the discs may only have paused. */
const MOST_GROWTH = 2;
/** After edits, up to so many discs are read back to find their sizes. More are once their count has changed. */
const FEW_TO_READ = 4096;
/** A moving surface that pinches discs speeds them up without end. In a diameter of its way, the step follows so far. */
const MOST_PINCHED = 8;
/**
 * Closing walls stop once a disc collides so often while it covers a diameter. Elastic discs heat without end as they jam,
 * so they stop them sooner.
 */
const [JAMMED_ELASTIC, JAMMED] = [100, 400];

const COUNTED = [...WATCHED, 'contacts', 'crushed', 'virial'] as const;
type Counts = Record<(typeof COUNTED)[number], bigint>;
const byName = <T>(value: (name: keyof Counts) => T): Record<keyof Counts, T> =>
  Object.fromEntries(COUNTED.map((name) => [name, value(name)])) as Record<keyof Counts, T>;

function topSpeedOf({ units, census, conditions, activity }: Tuning): number {
  return Math.max(activity.fastest, drivenSpeed(conditions, census.lightest / units.perMass));
}

/** Among obstacles, a closing wall moves at most an eighth of a radius between reviews, so that it can stop in time. */
function longestInterval(params: StepParameters, { census }: Tuning): number {
  const { walls, obstacles, propulsion } = params;
  const longest = hasPistons(params) || propulsion.length > 0 ? DRIVEN_STEPS : LONGEST_INTERVAL;
  const advance = obstacles ? Math.max(0, ...walls.map((wall) => wall.advance)) : 0;
  return clamp(Math.floor(census.smallestRadius / 8 / advance), 1, longest);
}

function isJammed({ units, census, conditions, activity }: Tuning): boolean {
  const inDiameter = (activity.collisionRate * 2 * census.meanRadius) / units.perLength / activity.thermal;
  const isCooled =
    isInelastic(conditions) || Object.values(conditions.walls).some((wall) => wall?.temperature);
  return inDiameter > (isCooled ? JAMMED : JAMMED_ELASTIC);
}

export class Reviewer {
  /** The highest speed that any review has seen, in the user's units. */
  fastest = 0;
  private last: Omit<Review, 'counted'>;
  /** The back end's sums at the last review. Those of a resumed run began at 0, so these are then below it. */
  private base: Counts;
  private alarm?: Alarm;

  constructor(
    private readonly engine: Engine,
    start: State,
  ) {
    const { clock, epoch, review } = start;
    const first = { step: clock.step, time: epoch.time, next: clock.step, interval: 0, expected: {} };
    const calm = { wasEdited: false, wasCrushing: false, hasStoppedWalls: false };
    this.last = review ?? { ...first, ...calm, reference: { time: epoch.time, speed: Infinity } };
    this.base = byName((name) => -BigInt(review?.counted[name] ?? 0));
  }

  get next(): number {
    return this.last.next;
  }

  get hasStoppedWalls(): boolean {
    return this.last.hasStoppedWalls;
  }

  async state(): Promise<Review> {
    const counts = this.since((await this.engine.totals()).run);
    return { ...this.last, counted: byName((name) => String(counts[name])) };
  }

  setAlarm(): void {
    if (!this.alarm)
      this.engine.watch((this.alarm = alarmFor(this.last.step, this.base, this.last.expected)));
  }

  /** For other units, in which the sums so far do not count. */
  async restart(time: number): Promise<void> {
    [this.base, this.alarm] = [(await this.engine.totals()).run, undefined];
    this.last = { ...this.last, step: this.engine.clock.step, time };
  }

  /** What follows an event is not known, so the next review comes soon. */
  noteEvent({ step, time, tuning, derived }: Reviewed, wasEdit: boolean): void {
    const { next, reference, wasEdited } = this.last;
    const interval = Math.min(WATCH_EVERY, longestInterval(derived.params, tuning));
    const speed = topSpeedOf(tuning);
    this.last = {
      ...this.last,
      ...{ next: Math.min(next, step + interval), interval, wasEdited: wasEdited || wasEdit },
      reference: speed > reference.speed ? { time, speed } : reference,
    };
  }

  /** Returns the tuning to go on with. */
  async review({ step, time, tuning: before, derived: { params } }: Reviewed): Promise<Tuning> {
    const { engine, last } = this;
    const { run, state } = await engine.totals();
    const [counts, steps] = [this.since(run), step - last.step];
    let tuning = before;
    const { count } = engine.population;
    if (isMiscounted(tuning, count) || (last.wasEdited && count <= FEW_TO_READ))
      tuning = recounted(tuning, userSizes(await engine.read(), tuning.units));
    // The sums are in the units that the run has had so far.
    const counted = { ...counts, steps, duration: time - last.time };
    const activity = await surveyActivity(engine, before, params, state, counted);
    const { reference, isPinched, ...limited } = this.limitPinch({ ...tuning, activity }, time);
    [tuning, this.fastest] = [limited, Math.max(this.fastest, activity.fastest)];

    // Obstacles may shut discs into less room than the box has. One review alone may see discs that began in an obstacle.
    const closing = SIDES.filter(
      (name, side) => params.walls[side].advance > 0 && !activity.stillWalls.includes(name),
    );
    const isCrushing =
      closing.length > 0 && steps > 0 && Number(counts.crushed + counts.clampedMoves) >= steps;
    const stops = closing.length > 0 && ((isCrushing && last.wasCrushing) || isPinched || isJammed(tuning));
    if (stops) {
      const walls = Object.fromEntries(closing.map((side) => [side, { velocity: 0 }]));
      tuning = { ...tuning, conditions: changed(tuning.conditions, { walls }) };
    }
    tuning = retuned(tuning, steps > 0 ? MOST_GROWTH * before.conditions.dt : Infinity);

    const isNear = (now: number, then: number): boolean => now <= STEADY * then && then <= STEADY * now;
    const isSteady =
      step >= last.next &&
      !isCrushing &&
      isNear(tuning.conditions.dt, before.conditions.dt) &&
      activity.thermal <=
        STEADY * Math.max(before.activity.thermal, accelerationOf(tuning.conditions) * tuning.conditions.dt);
    const wanted = Math.max(WATCH_EVERY, isSteady ? 2 * last.interval : last.interval / 4);
    const interval = Math.floor(Math.min(wanted, longestInterval(params, before)));
    const longer = tuning.conditions.dt / before.conditions.dt;
    this.last = {
      ...{
        step,
        time,
        next: step + interval,
        interval,
        reference,
        wasEdited: false,
        wasCrushing: isCrushing,
      },
      expected: Object.fromEntries(
        WATCHED.map((name) => [name, (Number(counts[name]) * longer) / Math.max(1, steps)]),
      ),
      hasStoppedWalls: last.hasStoppedWalls || stops,
    };
    [this.base, this.alarm] = [run, undefined];
    return tuning;
  }

  private since(run: Totals): Counts {
    return byName((name) => run[name] - this.base[name]);
  }

  private limitPinch(
    tuning: Tuning,
    time: number,
  ): Tuning & Pick<Review, 'reference'> & { isPinched: boolean } {
    const [{ units, census, conditions, activity }, { reference }] = [tuning, this.last];
    const [elapsed, surface] = [time - reference.time, surfaceSpeed(conditions, activity.stillWalls)];
    const most =
      surface > 0 ? MOST_PINCHED * (reference.speed + accelerationOf(conditions) * elapsed) : Infinity;
    const share = activity.fastest > most ? most / activity.fastest : 1;
    const speeds = (['thermal', 'fastest', 'agitation', 'collisionRate'] as const).map((key) => [
      key,
      share * activity[key],
    ]);
    const limited = { ...tuning, activity: { ...activity, ...Object.fromEntries(speeds) } };
    const hasMovedOn = most === Infinity || surface * elapsed * units.perLength >= 2 * census.smallestRadius;
    return {
      ...limited,
      isPinched: share < 1,
      reference: hasMovedOn ? { time, speed: topSpeedOf(limited) } : reference,
    };
  }
}
