// Checkpoints of earlier formats. What is missing or malformed is left for the reader of today's format to refuse.
import { takeCensus } from '../core/discs.js';
import { mix } from '../core/random.js';
import { CHECKPOINT_FORMAT, type StoredCheckpoint } from './container.js';

type Json = Record<string, unknown>;

const objectOf = (value: unknown): Json => ({ ...(value as Json) });
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Formats 1 to 3 had these always, and named only the others. */
const FIRST_COLUMNS = ['id', 'x', 'y', 'vx', 'vy', 'radius', 'mass', 'type'];

/** They did not say which method had made them. */
const ASSUMED_METHOD = {
  code: 'method-assumed',
  message:
    'This checkpoint does not say which method made it, and goes on with grid: if it was stochastic, name that method.',
  key: 'method',
};

/** The first review finds it out. */
const UNKNOWN_ACTIVITY = {
  ...{ count: 0, packing: 0, thermal: 0, fastest: 0, agitation: 0, collisionRate: 0, load: 0 },
  stillWalls: [],
};

/** It is due at once, and holds only what the earlier ones had found of walls that crush discs. */
function reviewOf({ clock, epoch, strain }: Json): Json {
  const [{ step }, { time }, { high = false, stopped = false }] = [clock, epoch, strain].map(objectOf);
  return {
    ...{ step, time, next: step, interval: 0, counted: {}, expected: {} },
    reference: { time, speed: Number.MAX_VALUE },
    ...{ wasEdited: false, wasCrushing: high, hasStoppedWalls: stopped },
  };
}

/** What they kept for choosing `dt`, which the next review finds anew. */
const DROPPED = ['autoDt', 'strain', 'pace', 'startingSquare', 'beganAuto', 'soft', 'burden'];
const kept = (value: unknown): Json =>
  Object.fromEntries(Object.entries(objectOf(value)).filter(([key]) => !DROPPED.includes(key)));

/** A source that gave no temperature had 1, where it now may have less. */
function withTemperatures(change: unknown): Json {
  const heated = (source: unknown): Json => ({ temperature: 1, ...objectOf(source) });
  const all = objectOf(change);
  if (Array.isArray(all.emitters)) all.emitters = all.emitters.map(heated);
  for (const wall of Object.values(objectOf(all.walls)) as (Json | null)[])
    if (wall?.inflow) wall.inflow = heated(wall.inflow);
  return all;
}

const eventOf = (event: unknown): Json => ({
  ...objectOf(event),
  set: withTemperatures(objectOf(event).set),
});

/** Only those whose discs could come and go had one. */
function censusOf(words: Int32Array, count: number): Json {
  const [radius, mass] = ['radius', 'mass'].map((name) =>
    words.subarray(count * FIRST_COLUMNS.indexOf(name)),
  );
  return { ...takeCensus({ count, radius, mass }) };
}

/** The normals of the four walls, as the keys of their springs. */
const WALL_KEYS = [0x400 << 20, 0xc00 << 20, 0x400 << 8, 0xc00 << 8];

/**
 * A spring is a row of five words: the id that keeps it, whether its partner is a surface, the partner's priority, and
 * two stretches. Under rules 1 a priority was the id itself, where it now is the id mixed. Of two discs of one size the
 * lower priority keeps the spring, so some change hands: the rolling stretch then changes its sign, and the other not.
 */
function shufflePriorities(words: Int32Array, count: number, first: number): void {
  const [ids, radii] = ['id', 'radius'].map((name) => words.subarray(count * FIRST_COLUMNS.indexOf(name)));
  const radiusOf = new Map(Array.from(ids.subarray(0, count), (id, k) => [id, radii[k]]));
  for (let at = first; at + 5 <= words.length; at += 5) {
    const [id, isSurface, partner, shear, roll] = words.subarray(at, at + 5);
    if (isSurface) continue;
    const changesHands = radiusOf.get(id) === radiusOf.get(partner) && mix(partner) >>> 0 < mix(id) >>> 0;
    words.set(changesHands ? [partner, 0, mix(id), shear, -roll] : [id, 0, mix(partner), shear, roll], at);
  }
}

/**
 * A spring has gained a sixth word, the force along its normal. The greatest force stands for "all that the overlap gives".
 * A surface was known by its number, and now is by its normal. With only a rank in its key, it is like any normal. A disc
 * had nine entries, of which only one in a clump needed more than the seven of today.
 */
function withPresses(words: Int32Array, first: number): Int32Array<ArrayBuffer> {
  const rows: number[] = [];
  const counts = new Map<number, number>();
  for (let at = first; at < words.length; at += 5) {
    const [id, isSurface, partner, shear, roll] = words.subarray(at, at + 5);
    const rank = counts.get(id) ?? 0;
    counts.set(id, rank + 1);
    const key = isSurface ? (WALL_KEYS[partner] ?? 0) | rank : partner;
    if (rank < 7) rows.push(id, isSurface, key, shear, roll, 2 ** 26);
  }
  const all = new Int32Array(first + rows.length);
  all.set(words.subarray(0, first));
  all.set(rows, first);
  return all;
}

/** Whether hard discs may lie in a pile. */
function maySettle({ gravity, forces, restitution, interactions, damping }: Json): boolean {
  const isPulled = listOf(gravity).some(Boolean) || listOf(forces).length > 0;
  return isPulled && (Number(restitution) < 1 || Number(damping) > 0 || listOf(interactions).length > 0);
}

/** The whole overlap of a resting contact pressed its spring. A sag of a radius stands for that, and the first step trims it. */
function withSags(words: Int32Array, count: number): Int32Array<ArrayBuffer> {
  const all = new Int32Array(words.length + count);
  all.set(words);
  all.set(words.subarray(count * FIRST_COLUMNS.indexOf('radius')).subarray(0, count), words.length);
  return all;
}

/** It may change the words in place. */
export function migrateCheckpoint(stored: StoredCheckpoint): StoredCheckpoint {
  if (stored.format === CHECKPOINT_FORMAT) return stored;
  const header = { ...stored.header };
  let { words } = stored;
  const { soft, burden } = objectOf(header.setup);
  const columns = [...FIRST_COLUMNS, ...listOf(header.columns)];
  const count = Number(header.count);
  const isWhole = count > 0 && count * columns.length <= words.length;
  const firstSpring = count * columns.length;
  if (soft && isWhole && firstSpring + 5 * Number(header.springs) === words.length) {
    if (header.rules === 1) shufflePriorities(words, count, firstSpring);
    words = withPresses(words, firstSpring);
    header.springs = (words.length - firstSpring) / 6;
  }
  if (!soft && isWhole && maySettle(objectOf(header.conditions))) {
    words = withSags(words, count);
    columns.push('sag');
  }
  const startingDt = header.autoDt ? undefined : objectOf(header.units).dt;
  return {
    format: CHECKPOINT_FORMAT,
    header: {
      // Format 2 added `carry` and `autoDt`, and format 3 the clock's times. Either left out what a run had no use for.
      carry: 0,
      ...kept(header),
      columns,
      method: 'grid',
      units: kept(header.units),
      setup: { ...kept(header.setup), contact: soft ? 'soft' : 'hard', startingDt, contactsAtOnce: burden },
      conditions: withTemperatures(header.conditions),
      events: Array.isArray(header.events) ? header.events.map(eventOf) : header.events,
      clock: { time: 0, since: { bodies: [], emitters: [] }, ...objectOf(header.clock) },
      auto: { method: false, dt: header.autoDt ?? false, contactTime: false, skin: false, cellSize: false },
      activity: UNKNOWN_ACTIVITY,
      review: reviewOf(header),
      census: header.census ?? (isWhole ? censusOf(words, count) : undefined),
      warnings: [...listOf(header.warnings), ASSUMED_METHOD],
    },
    words,
  };
}
