import { RULES } from '../../core/rules.js';
import { thermostatRate } from '../../scene/forces/stir.js';
import { placedObstacles } from '../../scene/obstacles.js';
import type { Boundary, Conditions, Obstacle, Rectangle, Vector } from '../../scene/schema.js';
import { userPosition } from '../../scene/units.js';
import type { Run } from '../run.js';

/** What is in force at one step, in the user's units, with every default filled in. */
export interface Settings extends Required<Omit<Conditions, 'contactTime'>> {
  contact: 'hard' | 'soft';
  /** Where contacts are soft. */
  contactTime?: number;
  /** The `obstacles` where they stand now. It is the same list if none moves. */
  placedObstacles: Obstacle[];
  /** The stamp of the physics: equal stamps promise equal bits. */
  rules: number;
  /** Whether `dt` is chosen as the run goes. */
  autoDt: boolean;
  /** The same for `contactTime`, `neighbors.skin` and `stochastic.cellSize`. */
  auto: Record<'method' | 'contactTime' | 'skin' | 'cellSize', boolean>;
  step: number;
  time: number;
  /** What `advance` has been asked for beyond its last step, and adds to its next call. */
  carry: number;
  box: { width: number; height: number; origin: Vector; x: Boundary; y: Boundary };
  /** Where the walls stand: left, bottom, right, top. */
  faces: Rectangle;
  seed: number;
  neighbors: { skin: number };
  stochastic: { coefficient: number | 'kinetic'; cellSize: number };
  radii: { smallest: number; mean: number; largest: number };
}

export function settingsOf({ engine, timeline, tuning, derived, scales, carry }: Run): Settings {
  const { units, setup, census } = scales;
  const { dt: autoDt, ...auto } = tuning.auto;
  const [{ x, y }, { thermostat }] = [setup.box, tuning.conditions];
  const { step, walls } = engine.clock;
  const length = (whole: number): number => whole / units.perLength;
  const boundary = (periodic: boolean): Boundary => (periodic ? 'periodic' : 'wall');
  const [left, right, bottom, top] = walls.map(({ offset }) => Math.round(offset));
  return {
    ...{ emitters: [], sinks: [], damping: 0, interactions: [], friction: 0, rollingFriction: 0 },
    ...{ cohesion: null, propulsion: [] },
    contact: setup.contact,
    ...frozen(tuning.conditions),
    thermostat: thermostat ? { ...thermostat, rate: thermostatRate(tuning) } : null,
    placedObstacles: placedObstacles(tuning.conditions.obstacles, derived.params.bodies, engine.clock, units),
    dt: timeline.dt,
    autoDt,
    auto,
    rules: RULES,
    step,
    time: timeline.timeAt(step),
    carry,
    box: {
      width: length(x.size),
      height: length(y.size),
      origin: [...units.origin],
      x: boundary(x.periodic),
      y: boundary(y.periodic),
    },
    faces: [
      userPosition(units, 0, left),
      userPosition(units, 1, bottom),
      userPosition(units, 0, x.size - right),
      userPosition(units, 1, y.size - top),
    ],
    seed: setup.seed,
    neighbors: { skin: length(setup.skin) },
    stochastic: { coefficient: tuning.coefficient, cellSize: length(setup.cellSize) },
    radii: {
      smallest: length(census.smallestRadius),
      mean: length(census.meanRadius),
      largest: length(census.largestRadius),
    },
  };
}

/** Shared rather than copied, since thousands of obstacles may be asked for in every frame. */
function frozen<T>(value: T): T {
  if (typeof value === 'object' && !Object.isFrozen(value))
    Object.values(Object.freeze(value!)).forEach(frozen);
  return value;
}
