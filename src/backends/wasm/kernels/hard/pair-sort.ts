// Sorts pairs by their lower priority, then by their higher one: into buckets, and then within each.
import { accumulate, clearWords, setWord, wordAt } from '../memory';
import { LIST_BYTES, PairList, isOwn, pairAt } from '../pair-list';
import { traitsOf, world } from '../world';

@unmanaged
export class Entry {
  /** The two priorities, which are read as one key. */
  higher: u32;
  lower: u32;
  i: i32;
  j: i32;
}

/** With so many buckets to a pair, few share one. */
const BUCKETS = 2;
/** An entry and its buckets. */
export const SCRATCH_BYTES: usize = 16 + 4 * BUCKETS;
/** Insertion is quickest up to so many in a bucket. */
const FEW = 32;

function entryAt(entries: usize, k: i32): Entry {
  return changetype<Entry>(entries + (usize(k) << 4));
}

function siftDown(heap: usize, parent: usize, size: usize, entry: v128): void {
  for (let child: usize = 2 * parent + 16; child < size; child = 2 * parent + 16) {
    if (child + 16 < size && load<u64>(heap + child, 16) > load<u64>(heap + child)) child += 16;
    if (load<u64>(heap + child) <= u64(i64x2.extract_lane(entry, 0))) break;
    v128.store(heap + parent, v128.load(heap + child));
    parent = child;
  }
  v128.store(heap + parent, entry);
}

/** `size` is in bytes. */
function heapSort(heap: usize, size: usize): void {
  for (let parent = (size >> 5) << 4; parent > 0; parent -= 16)
    siftDown(heap, parent - 16, size, v128.load(heap + parent - 16));
  for (size -= 16; size > 0; size -= 16) {
    const last = v128.load(heap + size);
    v128.store(heap + size, v128.load(heap));
    siftDown(heap, 0, size, last);
  }
}

function insertionSort(entries: usize, end: usize): void {
  for (let next = entries + 16; next < end; next += 16) {
    const key = load<u64>(next);
    if (load<u64>(next - 16) < key) continue;
    const entry = v128.load(next);
    let at = next;
    do {
      v128.store(at, v128.load(at - 16));
      at -= 16;
    } while (at > entries && load<u64>(at - 16) > key);
    v128.store(at, entry);
  }
}

function nextList(list: PairList): PairList {
  return changetype<PairList>(changetype<usize>(list) + LIST_BYTES);
}

/** Sorts the pairs that are not ready, of `lists` lists from `first` on, into that one's scratch. Returns how many. */
export function sortWaiting(first: PairList, lists: i32): i32 {
  let count = 0;
  let least = u32.MAX_VALUE;
  let most: u32 = 0;
  for (let n = 0, list = first; n < lists; n++, list = nextList(list)) {
    count += list.count - list.ready;
    for (let k = list.ready; k < list.count; k++) {
      const lower = traitsOf(pairAt(list, k).i).priority;
      least = min(least, lower);
      most = max(most, lower);
    }
  }
  if (count === 0) return 0;

  const entries = first.scratch;
  const starts = entries + (usize(count) << 4);
  const buckets = BUCKETS * count;
  const spread = (u64(buckets) << 32) / (u64(most - least) + 1);
  let fullest = 0;
  clearWords(starts, 0, buckets);
  for (let n = 0, list = first; n < lists; n++, list = nextList(list)) {
    for (let k = list.ready; k < list.count; k++) {
      const bucket = i32(((traitsOf(pairAt(list, k).i).priority - least) * spread) >> 32);
      fullest = max(fullest, wordAt(starts, bucket));
      setWord(starts, bucket, wordAt(starts, bucket) + 1);
    }
  }
  accumulate(starts, 0, buckets, 0);
  for (let n = 0, list = first; n < lists; n++, list = nextList(list)) {
    for (let k = list.ready; k < list.count; k++) {
      const i = pairAt(list, k).i,
        j = pairAt(list, k).j,
        lower = traitsOf(i).priority;
      const bucket = i32(((lower - least) * spread) >> 32);
      const place = wordAt(starts, bucket) - 1;
      setWord(starts, bucket, place);
      v128.store(entries + (usize(place) << 4), i32x4(traitsOf(j).priority, lower, i, j));
    }
  }

  for (let bucket = 0; fullest > FEW && bucket < buckets; bucket++) {
    const start = wordAt(starts, bucket);
    const size = (bucket + 1 < buckets ? wordAt(starts, bucket + 1) : count) - start;
    if (size > FEW) heapSort(entries + (usize(start) << 4), usize(size) << 4);
  }
  insertionSort(entries, starts);
  return count;
}

/**
 * In their sorted order, a disc's pairs follow each other, and so cannot be answered at once. This puts so many sorted pairs
 * in waves, within which none share a disc, and returns where the first lies. They stay an Entry apart.
 */
export function inWaves(list: PairList, count: i32): usize {
  const entries = list.scratch;
  const waves = entries + (usize(count) << 4);
  const ends = waves + (usize(count) << 2);
  // By slot, the first wave that a disc is free for. Those of other chunks count as one disc.
  const free = world.listed;
  let othersFree = 0;
  clearWords(free, list.first, list.end);
  clearWords(ends, 0, count);
  for (let k = 0; k < count; k++) {
    const i = entryAt(entries, k).i,
      j = entryAt(entries, k).j;
    const wave = max(
      isOwn(list, i) ? wordAt(free, i) : othersFree,
      isOwn(list, j) ? wordAt(free, j) : othersFree,
    );
    if (isOwn(list, i)) setWord(free, i, wave + 1);
    if (isOwn(list, j)) setWord(free, j, wave + 1);
    if (!isOwn(list, i) || !isOwn(list, j)) othersFree = wave + 1;
    setWord(waves, k, wave);
    setWord(ends, wave, wordAt(ends, wave) + 1);
  }
  accumulate(ends, 0, count, 0);
  // The priorities have done their job, so the pairs take their place.
  for (let k = 0; k < count; k++) {
    const place = wordAt(ends, wordAt(waves, k)) - 1;
    setWord(ends, wordAt(waves, k), place);
    store<u64>(entries + (usize(place) << 4), load<u64>(entries + (usize(k) << 4), offsetof<Entry>('i')));
  }
  return entries;
}

/** Puts a whole list in waves. */
export function sortList(list: PairList): void {
  for (let k = 0; k < list.count; k++) {
    const pair = changetype<usize>(pairAt(list, k));
    if (traitsOf(pairAt(list, k).i).priority > traitsOf(pairAt(list, k).j).priority)
      store<u64>(pair, rotl<u64>(load<u64>(pair), 32));
  }
  list.ready = 0;
  const sorted = inWaves(list, sortWaiting(list, 1));
  for (let k = 0; k < list.count; k++)
    store<u64>(changetype<usize>(pairAt(list, k)), load<u64>(sorted + (usize(k) << 4)));
  list.isSorted = 1;
}
