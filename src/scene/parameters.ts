// From the user's settings to the whole numbers that govern a step.
import { FASTEST, ONE, clamp } from '../core/arithmetic.js';
import { SIDES, type Side } from '../core/box.js';
import type { Census } from '../core/discs.js';
import { JostleError, badInput, brief, tooLarge, type Warning } from '../core/errors.js';
import { countLapsEvery } from '../core/laps.js';
import { LONGEST_SIDE, MOST_MOVER_IMAGES } from '../core/limits.js';
import type { Method } from '../core/methods.js';
import { defined } from '../core/parse.js';
import { decay } from '../core/portable-math.js';
import { narrowestGap } from '../physics/clock.js';
import { LAWS } from '../physics/law.js';
import {
  PASSING,
  type CapsuleMap,
  type Face,
  type Force,
  type Interaction,
  type StepParameters,
  type Wall,
} from '../physics/parameters.js';
import { samplingFor } from '../physics/stochastic/sampling.js';
import { mostMovers } from '../physics/surfaces/bodies.js';
import { massRoot } from '../physics/surfaces/walls.js';
import { mapObstacles } from './capsules.js';
import { checkEdits } from './edits.js';
import { TUNINGS } from './laws/index.js';
import { FEWEST_STEPS } from './laws/soft.js';
import { MOST_TURNS, bodiesOf, fixedShapes, placeAmong, surveyOf, type Material } from './obstacles.js';
import { roundingWarning } from './rounding.js';
import type { Change, Conditions, Obstacle, PointForce } from './schema.js';
import { longestDtOfSources, sinksOf, sourcesOf } from './sources.js';
import { changed, isAutoAfter, shortestPeriod, type State } from './state.js';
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

/** Adds those with settings of their own to the `materials`. */
function interactionsOf({ interactions = [] }: Conditions, materials: Material[]): Interaction[] {
  const pairs = interactions.map(({ types }): [number, number] => [Math.min(...types), Math.max(...types)]);
  return interactions.map(({ collide, ...material }, k) => {
    const first = pairs.findIndex((types) => types.join() === pairs[k].join());
    if (first < k)
      throw badInput(`interactions[${first}] and interactions[${k}] are for the same types: join them.`);
    return { types: pairs[k], surface: collide === false ? PASSING : placeAmong(materials, material) };
  });
}

/** Derives the step parameters of one run. It keeps the map of the obstacles while they stay the same. */
export class ParameterBuilder {
  private mapped?: { obstacles: Obstacle[]; map?: CapsuleMap; margin: number };

  constructor(
    private readonly state: Pick<State, 'units' | 'setup' | 'coefficient'>,
    /** It widens when discs come that it does not cover. */
    public census: Census,
    private readonly method: Method,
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
    const { units, setup, coefficient } = this.state;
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
    const contacts = TUNINGS[setup.contact].parameters(
      { ...this.state, census },
      conditions,
      { dt, fullDt, autoDt },
      warnings,
    );
    const face = (
      { restitution = conditions.restitution, temperature, ...own }: Material,
      key: string,
    ): Face => ({
      ...contacts.surface(restitution, { ...conditions, ...defined(own) }),
      restitution: Math.round(restitution * ONE) | 0,
      heated: temperature !== undefined,
      thermalSpeed: this.thermalSpeed(temperature ?? 0, key, warnings),
    });
    const materials = [...surveyOf(conditions.obstacles).materials];
    const interactions = interactionsOf(conditions, materials);
    const surfaces = materials.map((material, k) =>
      face(
        material,
        `obstacles[${material.temperature && surveyOf(conditions.obstacles).surfaces.indexOf(k)}]`,
      ),
    );
    const needsRoom = this.method !== 'stochastic';

    const params: StepParameters = {
      law: LAWS[setup.contact],
      box,
      dt,
      gravity: [gravityX, gravityY],
      drag: ONE * (1 - decay((conditions.damping ?? 0) * userDt(units, dt))),
      discs: surfaces[0],
      surfaces,
      interactions,
      ...contacts.step,
      walls: SIDES.map((side) => this.wall(side, conditions, dt, face)),
      narrowest: [narrowestGap(census, box.y.size), narrowestGap(census, box.x.size)],
      lightestRoot: massRoot(census.lightest),
      forces: conditions.forces.map((force, index) =>
        this.force(force, index, perAcceleration(dt), shortDt ? [] : warnings),
      ),
      obstacles: this.obstacleMap(conditions.obstacles),
      bodies: bodiesOf(conditions.obstacles, units, rounded),
      obstacleCount: conditions.obstacles.length,
      largestRadius: census.largestRadius,
      sources: sourcesOf(conditions, this.state, fullDt, needsRoom),
      needsRoom,
      sinks: sinksOf(conditions.sinks ?? [], this.state),
      countLapsEvery: countLapsEvery(box, fullDt),
      sampling: samplingFor(setup, coefficient, census, dt),
    };
    if (mostMovers(params) > MOST_MOVER_IMAGES)
      throw tooLarge(
        'The obstacles that move reach round the periodic box too often: use fewer or shorter ones.',
      );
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
        checkEdits(event, this.state);
      } catch (error) {
        if (!(error instanceof JostleError)) throw error;
        const when = event.step === undefined ? `time ${event.time}` : `step ${event.step}`;
        throw new JostleError(error.code, `In the event at ${when}, ${error.message}`);
      }
    }
  }

  /** The longest `dt` that the gravity, forces, motions and sources among these settings allow. */
  longestDtFor(change: Change): number {
    const { gravity = [0, 0], forces = [], obstacles } = change;
    const strongest = Math.max(...[...gravity, ...forces.map(({ strength }) => strength)].map(Math.abs));
    return Math.min(
      STRONGEST / strongest / this.state.units.perSpeed,
      shortestPeriod(change) / 4,
      (change.contactTime ?? Infinity) / FEWEST_STEPS,
      (2 * Math.PI * MOST_TURNS) / surveyOf(obstacles).fastestSpin,
      longestDtOfSources(change, this.state),
    );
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

  private wholeDt(dt: number): number {
    const { units, setup } = this.state;
    const whole = Math.round((dt / units.dt) * units.wholeDt);
    const most = longestDt(setup.box);
    if (whole >= 1 && whole <= most) return whole | 0;
    const [shortest, longest] = [userDt(units, 1), 0.995 * userDt(units, most)].map(brief);
    throw badInput(`dt of ${brief(dt)} does not fit this run, which takes ${shortest} to ${longest}.`);
  }

  private thermalSpeed(temperature: number, key: string, warnings: Warning[]): number {
    const { units } = this.state;
    const speed = Math.sqrt((temperature * units.perMass) / this.census.lightest) * units.perSpeed;
    within(`${key}.temperature`, temperature, speed * speed, STRONGEST * STRONGEST);
    const advice = 'start with a dt 100 times as long';
    warnings.push(...roundingWarning(`The thermal speed of ${key}`, speed, Math.round(speed), advice));
    return Math.round(speed) | 0;
  }

  private wall(
    side: Side,
    conditions: Conditions,
    dt: number,
    face: (material: Material, key: string) => Face,
  ): Wall {
    const { units, setup } = this.state;
    const key = `walls.${side}`;
    const axisName = side === 'left' || side === 'right' ? 'x' : 'y';
    const settings = conditions.walls[side] ?? {};
    if (setup.box[axisName].periodic && Object.values(settings).some((value) => value != null)) {
      throw badInput(`${key} is set, but box.${axisName} is periodic and has no walls.`);
    }
    const [slide, velocity] = [settings.slide ?? 0, settings.velocity ?? 0];
    const { amplitude, period } = settings.oscillate ?? { amplitude: 0, period: Infinity };
    if (settings.inflow && settings.open === false)
      throw badInput(`${key} has an inflow, and so must be open.`);

    const surface = face(
      Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null)),
      key,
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
      ...surface,
      open: Boolean(settings.open || settings.inflow),
      slide: Math.round(within(`${key}.slide`, slide, slide * units.perSpeed, 2 * STRONGEST)) | 0,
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
    // Beyond touching, so that a disc which has crossed a segment in one step still sees it.
    const margin = this.census.largestRadius + 2 * this.census.smallestRadius;
    if (this.mapped?.obstacles !== obstacles || this.mapped.margin !== margin) {
      const shapes = fixedShapes(obstacles, this.state.units);
      this.mapped = {
        obstacles,
        margin,
        map: shapes.length > 0 ? mapObstacles(shapes, this.state.setup.box, margin) : undefined,
      };
    }
    return this.mapped.map;
  }
}
