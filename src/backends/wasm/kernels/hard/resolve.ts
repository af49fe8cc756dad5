// Resolves the contacts with the result of the sorted loop. Order matters only among pairs that share a disc:
// a pair that shares none needs no sorting, and a chunk can resolve all that wait for no other chunk's.
import { Chunk, chunkAt } from '../chunk';
import { Pair, PairList, SHARED, isOwn, listAt, pairAt } from '../pair-list';
import { fetch, params, traitsOf, world } from '../world';
import { collide, collideInPlace } from './collide';
import { Entry, inWaves, sortWaiting } from './pair-sort';
import { surfaceAt } from './response';
import { collideResting } from './rest';
import { collideTraced } from './trace';

/** A disc's mark gets this bit with its first contact, and the next bit with a second. */
const ONCE: u8 = 1;

function addContact(mark: usize): void {
  const bits = load<u8>(mark);
  store<u8>(mark, bits | ONCE | ((bits & ONCE) << 1));
}

/** Turns each pair so that its lower priority is first, and makes those ready that share no disc. */
function takeLonePairs(list: PairList): void {
  const marks = world.marks,
    count = list.count;
  for (let k = 0; k < count; k++) {
    const i = pairAt(list, k).i,
      j = pairAt(list, k).j;
    fetch(i);
    fetch(j);
    addContact(marks + i);
    if (isOwn(list, j)) addContact(marks + j);
  }
  let ready = 0;
  for (let k = 0; k < count; k++) {
    const pair = pairAt(list, k);
    const i = pair.i,
      j = pair.j;
    const inOrder = traitsOf(i).priority < traitsOf(j).priority;
    // A swap with the first pair that waits, which needs no branch.
    const front = pairAt(list, ready);
    pair.i = front.i;
    pair.j = front.j;
    front.i = select(i, j, inOrder);
    front.j = select(j, i, inOrder);
    ready += i32((load<u8>(marks + i) | load<u8>(marks + j)) === ONCE);
  }
  list.ready = ready;
}

/** Makes the others ready in their order. A pair with a shared disc must wait, and so must all after it on its discs. */
function takeInOrder(list: PairList, pairs: usize, stride: usize, count: i32): void {
  const marks = world.marks;
  let back = list.count;
  for (let at = pairs, end = pairs + count * stride; at < end; at += stride) {
    const i = changetype<Pair>(at).i,
      j = changetype<Pair>(at).j;
    const waits = (load<u8>(marks + i) | load<u8>(marks + j)) & SHARED;
    if (waits && isOwn(list, i)) store<u8>(marks + i, SHARED);
    if (waits && isOwn(list, j)) store<u8>(marks + j, SHARED);
    const pair = pairAt(list, waits ? --back : list.ready++);
    pair.i = i;
    pair.j = j;
  }
}

function holds(slots: v128, slot: i32): v128 {
  return i32x4.eq(slots, i32x4.splat(slot));
}

/** Resolves pairs that lie `stride` bytes apart, in their order. Up to four that share no disc go at once. */
function collideAll(chunk: Chunk, pairs: usize, stride: usize, count: i32): void {
  for (let at = pairs, end = pairs + count * stride; at < end;) {
    const first = changetype<Pair>(at);
    at += stride;
    if (!params.isPlain) {
      collide(chunk, first.i, first.j);
      continue;
    }
    // Each further pair comes in at lane 0.
    let i = i32x4.splat(first.i);
    let j = i32x4.splat(first.j);
    let present = 1;
    for (; present < 15 && at < end; at += stride, present = 2 * present + 1) {
      const next = changetype<Pair>(at);
      const shared = v128.or(
        v128.or(holds(i, next.i), holds(j, next.i)),
        v128.or(holds(i, next.j), holds(j, next.j)),
      );
      if (v128.any_true(shared)) break;
      i = i32x4.shuffle(i32x4.splat(next.i), i, 3, 4, 5, 6);
      j = i32x4.shuffle(i32x4.splat(next.j), j, 3, 4, 5, 6);
    }
    let left = params.rests ? collideResting(chunk, i, j, present) : present;
    if (left) left = collideTraced(chunk, i, j, left);
    for (; left; left &= left - 1) {
      const pair = changetype<Pair>(at - (1 + ctz(left)) * stride);
      collideInPlace(chunk, surfaceAt(0), pair.i, pair.j);
    }
  }
}

export function resolveChunk(chunk: Chunk): void {
  const list = listAt(world.contacts, chunk.number);
  if (list.isSorted) {
    list.ready = 0;
    memory.copy(list.scratch, list.pairs, list.count * offsetof<Pair>());
    takeInOrder(list, list.scratch, offsetof<Pair>(), list.count);
  } else {
    takeLonePairs(list);
    const count = sortWaiting(list, 1);
    const sorted = params.rests ? inWaves(list, count) : list.scratch + offsetof<Entry>('i');
    takeInOrder(list, sorted, offsetof<Entry>(), count);
  }
  memory.fill(world.marks + chunk.first, 0, chunk.end - chunk.first);
  collideAll(chunk, list.pairs, offsetof<Pair>(), list.ready);
  chunk.contacts += list.count;
}

/** The pairs that the chunks left, on one thread. The lists' scratch is all of a piece. */
export function resolveRest(): void {
  const first = listAt(world.contacts, 0);
  const count = sortWaiting(first, world.chunkCount);
  collideAll(chunkAt(0), first.scratch + offsetof<Entry>('i'), offsetof<Entry>(), count);
}
