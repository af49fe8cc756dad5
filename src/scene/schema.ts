// The scene as users write it, in their own units. docs/scenes.md describes every key.
import * as v from 'valibot';
import { nullish, optional } from 'valibot';
import type { Side } from '../core/box.js';
import { COLUMN_NAMES, byColumn, type ColumnName } from '../core/columns.js';
import { METHODS, type Method } from '../core/methods.js';
import { LIMITS } from '../core/limits.js';
import {
  anyNumber,
  fraction,
  keys,
  listOf,
  mustBe,
  notNegative,
  numberFrom,
  numbers,
  oneOf,
  parse,
  positive,
  wholeNumber,
} from '../core/parse.js';
import { SCENE_VERSION, migrateScene } from '../migrate/scene.js';
import { ROUGHEST } from '../physics/soft/contact.js';
import {
  bondsSchema,
  chainSchema,
  cohesionSchema,
  pairForceKeys,
  passesSchema,
  propulsionSchema,
  thermostatSchema,
  type Bond,
  type Chain,
  type Cohesion,
  type PairForces,
  type Propulsion,
  type Thermostat,
} from './forces/schema.js';

export type Vector = [number, number];
export type Rectangle = [number, number, number, number];
export type Boundary = 'periodic' | 'wall';

/** Any of the columns of core/columns.ts, and a `density` in place of a `mass`. */
export interface Disc extends Partial<Record<Exclude<ColumnName, 'pinned'>, number>> {
  x: number;
  y: number;
  /** Nothing moves it. 1 and 0 count as true and false. */
  pinned?: boolean | number;
  density?: number;
}

/** Discs as one array for each property, as `read()` returns them. */
export type DiscColumns = { [Key in keyof Omit<Disc, 'density'>]: ArrayLike<NonNullable<Disc[Key]>> };

export interface Fill {
  count: number;
  region?: Rectangle;
  radius?: number | Vector;
  mass?: number;
  density?: number;
  temperature?: number;
  velocity?: Vector;
  type?: number;
  chain?: Chain;
}

/** Settings that make contacts soft. */
export interface Roughness {
  friction?: number;
  rollingFriction?: number;
  cohesion?: Cohesion | null;
}

/** How an obstacle moves from where it is given, and how discs leave it. */
export interface ObstacleSettings extends Roughness {
  velocity?: Vector;
  /** Radians in a unit of time, anticlockwise about the `pivot`, which defaults to its centre. */
  spin?: number;
  pivot?: Vector;
  /** A number for the amplitude is along y. */
  oscillate?: { amplitude: number | Vector; period: number };
  restitution?: number;
  temperature?: number;
  /** The types that it lets through. */
  passes?: number[];
  /** The least speed along the normal at which a disc leaves it. */
  kick?: number;
}

export type Obstacle = ObstacleSettings &
  (
    | { circle: Vector; radius: number; inside?: boolean }
    | { segment: Rectangle; radius?: number }
    | { polyline: number[]; radius?: number }
  );

/** A gas beyond a wall. Its `density` counts discs an area. */
export interface Inflow extends Pick<Fill, 'radius' | 'mass' | 'temperature' | 'velocity' | 'type'> {
  density: number;
}

/** `rate` is discs in a unit of time, and `limit` the most that it makes. */
export interface Emitter extends Omit<Fill, 'count' | 'region' | 'chain'> {
  region: Rectangle;
  rate: number;
  limit?: number;
}

export interface Sink {
  region: Rectangle;
}

export interface Interaction extends Roughness, PairForces {
  types: Vector;
  collide?: boolean;
  restitution?: number;
}

/** A hint for memory: room for `count` discs is made at the start. No result depends on it. */
export interface Expectation {
  /** Of all discs that are there at one time. */
  count?: number;
  radius?: number | Vector;
  mass?: number | Vector;
  speed?: number;
}

/** In an event, `null` takes a setting away again. */
export interface WallSettings {
  restitution?: number | null;
  friction?: number | null;
  rollingFriction?: number | null;
  cohesion?: Cohesion | null;
  /** Pushes it inward, as a force for each length. The discs then push it back. */
  pressure?: number | null;
  /** Of such a wall. The default is that of all discs. */
  mass?: number | null;
  temperature?: number | null;
  velocity?: number | null;
  oscillate?: { amplitude: number; period: number } | null;
  /** Its speed along itself, in +x or +y. */
  slide?: number | null;
  open?: boolean | null;
  inflow?: Inflow | null;
}

export interface PointForce {
  at: Vector;
  radius: number;
  strength: number;
}

/** All that can change during a run. */
export interface Conditions extends Roughness {
  dt: number;
  gravity: Vector;
  restitution: number;
  walls: Partial<Record<Side, WallSettings>>;
  obstacles: Obstacle[];
  forces: PointForce[];
  emitters?: Emitter[];
  sinks?: Sink[];
  damping?: number;
  interactions?: Interaction[];
  thermostat?: Thermostat | null;
  propulsion?: Propulsion[];
  /** How long a soft collision lasts. */
  contactTime?: number;
}

export type Surroundings = Omit<Conditions, 'dt'>;

export interface Change extends Partial<Surroundings> {
  /** "auto", as when it is left out, chooses it anew as the run goes. */
  dt?: number | 'auto';
  /** They replace all that there are. */
  bonds?: Bond[];
}

/** An `id` and the properties to change, for each disc or as one array for each property. */
export type DiscUpdates =
  (Partial<Disc> & { id: number })[] | (Partial<DiscColumns> & { id: ArrayLike<number> });

/** They are applied in this order, after the event's `set`. */
export interface Edits {
  update?: DiscUpdates;
  remove?: ArrayLike<number>;
  add?: Disc[] | DiscColumns;
  /** They join those that there are. */
  bond?: Bond[];
}

/** It has a `step` or a `time`. In JSON, `set` may be left out. */
export interface SceneEvent extends Edits {
  step?: number;
  time?: number;
  /** With a `time` and nothing to do, it ends `count` frames that last `every` each, as calls of `advance` did. */
  every?: number;
  count?: number;
  set: Change;
}

export const hasEdits = ({ update, remove, add, bond }: Edits): boolean =>
  Boolean(update ?? remove ?? add ?? bond);

export interface Scene extends Change {
  $schema?: string;
  /** Of the release that stored it. A run names the defaults that have changed since. */
  version?: number;
  /** Left out, it is "soft" where the scene has friction or a `contactTime`. */
  contact?: 'hard' | 'soft';
  /** The default is "grid". An option of `createSimulation` overrides it. */
  method?: Method;
  box: { width: number; height: number; origin?: Vector; x?: Boundary; y?: Boundary };
  seed?: number;
  discs?: Disc[] | DiscColumns;
  /** Gives the listed discs Maxwell velocities in place of their own. */
  temperature?: number;
  fill?: Fill[];
  expect?: Expectation;
  events?: SceneEvent[];
  /** Where it stood when the page saved it, and so how far the page replays it. A run does not read it. */
  saved?: {
    step: number;
    hash?: string;
    /** The stamp under which that hash holds. */
    rules?: number;
    /** How many of the last `events` each of the visitor's acts has. */
    acts?: number[];
  };
  neighbors?: { skin?: number };
  stochastic?: { coefficient?: number | 'kinetic'; cellSize?: number };
}

const vector = numbers<Vector>(anyNumber, '[x, y]');
const rectangle = numbers<Rectangle>(anyNumber, '[x0, y0, x1, y1]');
const boundary = optional(oneOf(['periodic', 'wall']));
const label = wholeNumber(0, 2 ** 32 - 1);
const flag = v.boolean(mustBe('true or false'));
const bit = v.union([v.boolean(), v.picklist([0, 1])], mustBe('true or false')) as v.GenericSchema<number>;
export const coefficientOfFriction = numberFrom(0, ROUGHEST, `a number from 0 to ${ROUGHEST}`);
const roughness = {
  friction: optional(coefficientOfFriction),
  rollingFriction: optional(coefficientOfFriction),
  cohesion: nullish(cohesionSchema),
};
export const contactSchema = oneOf(['hard', 'soft']);

export const DISC_VALUES = byColumn(COLUMN_NAMES, (_, { unit, positive: isPositive }) =>
  unit === 'label' ? label : unit === 'flag' ? bit : isPositive ? positive : anyNumber,
);

const disc = keys({
  ...byColumn(COLUMN_NAMES, (name) => optional(DISC_VALUES[name])),
  x: anyNumber,
  y: anyNumber,
  density: optional(positive),
});

// Their values are checked as they are copied, which is quicker for millions.
const column = v.custom<ArrayLike<number>>(
  (input) => Array.isArray(input) || (ArrayBuffer.isView(input) && 'length' in input),
  mustBe('an array of numbers'),
);
const someColumns = byColumn(COLUMN_NAMES, () => optional(column));

/** One of two forms, told apart by `isSecond` so that an error speaks only of the form that was meant. */
function either<A, B>(
  first: v.GenericSchema<A>,
  second: v.GenericSchema<B>,
  isSecond: (input: unknown) => boolean,
): v.GenericSchema<A | B> {
  // A JSON Schema generator asks with no input, and gets both.
  return v.lazy((input) =>
    input === undefined ? v.union([first, second]) : isSecond(input) ? second : first,
  );
}

const isObject = (input: unknown): input is object =>
  typeof input === 'object' && input !== null && !Array.isArray(input);

const discs = either(listOf(disc, LIMITS.discs), keys({ ...someColumns, x: column, y: column }), isObject);
const updates = either(
  listOf(keys({ ...v.partial(disc).entries, id: label }), LIMITS.discs),
  keys({ ...someColumns, id: column }),
  isObject,
);
const edits = {
  update: optional(updates),
  remove: optional(column),
  add: optional(discs),
  bond: optional(bondsSchema),
};

const range = optional(either(positive, numbers<Vector>(positive, '[smallest, largest]'), Array.isArray));
const gas = {
  radius: range,
  mass: optional(positive),
  density: optional(positive),
  type: optional(label),
  temperature: optional(notNegative),
  velocity: optional(vector),
};
const fill = keys({
  count: wholeNumber(0, LIMITS.discs),
  region: optional(rectangle),
  ...gas,
  chain: optional(chainSchema),
});
const emitter = keys({ region: rectangle, rate: notNegative, limit: optional(label), ...gas });

const obstacleSettings = {
  velocity: optional(vector),
  spin: optional(anyNumber),
  pivot: optional(vector),
  oscillate: optional(keys({ amplitude: either(anyNumber, vector, Array.isArray), period: positive })),
  restitution: optional(fraction),
  temperature: optional(notNegative),
  passes: optional(passesSchema),
  kick: optional(notNegative),
  ...roughness,
};
const points = v.pipe(
  listOf(anyNumber, 2 * LIMITS.obstacles),
  v.minLength(4, mustBe('[x0, y0, x1, y1, ...]')),
);
const hasKeyLike = (pattern: RegExp) => (input: unknown) =>
  isObject(input) && Object.keys(input).some((key) => pattern.test(key));
const obstacle = either(
  keys({ circle: vector, radius: positive, inside: optional(flag), ...obstacleSettings }),
  either(
    keys({ segment: rectangle, radius: optional(notNegative), ...obstacleSettings }),
    keys({ polyline: points, radius: optional(notNegative), ...obstacleSettings }),
    hasKeyLike(/^po/i),
  ),
  hasKeyLike(/^(s(?!p)|po)/i),
);

const wall = optional(
  keys({
    restitution: nullish(fraction),
    friction: nullish(coefficientOfFriction),
    rollingFriction: nullish(coefficientOfFriction),
    cohesion: nullish(cohesionSchema),
    pressure: nullish(notNegative),
    mass: nullish(positive),
    temperature: nullish(notNegative),
    velocity: nullish(anyNumber),
    oscillate: nullish(keys({ amplitude: notNegative, period: positive })),
    slide: nullish(anyNumber),
    open: nullish(flag),
    inflow: nullish(keys({ ...gas, density: notNegative })),
  }),
);

const interaction = keys({
  types: numbers<Vector>(label, '[type, type]'),
  collide: optional(flag),
  restitution: optional(fraction),
  ...roughness,
  ...pairForceKeys,
});

export const conditionsSchema = keys({
  dt: positive,
  gravity: vector,
  restitution: fraction,
  walls: keys({ left: wall, right: wall, bottom: wall, top: wall }),
  obstacles: listOf(obstacle, LIMITS.obstacles),
  forces: listOf(keys({ at: vector, radius: positive, strength: anyNumber }), LIMITS.forces),
  emitters: optional(listOf(emitter, LIMITS.emitters)),
  sinks: optional(listOf(keys({ region: rectangle }), LIMITS.sinks)),
  damping: optional(notNegative),
  interactions: optional(listOf(interaction, LIMITS.interactions)),
  thermostat: nullish(thermostatSchema),
  propulsion: optional(propulsionSchema),
  ...roughness,
  contactTime: optional(positive),
});
export const dtSchema = either(
  positive,
  v.literal('auto', mustBe('a positive number or "auto"')),
  (input) => typeof input === 'string',
);
const changes = {
  ...v.partial(conditionsSchema).entries,
  dt: optional(dtSchema),
  bonds: optional(bondsSchema),
};
const change = keys(changes);

const happenings = { set: optional(change, () => ({})), ...edits };
const event = either(
  keys({ step: wholeNumber(0, LIMITS.step), ...happenings }) as v.GenericSchema<SceneEvent>,
  either(
    keys({ time: notNegative, ...happenings }),
    keys({
      time: notNegative,
      every: positive,
      count: wholeNumber(1, LIMITS.step),
      set: optional(keys({}), () => ({})),
    }),
    hasKeyLike(/^every$/),
  ) as v.GenericSchema<SceneEvent>,
  (input) => hasKeyLike(/^t/i)(input) && !('step' in (input as object)),
);
export const eventsSchema = listOf(event, LIMITS.events);

export const coefficientSchema = either(
  notNegative,
  oneOf(['kinetic']),
  (input) => typeof input === 'string',
);

export const sceneSchema: v.GenericSchema<Scene> = keys({
  $schema: optional(v.string(mustBe('text'))),
  version: optional(
    v.picklist(
      Array.from({ length: SCENE_VERSION }, (_, k) => k + 1),
      mustBe(`1 to ${SCENE_VERSION}, the newest that this release reads`),
    ),
  ),
  contact: optional(contactSchema),
  method: optional(oneOf(METHODS)),
  box: keys({ width: positive, height: positive, origin: optional(vector), x: boundary, y: boundary }),
  ...changes,
  seed: optional(wholeNumber(0, Number.MAX_SAFE_INTEGER)),
  discs: optional(discs),
  temperature: optional(notNegative),
  fill: optional(listOf(fill, 1024)),
  expect: optional(
    keys({
      count: optional(wholeNumber(1, LIMITS.discs)),
      radius: range,
      mass: range,
      speed: optional(notNegative),
    }),
  ),
  events: optional(eventsSchema),
  saved: optional(
    keys({
      step: wholeNumber(0, LIMITS.step),
      hash: optional(
        v.pipe(v.string(mustBe('text')), v.regex(/^[\da-f]{16}$/, mustBe('16 hexadecimal digits'))),
      ),
      rules: optional(wholeNumber(1, 2 ** 31)),
      acts: optional(listOf(wholeNumber(0, LIMITS.events), LIMITS.events)),
    }),
  ),
  neighbors: optional(keys({ skin: optional(notNegative) })),
  stochastic: optional(keys({ coefficient: optional(coefficientSchema), cellSize: optional(positive) })),
});

/** Checks the form of a scene, and throws a JostleError that names the key where it is wrong. */
export const parseScene = (input: unknown): Scene => parse(sceneSchema, migrateScene(input), 'The scene');

export const parseChange = (input: unknown): Change => parse(change, input, 'The change');

export const parseEdits = (input: Edits): Edits => parse(keys(edits), input, 'The change');
