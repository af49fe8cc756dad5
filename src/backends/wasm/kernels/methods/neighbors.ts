// The twin of src/backends/reference/methods/neighbors.ts. A disc's anchor is where it stood when the list was built.
import { longer, roughSquares, roughlyWithin } from '../arithmetic';
import { nearest } from '../box';
import { Chunk } from '../chunk';
import { putOwnFirst } from '../forces/pairs';
import { sortList } from '../hard/pair-sort';
import { column, gatherDifferences, nearest as nearestFour, second, shorter } from '../lanes';
import { lowHalves, wordAt } from '../memory';
import { PairList, emptyList, isOwn, listAt, markShared, offer, pairAt } from '../pair-list';
import { areNear, sketchLimit } from '../sketch';
import { forces, motionOf, params, world, xAxis, yAxis } from '../world';
import { sketchChunk } from './brute';
import { searchCells } from './grid';

export function buildChunk(chunk: Chunk): void {
  for (let slot = chunk.first; slot < chunk.end; slot++)
    store<u64>(world.anchors + (usize(slot) << 3), load<u64>(changetype<usize>(motionOf(slot))));
  const list = emptyList(world.neighbors, chunk);
  list.margin = world.skin + forces.reach;
  searchCells(list);
  if (forces.isListed) putOwnFirst(list);
  // Most of a pile's neighbours touch, and so need an order. Once sorted, the list gives that in every step.
  else if (params.rests && list.count <= list.capacity) sortList(list);
}

/** Whether most listed pairs touch. */
function isDense(): bool {
  return !params.isInstant || params.rests !== 0;
}

function hasStrayed(slot: i32): bool {
  const dx = nearest(xAxis, motionOf(slot).x - wordAt(world.anchors, 2 * slot));
  const dy = nearest(yAxis, motionOf(slot).y - wordAt(world.anchors, 2 * slot + 1));
  return longer(dx, dy, world.skin >> 1);
}

/** Raises the alarm if a disc has moved over half the skin. Otherwise the list will serve, and needs new sketches. */
export function checkChunk(chunk: Chunk): void {
  const motions = world.motions,
    anchors = world.anchors,
    end = chunk.evenEnd;
  const limit = roughlyWithin(world.skin >> 1);
  for (let slot = chunk.evenFirst; slot < end; slot += 4) {
    const at = motions + (usize(slot) << 4);
    const anchor = anchors + (usize(slot) << 3);
    const low = i32x4.sub(lowHalves(v128.load(at), v128.load(at, 16)), v128.load(anchor));
    const high = i32x4.sub(lowHalves(v128.load(at, 32), v128.load(at, 48)), v128.load(anchor, 16));
    const squares = roughSquares(i32x4.shuffle(low, high, 0, 2, 4, 6), i32x4.shuffle(low, high, 1, 3, 5, 7));
    for (let lanes = i32x4.bitmask(f32x4.gt(squares, limit)); lanes; lanes &= lanes - 1) {
      if (slot + ctz(lanes) >= end || !hasStrayed(slot + ctz(lanes))) continue;
      world.alarm = 1;
      return;
    }
  }
  if (!isDense() && forces.mayTouch) sketchChunk(chunk);
}

/** The sketches of one side of four pairs. */
function gather(sketches: usize, slots: usize): v128 {
  let four = v128.load32_zero(sketches + (load<usize>(slots) << 2));
  four = v128.load32_lane(sketches + (load<usize>(slots, 8) << 2), four, 1);
  four = v128.load32_lane(sketches + (load<usize>(slots, 16) << 2), four, 2);
  return v128.load32_lane(sketches + (load<usize>(slots, 24) << 2), four, 3);
}

/** Where contacts are many, a branch would be mispredicted. Four pairs are tested in full, and kept without one. */
function searchDenseList(contacts: PairList, list: PairList): void {
  const motions = world.motions,
    traits = motions + world.pitch,
    count = list.count,
    last = contacts.capacity - 1;
  let found = 0,
    k = 0;
  for (; k + 4 <= count && found + 4 <= last; k += 4) {
    const at = list.pairs + (usize(k) << 3);
    const i = i32x4.shuffle(v128.load(at), v128.load(at, 16), 0, 2, 4, 6);
    const j = i32x4.shuffle(v128.load(at), v128.load(at, 16), 1, 3, 5, 7);
    const dx = nearestFour(xAxis, gatherDifferences(motions, j, i));
    const dy = nearestFour(yAxis, second);
    const hits = i32x4.bitmask(shorter(dx, dy, i32x4.add(column(traits, i, 0), column(traits, j, 0))));
    const into = contacts.pairs + (usize(found) << 3);
    store<u64>(into, load<u64>(at));
    store<u64>(into + ((hits & 1) << 3), load<u64>(at, 8));
    store<u64>(into + (popcnt(hits & 3) << 3), load<u64>(at, 16));
    store<u64>(into + (popcnt(hits & 7) << 3), load<u64>(at, 24));
    found += popcnt(hits);
  }
  contacts.count = found;
  for (; k < count; k++) offer(contacts, pairAt(list, k).i, pairAt(list, k).j);
  if (!params.isInstant || world.chunkCount === 1) return;
  for (k = 0; k < min(contacts.count, contacts.capacity); k++) {
    const pair = pairAt(contacts, k);
    if (!isOwn(contacts, pair.i) || !isOwn(contacts, pair.j)) markShared(pair.i, pair.j);
  }
}

export function searchListChunk(chunk: Chunk): void {
  const contacts = emptyList(world.contacts, chunk);
  const list = listAt(world.neighbors, chunk.number);
  contacts.checks = list.count;
  contacts.isSorted = list.isSorted;
  if (!forces.mayTouch) return;
  if (isDense()) return searchDenseList(contacts, list);
  const sketches = world.sketches,
    pairs = list.pairs,
    count = list.count;
  const limit = sketchLimit(2 * world.largestRadius);
  let k = 0;
  // The hits of 64 pairs are gathered first, so that the processor mispredicts one branch for all of them.
  for (; k + 64 <= count; k += 64) {
    let hits: u64 = 0;
    for (let n = 0; n < 64; n += 4) {
      const at = pairs + (usize(k + n) << 3);
      hits |= u64(i32x4.bitmask(areNear(gather(sketches, at), gather(sketches, at + 4), limit))) << n;
    }
    for (; hits; hits &= hits - 1)
      offer(contacts, pairAt(list, k + i32(ctz(hits))).i, pairAt(list, k + i32(ctz(hits))).j);
  }
  for (; k < count; k++) offer(contacts, pairAt(list, k).i, pairAt(list, k).j);
}
