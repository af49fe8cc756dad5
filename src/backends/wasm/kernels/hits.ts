// The twin of src/physics/hits.ts. The host empties the records after every step.
import { typeOf } from './hard/response';
import { setWord, wordAt } from './memory';
import { HITS, tick, traitsOf, world } from './world';

export const DISC = 0;
export const OBSTACLE = 1;
export const WALL = 2;
const HIT_WORDS = 7;
const KIND_SHIFT = 24;

@unmanaged
export class Hits {
  leastImpulse: u64;
  /** It goes on counting once the records are full. */
  count: i32;
  /** 0 where no hits are reported. */
  capacity: i32;
  records: usize;
  types: usize;
  typeCount: i32;
}

export const hits = changetype<Hits>(HITS);

export function noteHit(kind: i32, i: i32, other: i32, x: i32, y: i32, mass: i32, change: i32): void {
  const j = kind === DISC ? other : i;
  let isWanted = hits.typeCount === 0;
  for (let k = 0; k < hits.typeCount; k++)
    isWanted =
      isWanted || u32(wordAt(hits.types, k)) === typeOf(i) || u32(wordAt(hits.types, k)) === typeOf(j);
  if (!isWanted || u64(mass) * change < hits.leastImpulse) return;
  const place = atomic.add<i32>(HITS + offsetof<Hits>('count'), 1);
  if (place >= hits.capacity) return;
  const record = hits.records + 4 * HIT_WORDS * place;
  setWord(record, 0, tick.stepNumber);
  setWord(record, 1, wordAt(world.id, traitsOf(i).index));
  setWord(record, 2, kind === DISC ? wordAt(world.id, traitsOf(j).index) : other);
  setWord(record, 3, x);
  setWord(record, 4, y);
  setWord(record, 5, mass | (kind << KIND_SHIFT));
  setWord(record, 6, change);
}
