// What one search of `findPairs` works on. src/pairs/sketch.ts explains its sketches, levels and bins.
import { HEAP } from '../world';

@unmanaged
export class BroadPhase {
  count: i32;
  spanX: f32;
  spanY: f32;
  finestLevel: i32;
  /** The bins are a power of two, and this is one less. */
  binMask: u32;
  rowStride: u32;
  levelStride: u32;
  /** A bit for each level that has points. */
  levels: u32;
  /** By index. */
  givenXs: usize;
  givenYs: usize;
  givenReaches: usize;
  binsByIndex: usize;
  /** By slot. */
  xs: usize;
  ys: usize;
  reaches: usize;
  indices: usize;
  bins: usize;
  /** The slots that may have pairs, and what is known of each. */
  marked: usize;
  marks: usize;
  /** By level: the columns and rows of its cells. */
  cells: usize;
  /** The first slot of each bin. The sort of the pairs then counts in it. */
  starts: usize;
  /** For each choice among four lanes, the shuffle that moves the chosen to the front. */
  shuffles: usize;
  /** The indices of each pair, and room to sort them in. */
  lower: usize;
  higher: usize;
  spareLower: usize;
  spareHigher: usize;
  capacity: i32;
  mostPairs: i32;
}

/** It has a memory to itself, and lies at the start of the host's part. */
export const job = changetype<BroadPhase>(HEAP);
