// Finds the pairs of near sketches for `findPairs`.
import { fourAt, setFour, setWord, wordAt } from '../memory';
import { AT_EDGE, binOfCell, cellAt, columnsAt, gather, levelOfReach, rowsAt, sortIntoBins } from './cells';
import { sortPairs } from './sort';
import { job } from './world';

/** Bits 0 to 3 of a point's marks tell which of the next four slots are near, and 4 to 7 the same for the row above. */
const HAS_MORE = 256; // either row has more than four slots to test

function splatAt(words: usize, slot: i32): v128 {
  return v128.load32_splat(words + (usize(slot) << 2));
}

function stepOf(span: f32): v128 {
  return f32x4.splat(span / 4294967296);
}

function gapSquares(positions: usize, slot: i32, first: i32, step: v128): v128 {
  const gaps = f32x4.mul(
    f32x4.convert_i32x4_s(i32x4.sub(fourAt(positions, first), splatAt(positions, slot))),
    step,
  );
  return f32x4.mul(gaps, gaps);
}

/** A bit for each of up to four slots from `first` on that is near. */
function nearLanes(slot: i32, first: i32, end: i32, stepX: v128, stepY: v128): i32 {
  const squares = f32x4.add(gapSquares(job.xs, slot, first, stepX), gapSquares(job.ys, slot, first, stepY));
  const reach = f32x4.add(fourAt(job.reaches, first), splatAt(job.reaches, slot));
  return i32x4.bitmask(f32x4.le(squares, f32x4.mul(reach, reach))) & ((1 << min(end - first, 4)) - 1);
}

/** Gives the new number of pairs, with no branch. A full list goes on counting, so that the host knows what room to make. */
function addPairs(slot: i32, first: i32, lanes: i32, found: i32): i32 {
  const others = i8x16.swizzle(fourAt(job.indices, first), fourAt(job.shuffles, lanes << 2));
  const own = splatAt(job.indices, slot);
  const at = min(found, job.capacity);
  setFour(job.lower, at, i32x4.min_s(own, others));
  setFour(job.higher, at, i32x4.max_s(own, others));
  return found + popcnt(lanes);
}

function testSlots(slot: i32, first: i32, end: i32, found: i32): i32 {
  const stepX = stepOf(job.spanX),
    stepY = stepOf(job.spanY);
  for (; first < end; first += 4)
    found = addPairs(slot, first, nearLanes(slot, first, end, stepX, stepY), found);
  return found;
}

/** Those slots of some bins side by side that are not before `first`. */
function testBins(slot: i32, bin: i32, bins: i32, first: i32, found: i32): i32 {
  return testSlots(slot, max(first, wordAt(job.starts, bin)), wordAt(job.starts, bin + bins), found);
}

/** The cells of a row from the one before `column` to the one after. */
function searchRow(slot: i32, level: i32, column: u32, row: u32, first: i32, found: i32): i32 {
  const columns = columnsAt(level);
  const left = binOfCell(level, column - 1, row);
  if (column > 0 && column + 1 < columns && left + 2 <= i32(job.binMask))
    return testBins(slot, left, 3, first, found);
  for (let k: u32 = 0; k < min(columns, 3); k++)
    found = testBins(slot, binOfCell(level, (column + columns - 1 + k) % columns, row), 1, first, found);
  return found;
}

function after(cell: u32, cells: u32): u32 {
  return select<u32>(cell + 1, 0, cell + 1 < cells);
}

/** The nine cells of a level around a point. */
function searchNine(slot: i32, level: i32, first: i32, found: i32): i32 {
  const rows = rowsAt(level);
  const column = cellAt(job.xs + (usize(slot) << 2), columnsAt(level));
  const middle = cellAt(job.ys + (usize(slot) << 2), rows);
  let row = (middle ? middle : rows) - 1;
  for (let k = min(rows, 3); k > 0; k--, row = after(row, rows))
    found = searchRow(slot, level, column, row, first, found);
  return found;
}

/** What `searchOwnLevels` does, for a point at an edge. */
function searchAtEdge(slot: i32, found: i32): i32 {
  const level = levelOfReach(wordAt(job.reaches, slot));
  const columns = columnsAt(level),
    rows = rowsAt(level);
  if (min(columns, rows) < 3) return searchNine(slot, level, slot + 1, found);
  const column = cellAt(job.xs + (usize(slot) << 2), columns),
    row = cellAt(job.ys + (usize(slot) << 2), rows);
  found = testBins(slot, binOfCell(level, column, row), 1, slot + 1, found);
  found = testBins(slot, binOfCell(level, after(column, columns), row), 1, 0, found);
  return searchRow(slot, level, column, after(row, rows), 0, found);
}

function binAboveLeft(bin: i32): i32 {
  return (bin + job.rowStride - 1) & job.binMask;
}

/** Lists the points that may have pairs, and gives their number. Nothing branches on what it finds. */
function listMarked(): i32 {
  const count = job.count,
    starts = job.starts,
    stepX = stepOf(job.spanX),
    stepY = stepOf(job.spanY);
  let listed = 0;
  for (let slot = 0; slot < count; slot++) {
    const bin = wordAt(job.bins, slot);
    let marks = AT_EDGE;
    if (bin >= 0) {
      const end = wordAt(starts, bin + 2),
        above = wordAt(starts, binAboveLeft(bin)),
        aboveEnd = wordAt(starts, binAboveLeft(bin) + 3);
      marks =
        nearLanes(slot, slot + 1, end, stepX, stepY) | (nearLanes(slot, above, aboveEnd, stepX, stepY) << 4);
      marks |= select(HAS_MORE, 0, max(end - slot - 1, aboveEnd - above) > 4);
    }
    setWord(job.marked, listed, slot);
    setWord(job.marks, listed, marks);
    listed += i32(marks !== 0);
  }
  return listed;
}

/** Half of the neighbourhood meets each pair: the rest of a point's cell, the next, and three above. */
function searchOwnLevels(): i32 {
  const starts = job.starts;
  gather(job.binsByIndex, job.bins);
  let found = 0;
  for (let k = 0, listed = listMarked(); k < listed && found <= job.mostPairs; k++) {
    const slot = wordAt(job.marked, k),
      marks = wordAt(job.marks, k);
    if (marks === AT_EDGE) {
      found = searchAtEdge(slot, found);
      continue;
    }
    const bin = wordAt(job.bins, slot);
    const above = wordAt(starts, binAboveLeft(bin));
    found = addPairs(slot, above, (marks >> 4) & 15, addPairs(slot, slot + 1, marks & 15, found));
    if (marks < HAS_MORE) continue;
    found = testSlots(slot, slot + 5, wordAt(starts, bin + 2), found);
    found = testSlots(slot, above + 4, wordAt(starts, binAboveLeft(bin) + 3), found);
  }
  return found;
}

/** Larger points never look for smaller ones, so the smaller look all around. */
function searchCoarserLevels(found: i32): i32 {
  if (popcnt(job.levels) < 2) return found;
  for (let slot = 0; slot < job.count && found <= job.mostPairs; slot++) {
    const level = levelOfReach(wordAt(job.reaches, slot));
    for (let coarser = job.levels & ((1 << level) - 1); coarser; coarser &= coarser - 1)
      found = searchNine(slot, ctz(coarser), 0, found);
  }
  return found;
}

function searchAllPairs(): i32 {
  const count = job.count,
    stepX = stepOf(job.spanX),
    stepY = stepOf(job.spanY);
  let found = 0;
  for (let slot = 0; slot < count && found <= job.mostPairs; slot++) {
    for (let first = slot + 1; first < count; first += 4) {
      const lanes = nearLanes(slot, first, count, stepX, stepY);
      if (lanes) found = addPairs(slot, first, lanes, found);
    }
  }
  return found;
}

/**
 * Gives the number of pairs, and sorts them if they fit. Where cells share a bin, a pair may come twice,
 * and a point may meet itself.
 */
export function findCandidates(brute: bool): i32 {
  for (let lanes = 0; lanes < 16; lanes++)
    for (let left = lanes, k = 4 * lanes; left; left &= left - 1)
      setWord(job.shuffles, k++, 0x03020100 + 0x04040404 * ctz(left));
  if (brute) for (let index = 0; index < job.count; index++) setWord(job.indices, index, index);
  else sortIntoBins();
  gather(job.givenXs, job.xs);
  gather(job.givenYs, job.ys);
  gather(job.givenReaches, job.reaches);
  const found = brute ? searchAllPairs() : searchCoarserLevels(searchOwnLevels());
  if (found <= job.capacity) sortPairs(found);
  return found;
}
