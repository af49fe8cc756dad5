// The twin of src/backends/reference/methods/grid.ts. Bins side by side are one run of slots, so a disc is tested against runs.
import { Chunk } from '../chunk';
import { Level, binAlong, binAt, columnsOf, divide, levelAt, rowsOf } from '../grid-plan';
import { wordAt } from '../memory';
import { PairList, emptyList, offer, testRun } from '../pair-list';
import { areNear, sketchLimit } from '../sketch';
import { fetch, motionOf, world } from '../world';

/** A disc that may touch some of its candidates. */
@unmanaged
class Suspect {
  slot: i32;
  /** Where its run in the row above begins. */
  above: i32;
  /** A bit for each near one: eight for the slots after its own, then eight for that run. */
  lanes: i32;
}

function startOf(bin: i32): i32 {
  return wordAt(world.starts, bin);
}

function check(list: PairList, i: i32, first: i32, end: i32, limit: v128): void {
  list.checks += end - first;
  testRun(list, i, first, end, limit);
}

function nearEight(sketches: usize, first: i32, own: v128, limit: v128): v128 {
  const at = sketches + (usize(first) << 2);
  return i16x8.narrow_i32x4_s(areNear(own, v128.load(at), limit), areNear(own, v128.load(at, 16), limit));
}

/**
 * The slots from `first` up to `end`, whose bins have one on either side and three `up` further on. Most time is
 * spent here, so nothing branches on what it finds: eight of each run are tested, however many there are.
 */
function searchInside(list: PairList, first: i32, end: i32, up: i32, limit: v128): void {
  const sketches = world.sketches,
    bins = world.bins,
    starts = world.starts;
  const startsAbove = starts + ((up - 1) << 2);
  const suspects = world.spare + (usize(list.first) << 4);
  let next = suspects;
  let checks: u64 = 0;
  for (let i = first; i < end; i++) {
    const bin = usize(wordAt(bins, i)) << 2;
    const beside = load<i32>(starts + bin, 8) - i - 1;
    const above = load<i32>(startsAbove + bin);
    const over = load<i32>(startsAbove + bin, 12) - above;
    const own = v128.load32_splat(sketches + (usize(i) << 2));
    const near = i8x16.narrow_i16x8_s(
      nearEight(sketches, i + 1, own, limit),
      nearEight(sketches, above, own, limit),
    );
    const suspect = changetype<Suspect>(next);
    const lanes = i8x16.bitmask(near);
    suspect.slot = i;
    suspect.above = above;
    suspect.lanes = lanes;
    next += usize((lanes | i32(u32(max(beside, over)) > 8)) !== 0) << 4;
    checks += u32(beside + over);
  }
  list.checks += checks;

  for (let at = suspects; at < next; at += 16) {
    fetch(changetype<Suspect>(at).slot);
    fetch(changetype<Suspect>(at).above);
  }
  for (let at = suspects; at < next; at += 16) {
    const suspect = changetype<Suspect>(at);
    const i = suspect.slot,
      above = suspect.above,
      bin = wordAt(bins, i);
    const beside = startOf(bin + 2) - i - 1;
    const over = startOf(bin + up + 2) - above;
    const present = ((1 << min(beside, 8)) - 1) | (((1 << min(over, 8)) - 1) << 8);
    for (let lanes = suspect.lanes & present; lanes; lanes &= lanes - 1)
      offer(list, i, ctz(lanes) + select(i + 1, above - 8, lanes & 0xff));
    if (beside > 8) testRun(list, i, i + 9, i + 1 + beside, limit);
    if (over > 8) testRun(list, i, above + 8, above + over, limit);
  }
}

/** The three bins around `bin`, in the row that begins with `rowBin`. */
function searchAround(list: PairList, i: i32, level: Level, rowBin: i32, bin: i32, limit: v128): void {
  const last = rowBin + columnsOf(level).bins - 1;
  check(list, i, startOf(max(bin - 1, rowBin)), startOf(min(bin + 1, last) + 1), limit);
  if (!columnsOf(level).wraps) return;
  if (bin === rowBin) check(list, i, startOf(last), startOf(last + 1), limit);
  if (bin === last) check(list, i, startOf(rowBin), startOf(rowBin + 1), limit);
}

/** The same as `searchInside` for any slots of the row that begins with `rowBin`. With no row above, `up` is 0. */
function searchEdge(
  list: PairList,
  first: i32,
  end: i32,
  level: Level,
  rowBin: i32,
  up: i32,
  limit: v128,
): void {
  const last = rowBin + columnsOf(level).bins - 1;
  for (let i = first; i < end; i++) {
    const bin = wordAt(world.bins, i);
    check(list, i, i + 1, startOf(min(bin + 1, last) + 1), limit);
    if (bin === last && columnsOf(level).wraps) check(list, i, startOf(rowBin), startOf(rowBin + 1), limit);
    if (up) searchAround(list, i, level, rowBin + up, bin + up, limit);
  }
}

/** Half of the neighbourhood meets each pair once: the rest of a disc's bin, the next, and three above. */
function searchLevel(list: PairList, level: Level, first: i32, end: i32): void {
  const limit = sketchLimit(2 * level.largestRadius + list.margin);
  const across = columnsOf(level).bins;
  const top = rowsOf(level).bins - 1;
  while (first < end) {
    const row = divide(wordAt(world.bins, first) - level.firstBin, columnsOf(level).perBins);
    const rowBin = binAt(level, 0, row);
    const up = row < top ? across : rowsOf(level).wraps ? -top * across : 0;
    const rowEnd = min(end, startOf(rowBin + across));
    const inside = up ? min(max(first, startOf(rowBin + 1)), rowEnd) : rowEnd;
    const outside = max(inside, min(startOf(rowBin + across - 1), rowEnd));
    searchEdge(list, first, inside, level, rowBin, up, limit);
    searchInside(list, inside, outside, up, limit);
    searchEdge(list, outside, rowEnd, level, rowBin, up, limit);
    first = rowEnd;
  }
}

/** Larger discs never look for smaller ones, so the smaller look all around. */
function searchCoarser(list: PairList, fine: Level, coarse: Level, first: i32, end: i32): void {
  const limit = sketchLimit(fine.largestRadius + coarse.largestRadius + list.margin);
  const rows = rowsOf(coarse);
  for (let i = first; i < end; i++) {
    const column = binAlong(columnsOf(coarse), motionOf(i).x);
    const middle = binAlong(rows, motionOf(i).y);
    for (let row = middle - 1; row <= middle + 1; row++) {
      if (u32(row) >= u32(rows.bins) && !rows.wraps) continue;
      const rowBin = binAt(coarse, 0, row < 0 ? rows.bins - 1 : row === rows.bins ? 0 : row);
      searchAround(list, i, coarse, rowBin, rowBin + column, limit);
    }
  }
}

export function searchCells(list: PairList): void {
  for (let depth = 0; depth < world.levelCount; depth++) {
    const level = levelAt(depth);
    const first = max(list.first, startOf(level.firstBin));
    const end = min(list.end, startOf(binAt(level, 0, rowsOf(level).bins)));
    searchLevel(list, level, first, end);
    for (let coarser = 0; coarser < depth; coarser++)
      searchCoarser(list, level, levelAt(coarser), first, end);
  }
}

export function searchGridChunk(chunk: Chunk): void {
  searchCells(emptyList(world.contacts, chunk));
}
