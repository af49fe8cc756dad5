// The twin of src/backends/reference/methods/stochastic.ts. No pair leaves its bin, so no chunk waits for another.
import { roughSquares } from '../arithmetic';
import { Chunk } from '../chunk';
import { GridAxis, binAt, cellOf, columnsOf, foldCell, isFolded, levelAt, rowsOf } from '../grid-plan';
import { highHalves, lowHalves, setWord, wordAt, zipHigh } from '../memory';
import { drawFour } from '../random';
import {
  MOST_SHARES,
  areCellsCut,
  samplePair,
  sampling,
  shareOfCell,
  speedPerHazardAt,
} from '../stochastic/sampling';
import { Axis, motionOf, traitsOf, world, xAxis, yAxis } from '../world';

/** Moves a disc back to its place among the earlier ones of its bin. */
function insert(slot: i32): void {
  const start = wordAt(world.starts, wordAt(world.bins, slot));
  const priority = traitsOf(slot).priority;
  let place = slot - 1;
  while (place > start && traitsOf(place - 1).priority > priority) place--;
  for (let record = 0; record < world.records; record++) {
    const records = world.motions + record * world.pitch;
    const moved = v128.load(records + (usize(slot) << 4));
    for (let k = slot; k > place; k--)
      v128.store(records + (usize(k) << 4), v128.load(records + (usize(k - 1) << 4)));
    v128.store(records + (usize(place) << 4), moved);
  }
}

/** Puts each bin in the order of priorities, which the last step left nearly so. Too full a bin raises the alarm. */
export function orderChunk(chunk: Chunk): void {
  const bins = world.bins,
    end = chunk.end,
    most = world.mostInCell;
  for (let slot = chunk.first; slot + most < end; slot++) {
    if (wordAt(bins, slot) !== wordAt(bins, slot + most)) continue;
    world.alarm = 1;
    return;
  }
  for (let slot = chunk.first + 1; slot < end; slot++) {
    const sameBin = wordAt(bins, slot - 1) === wordAt(bins, slot);
    if (i32(sameBin) & i32(traitsOf(slot - 1).priority > traitsOf(slot).priority)) insert(slot);
  }
  if (sampling.kinetic) sumShares(chunk);
}

/** By a bin's first slot, the sum of its discs' shares. The sketches lend their room, as no search needs them. */
function binShares(): usize {
  return world.sketches;
}

function sumShares(chunk: Chunk): void {
  for (let start = chunk.first; start < chunk.end;) {
    const end = wordAt(world.starts, wordAt(world.bins, start) + 1);
    let shares = i64(end - start) * shareOfCell(world.largestRadius);
    for (let i = start; i < end && world.smallestRadius < world.largestRadius; i++)
      shares += shareOfCell(traitsOf(i).radius) - shareOfCell(world.largestRadius);
    setWord(binShares(), start, i32(min<i64>(shares, MOST_SHARES)));
    start = end;
  }
}

function sharesIn(bin: i32): i64 {
  const start = wordAt(world.starts, bin);
  return select(wordAt(binShares(), start), 0, start < wordAt(world.starts, bin + 1));
}

function columnOf(slot: i32): i32 {
  return cellOf(columnsOf(levelAt(0)), motionOf(slot).x);
}

function rowOf(slot: i32): i32 {
  return cellOf(rowsOf(levelAt(0)), motionOf(slot).y);
}

/** The cell `by` -1, 0 or 1 from another, or -1 if that lies beyond the walls. */
function openCell(grid: GridAxis, axis: Axis, cell: i32, by: i32): i32 {
  const first = cellOf(grid, axis.low);
  const last = cellOf(grid, axis.high - 1);
  if (by === 0 || (by < 0 ? cell > first : cell < last)) return cell + by;
  return axis.period && grid.cells > 2 ? (by < 0 ? last : first) : -1;
}

function isInside(grid: GridAxis, axis: Axis, cell: i32): bool {
  return cell > cellOf(grid, axis.low) && cell < cellOf(grid, axis.high - 1);
}

/** What the 3 x 3 cells around a slot's hold: the number of cells in the upper half, and the shares in the lower. */
function crowdingAround(slot: i32): i64 {
  const level = levelAt(0);
  const folded = isFolded(level);
  let shares: i64 = 0;
  let cells: i64 = 0;
  if (
    !folded &&
    isInside(columnsOf(level), xAxis, columnOf(slot)) &&
    isInside(rowsOf(level), yAxis, rowOf(slot))
  ) {
    const across = columnsOf(level).bins;
    for (let k = 0, bin = wordAt(world.bins, slot) - across; k < 3; k++, bin += across)
      shares += sharesIn(bin - 1) + sharesIn(bin) + sharesIn(bin + 1);
    return (i64(9) << 32) | min(shares, i64(MOST_SHARES));
  }
  for (let up = -1; up <= 1; up++) {
    const row = openCell(rowsOf(level), yAxis, rowOf(slot), up);
    for (let across = -1; across <= 1 && row >= 0; across++) {
      const column = openCell(columnsOf(level), xAxis, columnOf(slot), across);
      if (column < 0) continue;
      cells++;
      const bin = binAt(level, foldCell(columnsOf(level), column), foldCell(rowsOf(level), row));
      if (!folded) shares += sharesIn(bin);
      for (let i = wordAt(world.starts, bin); folded && i < wordAt(world.starts, bin + 1); i++) {
        if (columnOf(i) === column && rowOf(i) === row) shares += shareOfCell(traitsOf(i).radius);
      }
    }
  }
  return (cells << 32) | min(shares, i64(MOST_SHARES));
}

/** A bit for each of four slots from b on that may collide with slot a. The chance is never above the hazard. */
function mayCollide(a: i32, b: i32, speedPerHazard: f32): i32 {
  const at = changetype<usize>(motionOf(b));
  const traits = changetype<usize>(traitsOf(b));
  const low = zipHigh(v128.load(at), v128.load(at, 16));
  const high = zipHigh(v128.load(at, 32), v128.load(at, 48));
  const ux = i32x4.sub(lowHalves(low, high), i32x4.splat(motionOf(a).vx));
  const uy = i32x4.sub(highHalves(low, high), i32x4.splat(motionOf(a).vy));
  const priorities = lowHalves(
    zipHigh(v128.load(traits), v128.load(traits, 16)),
    zipHigh(v128.load(traits, 32), v128.load(traits, 48)),
  );
  const halfBits = f32x4.convert_i32x4_s(i32x4.shr_u(drawFour(traitsOf(a).priority, priorities), 1));
  const needed = f32x4.mul(halfBits, f32x4.splat(1.998 * speedPerHazard));
  return i32x4.bitmask(f32x4.gt(f32x4.mul(needed, needed), roughSquares(ux, uy))) ^ 15;
}

function shareCell(a: i32, b: i32): bool {
  return columnOf(a) === columnOf(b) && rowOf(a) === rowOf(b);
}

/** Gives every pair of a bin its chance, one after another in the order of priorities. A folded bin holds several cells. */
function sampleBin(chunk: Chunk, start: i32, end: i32, folded: bool, areCut: bool): void {
  let crowding = sampling.kinetic && !folded ? crowdingAround(start) : 0;
  const speedPerHazard =
    crowding && !areCut ? speedPerHazardAt(i32(crowding), i32(crowding >> 32)) : sampling.speedPerHazard;
  if (!folded) chunk.checks += (i64(end - start) * (end - start - 1)) >> 1;
  for (let a = start; a < end - 1; a++) {
    for (let b = a + 1; folded && b < end; b++) chunk.checks += i64(shareCell(a, b));
    for (let b = a + 1; b < end;) {
      const lanes = mayCollide(a, b, speedPerHazard);
      if (!(lanes & ((1 << min(end - b, 4)) - 1))) {
        b += 4;
        continue;
      }
      b += ctz(lanes);
      if (!folded || shareCell(a, b)) {
        if (sampling.kinetic && folded) crowding = crowdingAround(a);
        samplePair(chunk, i32(crowding), i32(crowding >> 32), a, b);
      }
      // The later lanes were tested with a velocity that may have changed.
      b++;
    }
  }
}

export function sampleChunk(chunk: Chunk): void {
  const folded = isFolded(levelAt(0));
  const areCut = areCellsCut();
  for (let start = chunk.first; start < chunk.end;) {
    const end = wordAt(world.starts, wordAt(world.bins, start) + 1);
    if (end - start > 1) sampleBin(chunk, start, end, folded, areCut);
    start = end;
  }
}
