// From a scene's inflows, emitters and sinks to what a step takes.
import { FASTEST } from '../core/arithmetic.js';
import { SIDES } from '../core/box.js';
import { COLUMNS } from '../core/columns.js';
import { badInput, brief, grouped, tooLarge } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { LAWS } from '../physics/law.js';
import type { Setup, Source } from '../physics/parameters.js';
import { NO_LIMIT, fluxOf, inwardDrift } from '../physics/sources/births.js';
import { defaultTemperature } from './particles.js';
import type { Change, Emitter, Inflow, Rectangle, Sink, Vector } from './schema.js';
import { userDt, wholeMass, wholePosition, wholeRadius, type Frame } from './units.js';

/** A denser inflow would find too little room. */
const DENSEST_INFLOW = 0.4;
/** Places tried for each disc that falls due: where discs take room, where large ones hold up the rest, and where only surfaces take room. */
const TRIES = 3;
const TRIES_FOR_SIZES = 6;
const TRIES_AMONG_SURFACES = 1.25;
const MOST_AT_A_TIME = 256;

const ALL_OPEN = Object.fromEntries(SIDES.map((side) => [side, { open: true }]));

/** An inflow or an emitter, in the user's units and with its defaults filled in. */
export interface Supply {
  /** As errors name it. */
  key: string;
  number: number;
  given: Inflow | Emitter;
  radius: Vector;
  mass: Vector;
  velocity: Vector;
  temperature: number;
  type: number;
}

export const rangeFrom = (given: number | Vector): Vector => (Array.isArray(given) ? given : [given, given]);

export function suppliesOf({ walls = {}, emitters = [] }: Change): Supply[] {
  const supply = (given: Inflow | Emitter, key: string, number: number): Supply => {
    const { velocity = [0, 0], type = 0, mass = COLUMNS.mass.default } = given;
    const radius = rangeFrom(given.radius ?? COLUMNS.radius.default);
    if (radius[0] > radius[1]) throw badInput(`${key}.radius must have the smaller radius first.`);
    const density = 'rate' in given ? given.density : undefined;
    if (density && given.mass) throw badInput(`${key} has both "mass" and "density": give one of them.`);
    const massAt = (r: number): number => (density ? density * Math.PI * r * r : mass);
    const temperature = given.temperature ?? defaultTemperature(radius, massAt);
    return { key, number, given, radius, mass: radius.map(massAt) as Vector, velocity, temperature, type };
  };
  return [
    ...SIDES.flatMap((side, k) =>
      walls[side]?.inflow ? [supply(walls[side].inflow, `walls.${side}.inflow`, k)] : [],
    ),
    ...emitters.map((emitter, k) => supply(emitter, `emitters[${k}]`, SIDES.length + k)),
  ];
}

/** The root of the mean square of one component of the velocity. */
export const speedOf = ({ velocity: [x, y], temperature, mass }: Supply): number =>
  Math.sqrt((x * x + y * y) / 2 + temperature / mass[0]);

export const meanArea = ([low, high]: Vector): number =>
  (Math.PI * (low * low + low * high + high * high)) / 3;

/**
 * Discs in a unit of time. Discs that collide crowd against any edge, by the factor Z of their pressure, and so leave
 * it that much more often. An inflow makes up for that, or the gas would be thinner inside than beyond.
 */
function rateOf(supply: Supply, { walls = {} }: Change, { units, setup }: Frame, collides: boolean): number {
  const { given, number, temperature, mass, radius } = supply;
  if ('rate' in given) return given.rate;
  const [drift, thermal] = [inwardDrift(supply), Math.sqrt(temperature / mass[0])];
  const packing = collides ? Math.min(DENSEST_INFLOW, given.density * meanArea(radius)) : 0;
  const excess = (1 + (packing * packing) / 8) / (1 - packing) / (1 - packing) - 1;
  const [{ size, periodic }, beside] =
    number < 2 ? [setup.box.y, [walls.bottom, walls.top]] : [setup.box.x, [walls.left, walls.right]];
  // Centres keep a radius from a closed wall.
  const closed = periodic ? 0 : beside.filter((wall) => !wall?.open && !wall?.inflow).length;
  const length = size / units.perLength - (closed * (radius[0] + radius[1])) / 2;
  return given.density * length * (fluxOf(drift, thermal) + excess * fluxOf(-Math.abs(drift), thermal));
}

/** The longest step in which no more discs fall due than the limit allows. */
export function longestDtOfSources(change: Change, frame: Frame): number {
  const rates = [0, 0, 0, 0, 0];
  for (const supply of suppliesOf(change))
    rates[Math.min(4, supply.number)] += rateOf(supply, { walls: ALL_OPEN }, frame, true);
  return LIMITS.births / Math.max(...rates);
}

function wholeRegion(region: Rectangle, key: string, { units }: Frame): number[] {
  if (region[0] > region[2] || region[1] > region[3])
    throw badInput(`${key}.region must have x0 below x1, and y0 below y1.`);
  return region.map((at, k) => wholePosition(units, k % 2 ? 1 : 0, at));
}

const sizeAlong = ({ setup: { box } }: Frame, edge: number): number => (edge % 2 ? box.y : box.x).size;

export const sinksOf = (sinks: Sink[], frame: Frame): number[][] =>
  sinks.map(({ region }, index) => {
    const edges = wholeRegion(region, `sinks[${index}]`, frame);
    if (edges.some((at, k) => (k < 2 ? at > sizeAlong(frame, k) : at < 0)))
      throw badInput(`sinks[${index}].region lies outside the box.`);
    return edges.map((at, k) => Math.max(0, Math.min(at, sizeAlong(frame, k))) | 0);
  });

/** Each new disc outdates a neighbour list, so a source that would do so over once in `most` steps makes several at a time. */
function stepsBetweenBirths(inStep: number, most: number): number {
  let every = inStep * most > 1 ? most : 1;
  while (every > 1 && every * inStep > MOST_AT_A_TIME) every /= 2;
  return every;
}

/** `dt` is the whole one of this step. `needsRoom` is false for the stochastic method. */
export function sourcesOf(
  conditions: Change,
  frame: Frame & { setup: Setup },
  dt: number,
  needsRoom: boolean,
): Source[] {
  const { units } = frame;
  const longest = longestDtOfSources(conditions, frame);
  if (userDt(units, dt) > longest) {
    throw tooLarge(
      `An inflow or the emitters would make ${grouped(Math.ceil((LIMITS.births * userDt(units, dt)) / longest))} discs ` +
        `in a step, and the limit is ${grouped(LIMITS.births)}: lower the rate, or set dt to ${brief(0.995 * longest)}.`,
    );
  }
  return suppliesOf(conditions).map((supply) => {
    const { key, number, given, type } = supply;
    const region = 'rate' in given ? wholeRegion(given.region, key, frame) : undefined;
    // One unit of grace, for an edge that was computed rather than typed.
    if (region?.some((at, k) => at < -1 || at > sizeAlong(frame, k) + 1))
      throw badInput(`${key}.region reaches outside the box.`);
    const passes = conditions.interactions?.some(
      ({ types, collide }) => collide === false && types.every((one) => one === type),
    );
    const collides = needsRoom && !passes;
    if (!('rate' in given) && collides && given.density * meanArea(supply.radius) > DENSEST_INFLOW) {
      const most = brief((0.995 * DENSEST_INFLOW) / meanArea(supply.radius));
      throw badInput(
        `${key}.density must be at most ${most}, at which its discs cover ${100 * DENSEST_INFLOW}% of the area.`,
      );
    }
    const [speed, most] = [speedOf(supply), FASTEST / 4 / units.perSpeed];
    if (speed > most) {
      throw badInput(
        `The speed of ${key}, ${brief(speed)}, is too large for this dt: keep it within ${brief(0.995 * most)}, or start with a smaller dt.`,
      );
    }
    const [smallest, largest] = supply.radius.map((radius) => wholeRadius(radius, `${key}.radius`, frame));
    const [lightest, heaviest] = supply.mass.map((mass) => wholeMass(mass, units));
    const tries = !needsRoom ? TRIES_AMONG_SURFACES : smallest < largest ? TRIES_FOR_SIZES : TRIES;
    const rate = rateOf(supply, conditions, frame, collides) * userDt(units, 1);
    const every = stepsBetweenBirths(rate * dt, LAWS[frame.setup.contact].exchangeEvery);
    return {
      ...{ number, region, rate, type, limit: ('rate' in given ? given.limit : undefined) ?? NO_LIMIT },
      every,
      tries: rate > 0 ? every * Math.ceil(tries * rate * dt + (rate * dt > 0.1 ? 2 : 0)) : 0,
      velocity: supply.velocity.map((speed) => Math.round(speed * units.perSpeed) | 0) as Vector,
      temperature: supply.temperature * units.perMass * units.perSpeed * units.perSpeed,
      radius: [smallest, largest],
      mass: [lightest, heaviest],
    };
  });
}
