// The pairs that one chunk finds. A full list goes on counting, so that the host knows what room to make.
import { within } from './box';
import { Chunk, chunkAt } from './chunk';
import { fourAt } from './memory';
import { areNear } from './sketch';
import { world } from './world';

@unmanaged
export class Pair {
  i: i32;
  j: i32;
}

@unmanaged
export class PairList {
  /** The checks of the search that filled it. */
  checks: i64;
  pairs: usize;
  capacity: i32;
  count: i32;
  /** It takes the pairs closer than their radii plus this. */
  margin: i32;
  /** Its chunk's slots. */
  first: i32;
  end: i32;
  /** Whether its pairs are in an order that they may be resolved in, each with its lower priority first. */
  isSorted: i32;
  /** Room to sort them in, and how many contacts the chunk can resolve on its own. */
  scratch: usize;
  ready: i32;
}

export const LIST_BYTES: usize = 128;
/** The mark of a disc that has a pair with one of another chunk. */
export const SHARED: u8 = 4;

export function listAt(lists: usize, number: i32): PairList {
  return changetype<PairList>(lists + number * LIST_BYTES);
}

export function pairAt(list: PairList, k: i32): Pair {
  return changetype<Pair>(list.pairs + (usize(k) << 3));
}

export function emptyList(lists: usize, chunk: Chunk): PairList {
  const list = listAt(lists, chunk.number);
  list.checks = 0;
  list.count = list.isSorted = 0;
  list.first = chunk.first;
  list.end = chunk.end;
  return list;
}

export function isOwn(list: PairList, slot: i32): bool {
  return u32(slot - list.first) < u32(list.end - list.first);
}

export function markShared(i: i32, j: i32): void {
  store<u8>(world.marks + i, SHARED);
  store<u8>(world.marks + j, SHARED);
}

/** Takes the pair if it is close enough. Slot i is the chunk's own. */
export function offer(list: PairList, i: i32, j: i32): void {
  if (!within(i, j, list.margin)) return;
  if (!isOwn(list, j)) markShared(i, j);
  const k = list.count++;
  if (k >= list.capacity) return;
  pairAt(list, k).i = i;
  pairAt(list, k).j = j;
}

/** Whether there are more pairs than the limit, so that the run will fail and the search can stop. */
export function isHopeless(list: PairList): bool {
  return list.count > world.mostPairs;
}

/** Tests slot i against the slots from `first` up to `end`. */
export function testRun(list: PairList, i: i32, first: i32, end: i32, limit: v128): void {
  if (isHopeless(list)) return;
  const sketches = world.sketches;
  const own = v128.load32_splat(sketches + (usize(i) << 2));
  for (let j = first; j < end; j += 4) {
    let lanes = i32x4.bitmask(areNear(own, fourAt(sketches, j), limit));
    for (lanes &= (1 << min(end - j, 4)) - 1; lanes; lanes &= lanes - 1) offer(list, i, j + ctz(lanes));
  }
}

/** Whether every list held all its pairs. Only then do the checks count, since otherwise the search is repeated. */
export function acceptSearch(lists: usize): bool {
  let checks: i64 = 0;
  for (let number = 0; number < world.chunkCount; number++) {
    const list = listAt(lists, number);
    if (list.count > list.capacity) return false;
    checks += list.checks;
  }
  chunkAt(0).checks += checks;
  return true;
}
