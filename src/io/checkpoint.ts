// A run at one step, from which it goes on bit for bit. docs/files.md describes the format.
import CRC32 from 'crc-32';
import * as v from 'valibot';
import { FASTEST, ONE } from '../core/arithmetic.js';
import { COLUMN_NAMES, NOTES, columnFor, columnsOf, storedIn, type ColumnName } from '../core/columns.js';
import { takeCensus, type Discs } from '../core/discs.js';
import { JostleError, badInput } from '../core/errors.js';
import {
  LARGEST_ID,
  LARGEST_RADIUS,
  LIMITS,
  LONGEST_SIDE,
  SMALLEST_RADIUS,
  WIDEST_SKIN,
} from '../core/limits.js';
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
import { ROW, ROW_WORDS, springTable } from '../physics/soft/springs.js';
import { SOURCES } from '../physics/sources/exchange.js';
import { ParameterBuilder } from '../scene/parameters.js';
import { coefficientSchema, conditionsSchema, eventsSchema, type Vector } from '../scene/schema.js';
import { NO_PACE, NO_STRAIN, inOrder, type State } from '../scene/state.js';
import { rangeOf } from '../scene/units.js';

const MAGIC = new TextEncoder().encode('\x7fJOSTLE\n');
/** Formats 2 and 3 add the keys that the header's schema can do without. */
const FORMAT = 3;
/** After the magic number come the format, then the length of the header. */
const HEADER_AT = MAGIC.length + 8;

const step = wholeNumber(0, LIMITS.step);
const scale = numberFrom(Number.MIN_VALUE, Number.MAX_VALUE, 'a positive number');
const amount = numberFrom(0, Number.MAX_VALUE, 'at least 0');
const axis = keys({ size: wholeNumber(1, LONGEST_SIDE), periodic: v.boolean() });
const wall = keys({ offset: numberFrom(0, LONGEST_SIDE, 'within the box'), phase: fraction });

const radius = numberFrom(SMALLEST_RADIUS, LARGEST_RADIUS, 'a radius');
const mass = wholeNumber(1, LIMITS.massRatio);
const bySource = v.pipe(v.array(wholeNumber(0, LARGEST_ID)), v.length(SOURCES));
const times = listOf(amount, LIMITS.movers);

const headerSchema = keys({
  count: wholeNumber(0, LIMITS.discs),
  /** Those beyond format 1's. */
  columns: v.optional(v.array(v.picklist([...COLUMN_NAMES, ...NOTES])), []),
  /** The rows that follow the columns, where contacts are soft. */
  springs: v.optional(wholeNumber(0, 2 ** 28)),
  rules: wholeNumber(1, RULES),
  units: keys({
    origin: numbers<Vector>(anyNumber, '[x, y]'),
    perLength: scale,
    perSpeed: scale,
    perMass: scale,
    dt: scale,
    beganAuto: v.optional(v.boolean()),
    wholeDt: wholeNumber(1, ONE),
  }),
  setup: keys({
    box: keys({ x: axis, y: axis }),
    seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
    skin: wholeNumber(0, WIDEST_SKIN),
    cellSize: wholeNumber(1, 2 ** 30),
    soft: v.optional(v.boolean()),
    burden: v.optional(scale),
  }),
  coefficient: coefficientSchema,
  conditions: keys({ ...conditionsSchema.entries, dt: positive }),
  clock: keys({
    step,
    walls: v.pipe(v.array(wall), v.length(4)),
    blocked: v.boolean(),
    time: v.optional(amount, 0),
    since: v.optional(keys({ bodies: times, emitters: times }), () => ({ bodies: [], emitters: [] })),
  }),
  epoch: keys({ step, time: numberFrom(0, Number.MAX_VALUE, 'a time') }),
  autoDt: v.optional(v.boolean(), false),
  carry: v.optional(anyNumber, 0),
  strain: v.optional(
    keys({ count: wholeNumber(0, 2 ** 53), high: v.boolean(), stopped: v.boolean() }),
    NO_STRAIN,
  ),
  pace: v.optional(keys({ collisions: wholeNumber(0, 2 ** 53), since: amount, rate: amount }), NO_PACE),
  startingSquare: v.optional(amount, Number.MAX_VALUE),
  /** Both are there once discs can come and go. */
  progress: v.optional(keys({ nextId: wholeNumber(0, LARGEST_ID + 1), owed: bySource, made: bySource })),
  census: v.optional(
    keys({
      ...{
        count: wholeNumber(1, LIMITS.discs),
        smallestRadius: radius,
        largestRadius: radius,
        meanRadius: radius,
      },
      ...{ lightest: mass, heaviest: mass, lightMass: mass, totalMass: scale, area: scale },
    }),
  ),
  events: eventsSchema,
  warnings: listOf(keys({ code: v.string(), message: v.string() }), 100),
});

export const isCheckpoint = (bytes: Uint8Array): boolean => MAGIC.every((byte, k) => bytes?.[k] === byte);

const checksum = (bytes: Uint8Array): number => CRC32.buf(bytes.subarray(0, -4)) >>> 0;

export function writeCheckpoint({ discs, springs, ...rest }: State): Uint8Array<ArrayBuffer> {
  const names = storedIn(discs).filter((name) => name !== 'lastHit');
  const columns = names.slice(columnsOf().length);
  const values: Record<string, unknown> = {
    count: discs.count,
    ...(columns.length > 0 && { columns }),
    springs: springs && springs.length / ROW_WORDS,
    rules: RULES,
    ...rest,
    census: rest.progress && rest.census,
  };
  // In the schema's order, so that a resumed run saves the same bytes as an unbroken one.
  const header = new TextEncoder().encode(
    JSON.stringify(Object.fromEntries(Object.keys(headerSchema.entries).map((key) => [key, values[key]]))),
  );
  const arrays = [...names.map((name) => discs[name]!), springs ?? []];
  const bytes = new Uint8Array(
    arrays.reduce((sum, { length }) => sum + 4 * length, HEADER_AT + header.length + 4),
  );
  const view = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  view.setUint32(MAGIC.length, FORMAT, true);
  view.setUint32(MAGIC.length + 4, header.length, true);
  bytes.set(header, HEADER_AT);
  let at = HEADER_AT + header.length;
  for (const words of arrays)
    for (let i = 0; i < words.length; i++, at += 4) view.setUint32(at, words[i], true);
  view.setUint32(at, checksum(bytes), true);
  return bytes;
}

function grainsFit({ discs, springs, setup, conditions }: State): boolean {
  const { spin, angle, pinned, radius, vx, vy } = discs;
  const isStretch = (k: number): boolean => k % ROW_WORDS >= ROW.shear;
  return (
    !spin === !angle &&
    (spin?.every((rim, i) => Math.abs(rim) <= FASTEST && angle![i] >>> 0 < circumference(radius[i])) ??
      true) &&
    (pinned?.every((flag, i) => flag === 0 || (flag === 1 && vx[i] === 0 && vy[i] === 0)) ?? true) &&
    !springs === !setup.soft &&
    (!springs ||
      (Boolean(spin && conditions.contactTime && springTable(springs, discs.id)) &&
        springs.every((word, k) => !isStretch(k) || Math.abs(word) <= 2 ** 30)))
  );
}

/** A checksum guards against accidents only. The arithmetic is exact only within these ranges. */
function checkRanges(state: State): void {
  const { discs, setup, clock, events, census, progress } = state;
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
    within(
      discs.radius,
      Math.max(SMALLEST_RADIUS, census.smallestRadius),
      Math.min(LARGEST_RADIUS, census.largestRadius),
    ) &&
    within(discs.mass, Math.max(1, census.lightest), Math.min(LIMITS.massRatio, census.heaviest)) &&
    (progress ? progress.nextId > (discs.id.at(-1) ?? -1) : discs.count > 0) &&
    discs.id.every((id, i) => i === 0 || discs.id[i - 1] < id) &&
    inOrder(events).every((event, k) => event === events[k] && (event.step ?? Infinity) >= clock.step);
  if (!fits) throw badInput('its discs, walls or events are out of range.');
  new ParameterBuilder(state, census, 'stochastic').check(state);
}

function readBody(bytes: Uint8Array, view: DataView): State {
  if (view.getUint32(bytes.length - 4, true) !== checksum(bytes))
    throw badInput('it is cut short or its checksum is wrong.');
  let at = HEADER_AT + view.getUint32(MAGIC.length + 4, true);
  const {
    count,
    columns,
    springs: rows,
    ...header
  } = parse(headerSchema, JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_AT, at))), 'its header');
  const names = storedIn(Object.fromEntries(columns.map((name) => [name, true])));
  if (at + 4 * (count * names.length + ROW_WORDS * (rows ?? 0)) + 4 !== bytes.length)
    throw badInput(`its length does not suit ${count} discs.`);
  const discs = { count } as Discs;
  for (const name of names) {
    const column = new (columnFor(name as ColumnName)?.type === 'u32' ? Uint32Array : Int32Array)(count);
    for (let i = 0; i < count; i++, at += 4) column[i] = view.getUint32(at, true);
    Object.assign(discs, { [name]: column });
  }
  const springs =
    rows === undefined
      ? undefined
      : new Int32Array(ROW_WORDS * rows).map((_, k) => view.getInt32(at + 4 * k, true));
  const state = { ...header, discs, springs, census: header.census ?? takeCensus(discs) };
  checkRanges(state);
  return state;
}

export function readCheckpoint(bytes: Uint8Array): State {
  if (!isCheckpoint(bytes)) throw badInput('This is not a jostle2d checkpoint.');
  if (bytes.length < HEADER_AT + 4) throw badInput('The checkpoint is damaged: it is cut short.');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = view.getUint32(MAGIC.length, true);
  if (format < 1 || format > FORMAT) {
    throw badInput(
      `The checkpoint has format ${format}, and this release reads formats 1 to ${FORMAT}: update jostle2d.`,
    );
  }
  try {
    return readBody(bytes, view);
  } catch (error) {
    if (error instanceof SyntaxError) throw badInput('The checkpoint is damaged: its header is not JSON.');
    if (error instanceof JostleError && error.message.startsWith('rules '))
      throw badInput(
        `The checkpoint was made under later rules than this release's ${RULES}: update jostle2d.`,
      );
    if (error instanceof JostleError) throw badInput(`The checkpoint is damaged: ${error.message}`);
    throw error;
  }
}
