// What the host decides from the discs: the next `dt`, and whether a piston must stop. It reads whole-number sums at
// fixed step numbers, so every back end and every replay decides alike.
import { clamp } from '../core/arithmetic.js';
import { SIDES } from '../core/box.js';
import type { Census } from '../core/discs.js';
import type { Method } from '../core/methods.js';
import { twoDigitsBelow } from '../core/portable-math.js';
import type { Totals } from '../core/tally.js';
import { openSize } from '../measure/measurement.js';
import type { Clock } from '../physics/clock.js';
import { LAWS } from '../physics/law.js';
import type { StepParameters } from '../physics/parameters.js';
import { chooseDt, drivenSpeeds } from '../scene/defaults.js';
import type { Conditions } from '../scene/schema.js';
import { changed, isInelastic, type CollisionPace, type State, type Strain } from '../scene/state.js';

/** Steps between reviews: a power of two. */
const INTERVAL = 32;
/** Collisions of one disc in a step. It is above what `suitableDt` aims at, so that noise does not shorten a step. */
const MOST_COUNTED = 0.45;
/** Jammed discs collide in every step however short it is, so counting shortens it at most so many times. */
const MOST_SHORTENED = 16;

const strainIn = ({ crushed, clampedMoves }: Totals): number => Number(crushed + clampedMoves);

export class Reviewer {
  /** Its `count` is less what the back end had summed at the last review, so that adding the present sums gives it. */
  private strain: Strain;
  /** Likewise its `collisions`. */
  private pace: CollisionPace;
  private reviewedAt: number;

  constructor(
    private readonly state: State,
    private readonly tunedFor: () => Census,
    private readonly method: Method,
  ) {
    this.strain = state.strain;
    this.pace = state.pace;
    this.reviewedAt = state.clock.step;
  }

  get hasStoppedWalls(): boolean {
    return this.strain.stopped;
  }

  /** For a checkpoint. */
  stateAt(run: Totals): Pick<State, 'strain' | 'pace'> {
    return {
      strain: { ...this.strain, count: this.strain.count + strainIn(run) },
      pace: { ...this.pace, collisions: this.pace.collisions + Number(run.collisions) },
    };
  }

  /** Counting finds discs that are crowded into a part of the box, which its mean packing does not. */
  countCollisions(run: Totals, time: number, count: number): void {
    const { collisions, since } = this.stateAt(run).pace;
    const rate = (2 * collisions) / Math.max(1, count) / (time - since);
    this.pace = { collisions: -Number(run.collisions), since: time, rate };
  }

  nextReview(step: number, params: StepParameters, autoDt: boolean): number {
    const interval = this.interval(params, autoDt);
    return step - (step % interval) + interval;
  }

  isDue(step: number, params: StepParameters, autoDt: boolean): boolean {
    const isNew = step > this.reviewedAt;
    this.reviewedAt = step;
    return isNew && step % this.interval(params, autoDt) === 0;
  }

  /**
   * Obstacles may shut discs into less room than the box has. So walls stop once discs are pressed deep into one,
   * or reach the highest speed, in every step of two reviews on end. One alone may be discs that began in an obstacle.
   */
  stopCrushingWalls(conditions: Conditions, params: StepParameters, run: Totals): Conditions {
    const closing = SIDES.filter((_, side) => params.walls[side].advance > 0);
    const high = closing.length > 0 && this.stateAt(run).strain.count >= this.interval(params, true);
    const stops = high && this.strain.high;
    this.strain = { count: -strainIn(run), high, stopped: stops || this.strain.stopped };
    if (!stops) return conditions;
    return changed(conditions, { walls: Object.fromEntries(closing.map((side) => [side, { velocity: 0 }])) });
  }

  chooseDt(conditions: Conditions, clock: Clock, sums: Totals, count: number): number {
    const [state, census] = [this.state, this.tunedFor()];
    const { perSpeed, perMass } = state.units;
    const [width, height] = openSize(state, clock);
    const thermal = Math.min(
      Math.sqrt(Number(sums.energy) / 2 / Math.max(1, count) / census.lightest),
      sums.fastest,
    );
    const speeds = {
      thermal: Math.max(thermal / perSpeed, ...drivenSpeeds(conditions, census.lightest / perMass)),
      fastest: sums.fastest / perSpeed,
    };
    const packing = (census.area * (count / census.count)) / width / height;
    const layout = { ...state, census, perLength: state.units.perLength, packing };
    const dt = chooseDt(layout, conditions, speeds, this.method, INTERVAL) ?? conditions.dt;
    // Inelastic discs collide without end in a cluster, at any step.
    if (
      this.method === 'stochastic' ||
      LAWS[state.setup.contact].hasSprings ||
      isInelastic(conditions) ||
      dt * this.pace.rate <= MOST_COUNTED
    )
      return dt;
    return twoDigitsBelow(Math.max(MOST_COUNTED / this.pace.rate, dt / MOST_SHORTENED));
  }

  /** Among obstacles, a wall moves at most an eighth of a radius between reviews. */
  private interval({ walls, obstacles, soft }: StepParameters, autoDt: boolean): number {
    const advance = obstacles ? Math.max(0, ...walls.map((wall) => wall.advance)) : 0;
    if (advance === 0) return autoDt && !soft ? INTERVAL : Infinity;
    return 1 << (31 - Math.clz32(clamp(this.tunedFor().smallestRadius / 8 / advance, 1, INTERVAL)));
  }
}
