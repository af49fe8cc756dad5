// Keeps the discs in cell order by counting sort. In a step few leave the bins of their chunk, so the chunks count
// and move their own side by side, and only the leavers pass through one thread.
import { Chunk, chunkAt } from './chunk';
import { binAlong, binAt, columnsOf, divide, isFolded, levelAt, levelOf, rowsOf } from './grid-plan';
import { accumulate, clearWords, setWord, wordAt } from './memory';
import { sketchOf } from './sketch';
import { moveSprings } from './soft/springs';
import { motionOf, traitsOf, world, xAxis, yAxis } from './world';

/** Ends a chain of arrivals. */
const NONE = -1;

// Until the discs have moved, `world.bins` is by their old slots. The new bins go to `world.listed`, and the two swap.

function findBins(first: i32, end: i32): void {
  const bins = world.bins;
  if (world.levelCount > 1 || isFolded(levelAt(0))) {
    for (let slot = first; slot < end; slot++) {
      const level = levelOf(traitsOf(slot).radius);
      const column = binAlong(columnsOf(level), motionOf(slot).x);
      setWord(bins, slot, binAt(level, column, binAlong(rowsOf(level), motionOf(slot).y)));
    }
    return;
  }
  const columns = columnsOf(levelAt(0));
  const rows = rowsOf(levelAt(0));
  const perWidth = columns.perWidth,
    perHeight = rows.perWidth,
    across = columns.cells,
    top = rows.cells - 1;
  const motions = world.motions;
  for (let slot = first; slot < end; slot++) {
    const at = motions + (usize(slot) << 4);
    const column = min(divide(load<i32>(at), perWidth), across - 1);
    setWord(bins, slot, min(divide(load<i32>(at, 4), perHeight), top) * across + column);
  }
}

/** Counts the discs that stay in the chunk's bins, and lists those that leave. */
export function countChunk(chunk: Chunk): void {
  const first = chunk.first,
    end = chunk.end,
    firstBin = chunk.firstBin,
    ownBins = u32(chunk.endBin - firstBin);
  const bins = world.bins,
    starts = world.starts;
  findBins(first, end);
  clearWords(starts, firstBin, chunk.endBin);
  let leavers = 0;
  for (let slot = first; slot < end; slot++) {
    const bin = wordAt(bins, slot);
    if (u32(bin - firstBin) < ownBins) setWord(starts, bin, wordAt(starts, bin) + 1);
    else setWord(world.listed, first + leavers++, slot);
  }
  chunk.listed = leavers;
  chunk.held = end - first - leavers;
  chunk.lastArrival = NONE;
}

function ownerOf(bin: i32): Chunk {
  let low = 0;
  for (let high = world.chunkCount - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (bin < chunkAt(middle).endBin) high = middle;
    else low = middle + 1;
  }
  return chunkAt(low);
}

/** The chain of arrivals runs through the anchors, which a sort outdates anyway. */
function links(): usize {
  return world.anchors;
}

/** Hands each leaver to the chunk that has its bin. */
export function admitLeavers(): void {
  for (let number = 0; number < world.chunkCount; number++) {
    const chunk = chunkAt(number);
    for (let k = 0; k < chunk.listed; k++) {
      const slot = wordAt(world.listed, chunk.first + k);
      const bin = wordAt(world.bins, slot);
      const owner = ownerOf(bin);
      setWord(world.starts, bin, wordAt(world.starts, bin) + 1);
      setWord(links(), slot, owner.lastArrival);
      owner.lastArrival = slot;
      owner.held++;
    }
  }
  for (let number = 0, total = 0; number < world.chunkCount; number++) {
    chunkAt(number).sortedFirst = total;
    total += chunkAt(number).held;
  }
}

/** Moves the discs of a run of slots whose bins are the chunk's. Filling a bin from its end leaves its start. */
function moveRun(chunk: Chunk, first: i32, end: i32): void {
  const firstBin = chunk.firstBin,
    ownBins = u32(chunk.endBin - firstBin);
  const bins = world.bins,
    sortedBins = world.listed,
    starts = world.starts,
    sketches = world.sketches;
  const motions = world.motions,
    spare = world.spare,
    pitch = world.pitch,
    records = world.records,
    hasSprings = world.springs !== 0;
  for (let slot = end - 1; slot >= first; slot--) {
    const bin = wordAt(bins, slot);
    if (u32(bin - firstBin) >= ownBins) continue;
    const sorted = wordAt(starts, bin) - 1;
    setWord(starts, bin, sorted);
    setWord(sortedBins, sorted, bin);
    const from = motions + (usize(slot) << 4);
    const to = spare + (usize(sorted) << 4);
    setWord(
      sketches,
      sorted,
      sketchOf(load<u32>(from), load<u32>(from, 4), xAxis.sketchScale, yAxis.sketchScale),
    );
    v128.store(to, v128.load(from));
    v128.store(to + pitch, v128.load(from + pitch));
    for (let record = 2; record < records; record++)
      v128.store(to + record * pitch, v128.load(from + record * pitch));
    if (hasSprings) moveSprings(slot, sorted);
  }
}

export function moveChunk(chunk: Chunk): void {
  accumulate(world.starts, chunk.firstBin, chunk.endBin, chunk.sortedFirst);
  moveRun(chunk, chunk.first, chunk.end);
  for (let slot = chunk.lastArrival; slot !== NONE; slot = wordAt(links(), slot))
    moveRun(chunk, slot, slot + 1);
}

/** Takes up the sorted discs, and gives each chunk about as many. */
export function finishSort(): void {
  const sorted = world.spare;
  world.spare = world.motions;
  world.motions = sorted;
  const springs = world.spareSprings;
  world.spareSprings = world.springs;
  world.springs = springs;
  const bins = world.listed;
  world.listed = world.bins;
  world.bins = bins;
  setWord(world.starts, world.binCount, world.count);
  for (let number = 0, bin = 0; number < world.chunkCount; number++) {
    const chunk = chunkAt(number);
    chunk.firstBin = bin;
    chunk.first = wordAt(world.starts, bin);
    chunk.endBin = bin = chunk.evenEnd < world.count ? wordAt(bins, chunk.evenEnd) : world.binCount;
    chunk.end = wordAt(world.starts, bin);
  }
}
