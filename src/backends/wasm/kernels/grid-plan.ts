// Reads the plan of src/core/grid-plan.ts.
import { world } from './world';

@unmanaged
export class GridAxis {
  /** The divisors of the cell's width and of the number of bins. */
  perWidth: u64;
  perBins: u64;
  cells: i32;
  bins: i32;
  wraps: i32;
}

/** The GridAxis of x and that of y follow it. */
@unmanaged
export class Level {
  largestRadius: i32;
  firstBin: i32;
}

export const AXIS_BYTES: usize = 32;
export const LEVEL_BYTES: usize = 3 * AXIS_BYTES;

export function levelAt(depth: i32): Level {
  return changetype<Level>(world.levels + depth * LEVEL_BYTES);
}

export function columnsOf(level: Level): GridAxis {
  return changetype<GridAxis>(changetype<usize>(level) + AXIS_BYTES);
}

export function rowsOf(level: Level): GridAxis {
  return changetype<GridAxis>(changetype<usize>(level) + 2 * AXIS_BYTES);
}

/** A multiplier in the lower half and a shift in the upper, which divide any number under 2^30 exactly. */
export function divisorOf(by: i32): u64 {
  const shift = u64(62 - clz(by - 1));
  return (shift << 32) | (((u64(1) << shift) + by - 1) / by);
}

export function divide(value: i32, divisor: u64): i32 {
  return i32((u64(u32(value)) * u32(divisor)) >> (divisor >> 32));
}

export function cellOf(axis: GridAxis, position: i32): i32 {
  return min(divide(position, axis.perWidth), axis.cells - 1);
}

export function foldCell(axis: GridAxis, cell: i32): i32 {
  return cell - divide(cell, axis.perBins) * axis.bins;
}

export function binAlong(axis: GridAxis, position: i32): i32 {
  return foldCell(axis, cellOf(axis, position));
}

export function binAt(level: Level, column: i32, row: i32): i32 {
  return level.firstBin + row * columnsOf(level).bins + column;
}

export function isFolded(level: Level): bool {
  return columnsOf(level).bins < columnsOf(level).cells || rowsOf(level).bins < rowsOf(level).cells;
}

export function levelOf(radius: i32): Level {
  let depth = 0;
  for (let finer = 1; finer < world.levelCount; finer++) depth += i32(radius <= levelAt(finer).largestRadius);
  return levelAt(depth);
}
