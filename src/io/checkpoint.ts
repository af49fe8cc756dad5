// A run at one step, from which it goes on bit for bit. docs/files.md describes the format.
import * as v from 'valibot';
import { FASTEST, ONE } from '../core/arithmetic.js';
import { SIDES } from '../core/box.js';
import {
  COLUMN_NAMES,
  HIDDEN_COLUMNS,
  columnFor,
  savedIn,
  storedIn,
  type ColumnName,
} from '../core/columns.js';
import type { Discs } from '../core/discs.js';
import { JostleError, badInput } from '../core/errors.js';
import {
  LARGEST_ID,
  LARGEST_RADIUS,
  LIMITS,
  LONGEST_SIDE,
  SMALLEST_RADIUS,
  WIDEST_SKIN,
} from '../core/limits.js';
import { METHODS } from '../core/methods.js';
import {
  anyNumber,
  fraction,
  keys,
  listOf,
  numberFrom,
  numbers,
  parse,
  positive,
  wholeNumber,
} from '../core/parse.js';
import { RULES } from '../core/rules.js';
import { circumference } from '../core/turning.js';
import { migrateCheckpoint } from '../migrate/checkpoint.js';
import { damaged, packCheckpoint, unpackCheckpoint, type StoredCheckpoint } from '../migrate/container.js';
import { LAWS } from '../physics/law.js';
import { ROW, ROW_WORDS, springTable } from '../physics/soft/springs.js';
import { MOST_OWED } from '../physics/sources/births.js';
import { SOURCES } from '../physics/sources/exchange.js';
import { checkEvents } from '../scene/check-events.js';
import { LINK, LINK_NUMBERS, forBonds } from '../scene/forces/bonds.js';
import { rangedKeyIn } from '../scene/forces/ranged.js';
import { deriveParameters, fullDtOf } from '../scene/parameters.js';
import {
  coefficientSchema,
  conditionsSchema,
  contactSchema,
  eventsSchema,
  type SceneEvent,
  type Vector,
} from '../scene/schema.js';
import { inOrder, type State } from '../scene/state.js';
import { FORCE_STEPS, rangeOf, userDt } from '../scene/units.js';

const step = wholeNumber(0, LIMITS.step);
/** Far beyond what the numbers of a scene can give, and yet their squares are finite. */
const scale = numberFrom(1e-150, 1e150, 'a scale');
const amount = numberFrom(0, Number.MAX_VALUE, 'at least 0');
const axis = keys({ size: wholeNumber(1, LONGEST_SIDE), periodic: v.boolean() });
const wall = keys({
  offset: numberFrom(0, LONGEST_SIDE, 'within the box'),
  phase: fraction,
  speed: v.optional(wholeNumber(-FASTEST, FASTEST)),
});

const radius = numberFrom(SMALLEST_RADIUS, LARGEST_RADIUS, 'a radius');
const mass = wholeNumber(1, LIMITS.massRatio);
const bySource = (most: number): v.GenericSchema<number[]> =>
  v.pipe(v.array(wholeNumber(0, most)), v.length(SOURCES));
const times = listOf(amount, LIMITS.movers);

const headerSchema = keys({
  count: wholeNumber(0, LIMITS.discs),
  columns: v.array(v.picklist([...COLUMN_NAMES, ...HIDDEN_COLUMNS])),
  /** The rows that follow the columns, where contacts are soft. */
  springs: v.optional(wholeNumber(0, 2 ** 28)),
  /** Those that follow them, of doubles. */
  bonds: v.optional(wholeNumber(1, LIMITS.bonds)),
  rules: wholeNumber(1, RULES),
  method: v.picklist(METHODS),
  units: keys({
    origin: numbers<Vector>(anyNumber, '[x, y]'),
    perLength: scale,
    perSpeed: scale,
    perMass: scale,
    dt: scale,
    wholeDt: wholeNumber(1, ONE),
    forceMass: v.optional(scale),
  }),
  setup: keys({
    box: keys({ x: axis, y: axis }),
    seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
    skin: wholeNumber(0, WIDEST_SKIN),
    cellSize: wholeNumber(1, 2 ** 30),
    contact: contactSchema,
    startingDt: v.optional(scale),
    contactsAtOnce: v.optional(scale),
    bonds: v.optional(keys({ stiffness: amount, energy: amount })),
  }),
  coefficient: coefficientSchema,
  conditions: keys({ ...conditionsSchema.entries, dt: positive }),
  clock: keys({
    step,
    walls: v.pipe(v.array(wall), v.length(4)),
    blocked: v.boolean(),
    time: amount,
    since: keys({ bodies: times, emitters: times }),
  }),
  epoch: keys({ step, time: numberFrom(0, Number.MAX_VALUE, 'a time') }),
  auto: keys({
    method: v.boolean(),
    dt: v.boolean(),
    contactTime: v.boolean(),
    skin: v.boolean(),
    cellSize: v.boolean(),
  }),
  activity: keys({
    ...{ count: wholeNumber(0, LIMITS.discs), packing: amount, thermal: amount, fastest: amount },
    ...{ agitation: amount, collisionRate: amount, load: amount, stillWalls: v.array(v.picklist(SIDES)) },
  }),
  review: v.optional(
    keys({
      ...{ step, time: amount, next: step, interval: step },
      counted: v.record(v.string(), v.pipe(v.string(), v.regex(/^-?\d{1,40}$/))),
      expected: v.record(v.string(), amount),
      reference: keys({ time: amount, speed: amount }),
      ...{ wasEdited: v.boolean(), wasCrushing: v.boolean(), hasStoppedWalls: v.boolean() },
    }),
  ),
  carry: anyNumber,
  /** Once discs can come and go. */
  progress: v.optional(
    keys({ nextId: wholeNumber(0, LARGEST_ID + 1), owed: bySource(MOST_OWED), made: bySource(LARGEST_ID) }),
  ),
  expected: v.optional(wholeNumber(0, LIMITS.discs)),
  census: keys({
    ...{
      count: wholeNumber(1, LIMITS.discs),
      smallestRadius: radius,
      largestRadius: radius,
      meanRadius: radius,
    },
    ...{ lightest: mass, heaviest: mass, lightMass: mass, totalMass: scale, area: scale },
  }),
  events: eventsSchema,
  warnings: listOf(
    keys({
      code: v.string(),
      message: v.string(),
      key: v.optional(v.string()),
      fix: v.optional(v.record(v.string(), v.unknown())),
    }),
    100,
  ),
});

export function writeCheckpoint({ discs, springs, bonds, ...rest }: State): Uint8Array<ArrayBuffer> {
  const columns = savedIn(discs);
  const values: Record<string, unknown> = {
    count: discs.count,
    columns,
    springs: springs && springs.length / ROW_WORDS,
    bonds: bonds && bonds.length / LINK_NUMBERS,
    rules: RULES,
    ...rest,
  };
  // In the schema's order, so that a resumed run saves the same bytes as an unbroken one.
  const header = v.parse(headerSchema, values);
  return packCheckpoint(header, [
    ...columns.map((name) => discs[name]!),
    springs ?? [],
    bonds ? new Int32Array(bonds.buffer) : [],
  ]);
}

function grainsFit({ discs, springs, setup, conditions }: State): boolean {
  const { spin, angle, pinned, radius, vx, vy } = discs;
  const isStretch = (k: number): boolean => k % ROW_WORDS >= ROW.shear;
  return (
    !spin === !angle &&
    (spin?.every((rim, i) => Math.abs(rim) <= FASTEST && angle![i] >>> 0 < circumference(radius[i])) ??
      true) &&
    (pinned?.every((flag, i) => flag === 0 || (flag === 1 && vx[i] === 0 && vy[i] === 0)) ?? true) &&
    !springs === !LAWS[setup.contact].hasSprings &&
    (!springs ||
      (Boolean(spin && conditions.contactTime && springTable(springs, discs.id)) &&
        springs.every((word, k) => !isStretch(k) || Math.abs(word) <= 2 ** 30)))
  );
}

function forcesFit(state: State): boolean {
  const { units, setup, conditions, discs, bonds = new Float64Array(0) } = state;
  let fits = bonds.length === 0 || setup.bonds !== undefined;
  forBonds(bonds, discs.id, (at, a, b) => {
    const [stiffness, length] = [bonds[at + LINK.stiffness], bonds[at + LINK.length] * units.perLength];
    fits &&=
      a >= 0 &&
      b > a &&
      stiffness > 0 &&
      stiffness < Infinity &&
      isBetween(length, 0, 2 ** 30) &&
      bonds[at + LINK.maxForce] > 0;
  });
  return (
    fits &&
    !discs.forceX === !discs.forceY &&
    (!conditions.propulsion?.length || discs.angle !== undefined) &&
    (conditions.interactions ?? []).every(
      ({ lennardJones: given }) => !given || (given.sigma && given.cutoff),
    ) &&
    (units.forceMass ? conditions.dt <= 1.001 * FORCE_STEPS * units.dt : !rangedKeyIn(state) && !discs.forceX)
  );
}

const isBetween = (value: number, low: number, high: number): boolean => value >= low && value <= high;

/** Whether the numbers that follow from each other do, within what rounding and a review's delay allow. */
function tuningFits({ units, conditions, census, activity }: State): boolean {
  const { count, smallestRadius, largestRadius, lightest, heaviest } = census;
  return (
    isBetween((units.perSpeed * units.wholeDt) / (units.perLength * units.dt * ONE), 0.999, 1.001) &&
    isBetween((conditions.dt / units.dt) * units.wholeDt, 0.5, ONE + 0.5) &&
    isBetween(census.totalMass / count, lightest / 2, 2 * heaviest) &&
    isBetween(Math.sqrt(census.area / count / Math.PI), smallestRadius / 2, 2 * largestRadius) &&
    activity.fastest * units.perSpeed <= FASTEST * FASTEST
  );
}

/** Whether what has happened lies behind the run, and what is to happen before it. */
function timesFit(state: State): boolean {
  const { units, clock, epoch, review, events } = state;
  const dt = fullDtOf(state);
  const now = epoch.time + (clock.step - epoch.step) * dt;
  const isToCome = ({ step, time }: SceneEvent): boolean =>
    step === undefined ? time! >= now - dt : step >= clock.step;
  return (
    Math.max(epoch.step, review?.step ?? 0) <= clock.step &&
    // Each change of scales rounds the clock's time.
    userDt(units, clock.time) <= 4 * (now + dt) &&
    [...clock.since.bodies, ...clock.since.emitters].every((time) => time <= clock.time) &&
    inOrder(events).every((event, k) => event === events[k] && isToCome(event))
  );
}

/** A checksum guards against accidents only. The arithmetic is exact only within these ranges. */
function checkRanges(state: State): void {
  const { discs, setup, clock, census, progress } = state;
  const within = (values: ArrayLike<number>, low: number, high: number): boolean => {
    const { least, most } = rangeOf(values);
    return least >= low && most <= high;
  };
  const axesFit = [setup.box.x, setup.box.y].every(({ size, periodic }, k) => {
    const open = size - clock.walls[2 * k].offset - clock.walls[2 * k + 1].offset;
    const roomy = periodic
      ? open === size && size >= 4 * census.largestRadius
      : open > 2 * census.largestRadius - 1;
    return (
      roomy &&
      within(k ? discs.y : discs.x, 0, size - 1) &&
      within(k ? discs.vy : discs.vx, -FASTEST, FASTEST)
    );
  });
  const fits =
    axesFit &&
    grainsFit(state) &&
    forcesFit(state) &&
    within(
      discs.radius,
      Math.max(SMALLEST_RADIUS, census.smallestRadius),
      Math.min(LARGEST_RADIUS, census.largestRadius),
    ) &&
    within(discs.mass, Math.max(1, census.lightest), Math.min(LIMITS.massRatio, census.heaviest)) &&
    within(discs.sag ?? [], 0, 2 * LARGEST_RADIUS) &&
    (progress ? progress.nextId > (discs.id.at(-1) ?? -1) : discs.count > 0) &&
    discs.id.every((id, i) => i === 0 || discs.id[i - 1] < id);
  if (!fits) throw badInput('its discs or walls are out of range.');
  if (!tuningFits(state)) throw badInput('its units, its step and its census do not agree.');
  if (!timesFit(state)) throw badInput('its steps, times and events are out of order.');
  deriveParameters(state);
  checkEvents(state, state);
}

function stateOf(stored: StoredCheckpoint): State {
  const {
    count,
    columns,
    springs: rows,
    bonds: links = 0,
    ...header
  } = parse(headerSchema, stored.header, 'its header');
  const names = storedIn(Object.fromEntries(columns.map((name) => [name, true])));
  const { words } = stored;
  const bondsAt = count * names.length + ROW_WORDS * (rows ?? 0);
  if (bondsAt + 2 * LINK_NUMBERS * links !== words.length)
    throw badInput(`its length does not suit ${count} discs.`);
  const discs = { count } as Discs;
  names.forEach((name, k) => {
    const Column = columnFor(name as ColumnName)?.type === 'u32' ? Uint32Array : Int32Array;
    Object.assign(discs, { [name]: new Column(words.buffer, 4 * k * count, count) });
  });
  const springs = rows === undefined ? undefined : words.subarray(count * names.length, bondsAt);
  const bonds = links ? new Float64Array(words.slice(bondsAt).buffer) : undefined;
  const state = { ...header, discs, springs, bonds };
  checkRanges(state);
  return state;
}

export function readCheckpoint(bytes: Uint8Array): State {
  const stored = unpackCheckpoint(bytes);
  if (Number(stored.header.rules) > RULES)
    throw badInput(
      `The checkpoint was made under later rules than this release's ${RULES}: update jostle2d.`,
    );
  try {
    return stateOf(migrateCheckpoint(stored));
  } catch (error) {
    throw error instanceof JostleError ? damaged(error.message) : error;
  }
}
