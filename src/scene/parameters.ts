// From the user's settings to the whole numbers that govern a step.
import { FASTEST, ONE, clamp } from '../model/arithmetic.js';
import { SIDES, type Side } from '../model/box.js';
import { narrowestGap } from '../model/clock.js';
import type { Census } from '../model/discs.js';
import { JostleError, badInput, brief, type Warning } from '../model/errors.js';
import { LONGEST_SIDE } from '../model/limits.js';
import type { CapsuleMap, Force, StepParameters, Surface, Wall } from '../model/parameters.js';
import { lowestMass, pileDt, pileLoad, springsFor } from '../model/resting.js';
import { samplingFor } from '../model/sampling.js';
import { ROUNDING, STEPS_BACK } from '../model/trace.js';
import { massRoot } from '../model/walls.js';
import { mapObstacles, shapesOf } from './capsules.js';
import { roundingWarning } from './rounding.js';
import type { Change, Conditions, Obstacle, PointForce } from './schema.js';
import { changed, isAutoAfter, isInelastic, shortestPeriod, type State } from './state.js';
import { longestDt, userDt, wholePosition } from './units.js';

/** Leaves room above a gravity, force or wall for what collisions add. */
const STRONGEST = FASTEST / 8;

/** `size` in whole units stands for `value` in the user's, and may be at most `most`. */
function within(key: string, value: number, size: number, most: number): number {
  if (Math.abs(size) <= most) return size;
  const bound = brief((0.995 * Math.abs(value) * most) / Math.abs(size));
  throw badInput(
    `${key} of ${brief(value)} is too large for this dt: keep it within ${bound}, or start with a smaller dt.`,
  );
}

/** Derives the step parameters of one run. It keeps the map of the obstacles while they stay the same. */
export class ParameterBuilder {
  private mapped?: { obstacles: Obstacle[]; map: CapsuleMap };

  constructor(
    private readonly state: Pick<State, 'rules' | 'units' | 'setup' | 'coefficient'>,
    private readonly census: Census,
  ) {}

  /**
   * Throws where a setting does not fit the run's scales, and says what would.
   * `shortDt` is the whole `dt` of a step that is cut short to end on a time.
   */
  derive(
    conditions: Conditions,
    autoDt: boolean,
    shortDt?: number,
  ): { params: StepParameters; warnings: Warning[] } {
    const { rules, units, setup, coefficient } = this.state;
    const { box } = setup;
    const { census } = this;
    const fullDt = this.wholeDt(conditions.dt);
    const dt = shortDt ?? fullDt;
    const rounded = userDt(units, fullDt);
    const warnings = roundingWarning('dt', conditions.dt, rounded, `set dt to ${rounded}`);

    const perAcceleration = (dt: number): number => userDt(units, dt) * units.perSpeed;
    const [gravityX, gravityY] = conditions.gravity.map((g) =>
      within('gravity', g, g * perAcceleration(dt), STRONGEST),
    );
    const load = isInelastic(conditions)
      ? pileLoad(conditions, box, census, units.perLength, lowestMass(census, rules))
      : 0;
    const tunedDt = rules === 1 ? dt : this.tunedDt(conditions, fullDt, autoDt);
    const { restingSpeed, ...springs } = springsFor(load * perAcceleration(tunedDt), tunedDt, dt);
    const surface = (restitution: number): Surface => ({
      restitution: Math.round(restitution * ONE) | 0,
      // An elastic wall too must hold up a pile of inelastic discs.
      restingSpeed: Math.min(restitution, conditions.restitution) < 1 ? restingSpeed : 0,
    });
    // Beside resting springs, going back over more than a step pumps energy into a pile.
    const lookBack = rules === 1 || restingSpeed > 0 ? fullDt : Math.min(STEPS_BACK * fullDt, longestDt(box));
    const [backX, backY] = conditions.gravity.map((g) => Math.round(g * perAcceleration(lookBack)) | 0);
    const fall = ((Math.abs(gravityX) + Math.abs(gravityY)) * dt) / ONE;

    const params: StepParameters = {
      rules,
      box,
      dt,
      gravity: [gravityX, gravityY],
      discs: surface(conditions.restitution),
      ...springs,
      lookBack,
      gravityBack: [backX, backY],
      ledge: (springs.slop + Math.ceil(2 * fall) + ROUNDING) | 0,
      walls: SIDES.map((side) => this.wall(side, conditions, dt, surface, warnings)),
      narrowest: [narrowestGap(census, box.y.size), narrowestGap(census, box.x.size)],
      lightestRoot: massRoot(census.lightest),
      forces: conditions.forces.map((force, index) =>
        this.force(force, index, perAcceleration(dt), shortDt ? [] : warnings),
      ),
      obstacles: this.obstacleMap(conditions.obstacles),
      sampling: samplingFor(setup, coefficient, census, dt),
    };
    return { params, warnings };
  }

  /** Refuses these conditions, or now any event after them that would be refused when it comes. */
  check({
    conditions,
    autoDt,
    epoch,
    events,
  }: Pick<State, 'conditions' | 'autoDt' | 'epoch' | 'events'>): void {
    const derive = (): unknown =>
      this.derive(
        autoDt ? { ...conditions, dt: this.nearestDt(conditions.dt, conditions) } : conditions,
        autoDt,
      );
    derive();
    const [atSteps, atTimes] = (['step', 'time'] as const).map((key) =>
      events.filter((event) => event[key] !== undefined).reverse(),
    );
    for (let { step, time } = epoch; atSteps.length + atTimes.length > 0;) {
      const timeOfStep = time + ((atSteps.at(-1)?.step ?? Infinity) - step) * conditions.dt;
      const event = ((atTimes.at(-1)?.time ?? Infinity) <= timeOfStep ? atTimes : atSteps).pop()!;
      const next = event.step ?? step + Math.ceil((event.time! - time) / conditions.dt);
      [step, time] = [next, time + (next - step) * conditions.dt];
      [conditions, autoDt] = [changed(conditions, event.set), isAutoAfter(autoDt, event.set)];
      try {
        derive();
      } catch (error) {
        if (!(error instanceof JostleError)) throw error;
        const when = event.step === undefined ? `time ${event.time}` : `step ${event.step}`;
        throw new JostleError(error.code, `In the event at ${when}, ${error.message}`);
      }
    }
  }

  /** The longest `dt` that the gravity, forces and oscillations among these settings allow. */
  longestDtFor({ gravity = [0, 0], forces = [], walls = {} }: Change): number {
    const strongest = Math.max(...[...gravity, ...forces.map(({ strength }) => strength)].map(Math.abs));
    return Math.min(STRONGEST / strongest / this.state.units.perSpeed, shortestPeriod({ walls }) / 4);
  }

  /** The `dt` nearest to this one that whole units hold and these conditions allow. */
  nearestDt(dt: number, conditions: Conditions): number {
    const { units, setup } = this.state;
    const most = Math.min(
      longestDt(setup.box),
      Math.floor(this.longestDtFor(conditions) / userDt(units, 1)) - 1,
    );
    return userDt(units, clamp(Math.floor((dt / units.dt) * units.wholeDt), 1, Math.max(1, most)));
  }

  /**
   * The step that resting springs are tuned for. Stiffer ones would throw a resting pile up, so a shorter `dt` keeps
   * those of the first, unless that was so long as to crush the pile. Under "auto" it is the longest that is chosen.
   */
  private tunedDt(conditions: Conditions, dt: number, autoDt: boolean): number {
    const { units, setup } = this.state;
    const { census } = this;
    const load = pileLoad(conditions, setup.box, census, units.perLength);
    const bearable = pileDt((2 * census.smallestRadius) / units.perLength, load) / userDt(units, 1);
    const first = units.wholeDt <= 4 * bearable ? units.wholeDt : 0;
    return Math.max(dt, autoDt || units.beganAuto ? Math.floor(Math.min(bearable, ONE)) : first);
  }

  private wholeDt(dt: number): number {
    const { units, setup } = this.state;
    const whole = Math.round((dt / units.dt) * units.wholeDt);
    const most = longestDt(setup.box);
    if (whole >= 1 && whole <= most) return whole | 0;
    const [shortest, longest] = [userDt(units, 1), 0.995 * userDt(units, most)].map(brief);
    throw badInput(`dt of ${brief(dt)} does not fit this run, which takes ${shortest} to ${longest}.`);
  }

  private wall(
    side: Side,
    conditions: Conditions,
    dt: number,
    surface: (restitution: number) => Surface,
    warnings: Warning[],
  ): Wall {
    const { units, setup } = this.state;
    const key = `walls.${side}`;
    const axisName = side === 'left' || side === 'right' ? 'x' : 'y';
    const settings = conditions.walls[side] ?? {};
    if (setup.box[axisName].periodic && Object.values(settings).some((value) => value != null)) {
      throw badInput(`${key} is set, but box.${axisName} is periodic and has no walls.`);
    }
    const [temperature, velocity] = [settings.temperature ?? 0, settings.velocity ?? 0];
    const { amplitude, period } = settings.oscillate ?? { amplitude: 0, period: Infinity };

    const thermalSpeed = Math.sqrt((temperature * units.perMass) / this.census.lightest) * units.perSpeed;
    within(`${key}.temperature`, temperature, thermalSpeed * thermalSpeed, STRONGEST * STRONGEST);
    const advice = 'start with a dt 100 times as long';
    warnings.push(
      ...roundingWarning(`The thermal speed of ${key}`, thermalSpeed, Math.round(thermalSpeed), advice),
    );
    const speed = within(`${key}.velocity`, velocity, velocity * units.perSpeed, STRONGEST);
    const swing = ((2 * Math.PI * amplitude) / period) * units.perSpeed;
    within(`${key}.oscillate.amplitude`, amplitude, swing, STRONGEST);
    const turnsPerStep = userDt(units, dt) / period;
    if (turnsPerStep > 1 / 4) {
      throw badInput(
        `${key}.oscillate.period must last four steps, which is ${brief(4 * userDt(units, dt))}.`,
      );
    }
    return {
      ...surface(settings.restitution ?? conditions.restitution),
      heated: settings.temperature != null,
      thermalSpeed: Math.round(thermalSpeed) | 0,
      advance: ((side === 'left' || side === 'bottom' ? speed : -speed) * dt) / ONE,
      amplitude: amplitude * units.perLength,
      turnsPerStep,
    };
  }

  private force(
    { at, radius, strength }: PointForce,
    index: number,
    perAcceleration: number,
    warnings: Warning[],
  ): Force {
    const { units, setup } = this.state;
    const key = `forces[${index}]`;
    const [x, y] = [setup.box.x, setup.box.y].map(({ size, periodic }, axis) => {
      const position = wholePosition(units, axis ? 1 : 0, at[axis]);
      if (periodic) return ((position % size) + size) % size;
      if (position >= -LONGEST_SIDE && position <= 2 * LONGEST_SIDE) return position;
      throw badInput(`${key}.at is too far out: keep it within a box length of the box.`);
    });
    const reach = Math.ceil(radius * units.perLength);
    if (reach > 2 * LONGEST_SIDE) {
      throw badInput(`${key}.radius must be at most ${brief((1.99 * LONGEST_SIDE) / units.perLength)}.`);
    }
    const exact = within(`${key}.strength`, strength, strength * perAcceleration, STRONGEST);
    // The drift dithers, so a force of less than one unit in a step still acts, on average.
    const whole = Math.sign(exact) * Math.ceil(Math.abs(exact));
    const share = whole && (ONE * exact) / whole;
    const advice = `give it a size of at least ${brief(51 / ONE / perAcceleration)}`;
    warnings.push(...roundingWarning(`${key}.strength`, share, Math.round(share), advice));
    return { x: x | 0, y: y | 0, radius: reach | 0, strength: whole | 0, share: Math.round(share) | 0 };
  }

  private obstacleMap(obstacles: Obstacle[]): CapsuleMap | undefined {
    if (obstacles.length === 0) return undefined;
    if (this.mapped?.obstacles !== obstacles) {
      // Beyond touching, so that a disc which has crossed a segment in one step still sees it.
      const margin = this.census.largestRadius + 2 * this.census.smallestRadius;
      const map = mapObstacles(shapesOf(obstacles, this.state.units), this.state.setup.box, margin);
      this.mapped = { obstacles, map };
    }
    return this.mapped.map;
  }
}
