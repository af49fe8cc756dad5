// Sorts the sketches of `findPairs` into bins. shaders/pairs/cells.wgsl is the twin.
import { accumulate, clearWords, fourAt, highHalves, setFour, setWord, wordAt } from '../memory';
import { job } from './world';

/** Added to the bin of a point at an edge of the torus or of the table, where adjacent cells have bins far apart. */
export const AT_EDGE = i32.MIN_VALUE;

const EXPONENT_BIAS = 127;
/** Of a reach on level 0, which is from a quarter to a half. */
const TOP_EXPONENT = EXPONENT_BIAS - 2;

export function levelOfReach(bits: i32): i32 {
  return min(TOP_EXPONENT - (bits >> 23), job.finestLevel);
}

export function columnsAt(level: i32): u32 {
  return wordAt(job.cells, 2 * level);
}

export function rowsAt(level: i32): u32 {
  return wordAt(job.cells, 2 * level + 1);
}

/** The cell of the position at this address. It must be loaded as unsigned, or the compiler widens it with its sign. */
export function cellAt(position: usize, cells: u32): u32 {
  return u32((u64(load<u32>(position)) * cells) >> 32);
}

export function binOfCell(level: i32, column: u32, row: u32): i32 {
  return (column + row * job.rowStride + level * job.levelStride) & job.binMask;
}

/** `scale` is 2 to the power of the level, as a float. */
function cellsAlong(span: f32, scale: v128): v128 {
  return i32x4.max_s(i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.splat(span), scale)), i32x4.splat(1));
}

/** The upper words of four unsigned products. */
function highProducts(a: v128, b: v128): v128 {
  return i32x4.shuffle(i64x2.extmul_low_i32x4_u(a, b), i64x2.extmul_high_i32x4_u(a, b), 1, 3, 5, 7);
}

/** Notes each point's bin and the levels in use, for four points at a time. */
function findBins(): void {
  const count = job.count,
    bins = job.binsByIndex;
  const one = i32x4.splat(1),
    two = i32x4.splat(2),
    topExponent = i32x4.splat(TOP_EXPONENT),
    bias = i32x4.splat(EXPONENT_BIAS),
    finest = i32x4.splat(job.finestLevel),
    rowStride = i32x4.splat(job.rowStride),
    levelStride = i32x4.splat(job.levelStride),
    mask = i32x4.splat(job.binMask);
  let levels = i32x4.splat(0);
  for (let index = 0; index < count; index += 4) {
    const xs = fourAt(job.givenXs, index),
      ys = fourAt(job.givenYs, index),
      reaches = fourAt(job.givenReaches, index);
    const level = i32x4.min_s(i32x4.sub(topExponent, i32x4.shr_u(reaches, 23)), finest);
    const scale = i32x4.shl(i32x4.add(level, bias), 23);
    const columns = cellsAlong(job.spanX, scale),
      rows = cellsAlong(job.spanY, scale);
    const column = highProducts(xs, columns),
      row = highProducts(ys, rows);
    const bin = v128.and(
      i32x4.add(i32x4.add(column, i32x4.mul(row, rowStride)), i32x4.mul(level, levelStride)),
      mask,
    );
    const left = v128.and(i32x4.sub(i32x4.add(bin, rowStride), one), mask);
    // At an edge, one of these is negative.
    const onTorus = v128.or(
      v128.or(i32x4.sub(column, one), i32x4.sub(i32x4.sub(columns, two), column)),
      v128.or(i32x4.sub(i32x4.sub(rows, two), one), i32x4.sub(i32x4.sub(rows, two), row)),
    );
    const inTable = i32x4.sub(i32x4.sub(mask, two), i32x4.max_s(bin, left));
    setFour(bins, index, v128.or(bin, i32x4.shl(i32x4.shr_u(v128.or(onTorus, inTable), 31), 31)));
    levels = v128.or(levels, i32x4.trunc_sat_f32x4_s(scale));
  }
  levels = v128.or(levels, highHalves(levels, levels));
  job.levels = i32x4.extract_lane(levels, 0) | i32x4.extract_lane(levels, 1);
}

export function sortIntoBins(): void {
  const count = job.count,
    starts = job.starts,
    indices = job.indices,
    bins = job.binsByIndex;
  for (let level = 0; level <= job.finestLevel; level++) {
    const scale = f32x4.splat(f32(1 << level));
    setWord(job.cells, 2 * level, i32x4.extract_lane(cellsAlong(job.spanX, scale), 0));
    setWord(job.cells, 2 * level + 1, i32x4.extract_lane(cellsAlong(job.spanY, scale), 0));
  }
  // Copies fill the last four, so that they bring no level of their own.
  for (let index = count; index & 3; index++) setWord(job.givenReaches, index, wordAt(job.givenReaches, 0));
  findBins();
  clearWords(starts, 0, job.binMask + 2);
  for (let index = 0; index < count; index++) {
    const bin = wordAt(bins, index) & ~AT_EDGE;
    setWord(starts, bin, wordAt(starts, bin) + 1);
  }
  accumulate(starts, 0, job.binMask + 2, 0);
  for (let index = 0; index < count; index++) {
    const bin = wordAt(bins, index) & ~AT_EDGE;
    const slot = wordAt(starts, bin) - 1;
    setWord(starts, bin, slot);
    setWord(indices, slot, index);
  }
}

/** Brings a column from the order of indices into that of slots. One at a time, each fits a core's own cache. */
export function gather(byIndex: usize, bySlot: usize): void {
  const count = job.count,
    indices = job.indices;
  for (let slot = 0; slot < count; slot++) setWord(bySlot, slot, wordAt(byIndex, wordAt(indices, slot)));
}
