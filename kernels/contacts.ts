// Resolves the contacts with the result of the sorted loop. Order matters only among pairs that share a disc:
// a pair that shares none needs no sorting, and a chunk can resolve all that wait for no other chunk's.
import { Chunk, chunkAt } from './chunk';
import { collide } from './contact';
import { PairList, SHARED, isOwn, listAt, pairAt } from './pair-list';
import { entryAt, sortWaiting } from './pair-sort';
import { traitsOf, world } from './world';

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
function takeSortedPairs(list: PairList): void {
  const marks = world.marks;
  let back = list.count;
  for (let k = 0, count = sortWaiting(list, 1); k < count; k++) {
    const i = entryAt(list.scratch, k).i,
      j = entryAt(list.scratch, k).j;
    const waits = (load<u8>(marks + i) | load<u8>(marks + j)) & SHARED;
    if (waits && isOwn(list, i)) store<u8>(marks + i, SHARED);
    if (waits && isOwn(list, j)) store<u8>(marks + j, SHARED);
    const pair = pairAt(list, waits ? --back : list.ready++);
    pair.i = i;
    pair.j = j;
  }
}

export function resolveChunk(chunk: Chunk): void {
  const list = listAt(world.contacts, chunk.number);
  takeLonePairs(list);
  takeSortedPairs(list);
  memory.fill(world.marks + chunk.first, 0, chunk.end - chunk.first);
  for (let k = 0; k < list.ready; k++) collide(chunk, pairAt(list, k).i, pairAt(list, k).j);
  chunk.contacts += list.count;
}

/** The pairs that the chunks left, on one thread. The lists' scratch is all of a piece. */
export function resolveRest(): void {
  const first = listAt(world.contacts, 0);
  for (let k = 0, count = sortWaiting(first, world.chunkCount); k < count; k++)
    collide(chunkAt(0), entryAt(first.scratch, k).i, entryAt(first.scratch, k).j);
}
