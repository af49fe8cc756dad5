// From the user's settings to the whole numbers that govern a step.
import { FASTEST, ONE } from '../model/arithmetic.js';
import { SIDES, type Box, type Side } from '../model/box.js';
import type { Census } from '../model/discs.js';
import { JostleError, badInput, brief, type Warning } from '../model/errors.js';
import { planSampling } from '../model/grid-plan.js';
import type { CapsuleMap, Force, StepParameters, Sampling, Surface, Wall } from '../model/parameters.js';
import { LONGEST_SIDE } from '../model/limits.js';
import { KINETIC_COEFFICIENT } from '../model/sampling.js';
import { massRoot } from '../model/walls.js';
import { mapObstacles, shapesOf } from './capsules.js';
import { roundingWarning } from './rounding.js';
import type { Conditions, Obstacle, PointForce, SceneEvent, Surroundings } from './schema.js';
import { changed, type State } from './state.js';
import { longestDt, userDt, wholePosition } from './units.js';

/** Leaves room above a gravity, force or wall for what collisions add. */
const STRONGEST = FASTEST / 8;
/** Discs take this share of the area in a pile, and the second between walls that can close no further. */
const PILE_PACKING = 0.8;
const TIGHTEST_PACKING = 0.9;

const isInelastic = ({ restitution, walls }: Surroundings): boolean =>
  restitution < 1 || SIDES.some((side) => (walls[side]?.restitution ?? 1) < 1);

/** The acceleration that the lowest disc of a pile would carry: gravity times rows. 0 if no pile can form. */
export function pileLoad(conditions: Surroundings, box: Box, census: Census, perLength: number): number {
  if (!isInelastic(conditions)) return 0;
  const diameter = 2 * census.meanRadius;
  // Funnels and bins heap discs up, on a periodic axis too.
  const heap = Math.sqrt(census.count);
  const leastRows = conditions.obstacles.length > 0 ? heap : 0;
  const [alongX, alongY] = [box.x, box.y].map((axis, k) => {
    const floor = (k === 0 ? box.y : box.x).size;
    const rows = axis.periodic ? 0 : Math.max(1, census.area / PILE_PACKING / floor / diameter);
    return Math.abs(conditions.gravity[k]) * Math.max(rows, leastRows);
  });
  const pulls = conditions.forces.map(
    ({ radius, strength }) => (Math.abs(strength) * Math.min((radius * perLength) / diameter, heap)) / 2,
  );
  // Heavy discs may lie on light ones.
  return (Math.max(alongX, alongY, ...pulls) * census.totalMass) / census.count / census.lightest;
}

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

  /** Throws where a setting does not fit the run's scales, and says what would. */
  derive(conditions: Conditions): { params: StepParameters; warnings: Warning[] } {
    const { units, setup } = this.state;
    const { box } = setup;
    const { census } = this;
    const warnings: Warning[] = [];
    const dt = this.wholeDt(conditions.dt);
    warnings.push(
      ...roundingWarning('dt', conditions.dt, userDt(units, dt), `set dt to ${userDt(units, dt)}`),
    );

    const perAcceleration = userDt(units, dt) * units.perSpeed;
    const [gravityX, gravityY] = conditions.gravity.map((g) =>
      within('gravity', g, g * perAcceleration, STRONGEST),
    );
    const load = pileLoad(conditions, box, census, units.perLength) * perAcceleration;
    const restingSpeed = Math.min(2 ** 24, Math.ceil(8 * load)) | 0;
    const surface = (restitution: number): Surface => ({
      restitution: Math.round(restitution * ONE) | 0,
      // An elastic wall too must hold up a pile of inelastic discs.
      restingSpeed: Math.min(restitution, conditions.restitution) < 1 ? restingSpeed : 0,
    });
    const narrowest = (across: number): number =>
      Math.max(2 * census.largestRadius + 1, census.area / TIGHTEST_PACKING / across);

    const params: StepParameters = {
      rules: this.state.rules,
      box,
      dt,
      gravity: [gravityX, gravityY],
      discs: surface(conditions.restitution),
      slop: Math.round((4 * restingSpeed * dt) / ONE) | 0,
      perStep: Math.floor(ONE / dt) | 0,
      walls: SIDES.map((side) => this.wall(side, conditions, dt, surface, warnings)),
      narrowest: [narrowest(box.y.size), narrowest(box.x.size)],
      lightestRoot: massRoot(census.lightest),
      forces: conditions.forces.map((force, index) => this.force(force, index, perAcceleration, warnings)),
      obstacles: this.obstacleMap(conditions.obstacles),
      sampling: this.sampling(dt),
    };
    return { params, warnings };
  }

  /** Refuses these conditions, or now any event after them that would be refused when its step comes. */
  check(conditions: Conditions, events: SceneEvent[]): void {
    this.derive(conditions);
    for (const { step, set } of events) {
      conditions = changed(conditions, set);
      try {
        this.derive(conditions);
      } catch (error) {
        if (!(error instanceof JostleError)) throw error;
        throw new JostleError(error.code, `In the event at step ${step}, ${error.message}`);
      }
    }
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

  private sampling(dt: number): Sampling {
    const { setup, coefficient } = this.state;
    const { count, largestRadius } = this.census;
    const [cell] = planSampling(setup.box, count, setup.cellSize).levels;
    const area = cell.x.width * cell.y.width;
    const kinetic = coefficient === 'kinetic';
    let rate =
      ((kinetic ? KINETIC_COEFFICIENT : coefficient) * 2 * largestRadius * (dt / ONE) * 2 ** 32) / area;
    let shift = 0;
    for (; rate < 2 ** 22 && shift < 53; shift++) rate *= 2;
    // A disc of nine cells' area fills all that a pair looks at.
    const shareRadius = Math.min(largestRadius, Math.ceil(Math.sqrt((9 * area) / Math.PI))) | 0;
    rate = Math.min(2 ** 23 - 1, Math.round(rate)) | 0;
    return {
      kinetic,
      rate,
      shift,
      // Capped, so that its square times 2^64 fits a 32-bit float.
      speedPerHazard: Math.min(2 ** 30, Number(1n << BigInt(shift)) / rate),
      largestRadius,
      shareRadius,
      largestShare: Math.round((Math.PI * shareRadius * shareRadius * ONE) / area) | 0,
    };
  }
}
