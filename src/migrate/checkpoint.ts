// Checkpoints of earlier formats. What is missing or malformed is left for the reader of today's format to refuse.
import { mix } from '../core/random.js';
import { CHECKPOINT_FORMAT, type StoredCheckpoint } from './container.js';

type Json = Record<string, unknown>;

const objectOf = (value: unknown): Json => ({ ...(value as Json) });
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Formats 1 to 3 had these always, and named only the others. */
const FIRST_COLUMNS = ['id', 'x', 'y', 'vx', 'vy', 'radius', 'mass', 'type'];

/** Format 2 added the first of these keys, and format 3 the rest. Either left out what a run had no use for. */
const withLaterKeys = ({ clock, ...header }: Json): Json => ({
  autoDt: false,
  carry: 0,
  strain: { count: 0, high: false, stopped: false },
  pace: { collisions: 0, since: 0, rate: 0 },
  startingSquare: Number.MAX_VALUE,
  ...header,
  clock: { time: 0, since: { bodies: [], emitters: [] }, ...objectOf(clock) },
});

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

/** It may change the words in place. */
export function migrateCheckpoint(stored: StoredCheckpoint): StoredCheckpoint {
  if (stored.format === CHECKPOINT_FORMAT) return stored;
  const { words } = stored;
  const header = withLaterKeys(stored.header);
  const { soft, burden, ...setup } = objectOf(header.setup);
  const columns = [...FIRST_COLUMNS, ...listOf(header.columns)];
  const count = Number(header.count);
  if (header.rules === 1 && soft && count * columns.length <= words.length)
    shufflePriorities(words, count, count * columns.length);
  return {
    format: CHECKPOINT_FORMAT,
    header: {
      ...header,
      columns,
      setup: { ...setup, contact: soft ? 'soft' : 'hard', contactsAtOnce: burden },
    },
    words,
  };
}
