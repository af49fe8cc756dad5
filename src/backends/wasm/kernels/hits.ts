// The twin of src/physics/hits.ts for two discs. The host empties the records after every step.
import { scale } from './arithmetic';
import { typeOf } from './hard/response';
import { setWord, wordAt } from './memory';
import { HITS, motionOf, tick, traitsOf, world } from './world';

const HIT_WORDS = 7;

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

export function noteHit(i: i32, j: i32, mass: i32, change: i32, nx: i32, ny: i32): void {
  const own = traitsOf(i);
  let isWanted = hits.typeCount === 0;
  for (let k = 0; k < hits.typeCount; k++)
    isWanted =
      isWanted || u32(wordAt(hits.types, k)) === typeOf(i) || u32(wordAt(hits.types, k)) === typeOf(j);
  if (!isWanted || u64(mass) * change < hits.leastImpulse) return;
  const place = atomic.add<i32>(HITS + offsetof<Hits>('count'), 1);
  if (place >= hits.capacity) return;
  const record = hits.records + 4 * HIT_WORDS * place;
  setWord(record, 0, tick.stepNumber);
  setWord(record, 1, wordAt(world.id, own.index));
  setWord(record, 2, wordAt(world.id, traitsOf(j).index));
  setWord(record, 3, motionOf(i).x + scale(own.radius, nx));
  setWord(record, 4, motionOf(i).y + scale(own.radius, ny));
  setWord(record, 5, mass);
  setWord(record, 6, change);
}
