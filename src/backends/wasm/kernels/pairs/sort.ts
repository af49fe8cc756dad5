// Sorts the pairs of `findPairs` by their lower index, and then by their higher one.
import { accumulate, clearWords, fourAt, setWord, wordAt } from '../memory';
import { job } from './world';

/** Up to so many pairs of one point, on average over the pairs, ranking them is quicker than a second counting sort. */
const FEW = 64;

/** A counting sort by one of the indices, which keeps the order of equal ones and leaves where each run starts. */
function sortBy(keys: usize, others: usize, sortedKeys: usize, sortedOthers: usize, found: i32): void {
  const starts = job.starts;
  for (let k = found - 1; k >= 0; k--) {
    const key = wordAt(keys, k);
    const sorted = wordAt(starts, key) - 1;
    setWord(starts, key, sorted);
    setWord(sortedKeys, sorted, key);
    setWord(sortedOthers, sorted, wordAt(others, k));
  }
}

/** Prepares `sortBy`. Gives about half of the sum of the squares of the runs' lengths. */
function countKeys(keys: usize, found: i32): i64 {
  const starts = job.starts;
  let squares: i64 = 0;
  clearWords(starts, 0, job.count + 1);
  for (let k = 0; k < found; k++) {
    const before = wordAt(starts, wordAt(keys, k));
    setWord(starts, wordAt(keys, k), before + 1);
    squares += before;
  }
  accumulate(starts, 0, job.count + 1, 0);
  return squares;
}

/** How many of up to four from `first` on belong before the one at `own`. Equal ones keep their order. */
function countBefore(values: usize, own: i32, first: i32, end: i32): i32 {
  const four = fourAt(values, first);
  const value = v128.load32_splat(values + (usize(own) << 2));
  const earlier = i32x4.bitmask(i32x4.eq(four, value)) & ((1 << max(0, min(own - first, 4))) - 1);
  return popcnt((i32x4.bitmask(i32x4.gt_s(value, four)) | earlier) & ((1 << min(end - first, 4)) - 1));
}

/** Sorts within each run of the spare list, into the main one. */
function rankWithinRuns(found: i32): void {
  const starts = job.starts,
    values = job.spareHigher;
  for (let k = 0; k < found; k++) {
    const lower = wordAt(job.spareLower, k);
    const first = wordAt(starts, lower),
      end = wordAt(starts, lower + 1);
    let place = first + countBefore(values, k, first, end);
    for (let next = first + 4; next < end; next += 4) place += countBefore(values, k, next, end);
    setWord(job.lower, k, lower);
    setWord(job.higher, place, wordAt(values, k));
  }
}

export function sortPairs(found: i32): void {
  if (2 * countKeys(job.lower, found) <= i64(found) * FEW) {
    sortBy(job.lower, job.higher, job.spareLower, job.spareHigher, found);
    rankWithinRuns(found);
    return;
  }
  countKeys(job.higher, found);
  sortBy(job.higher, job.lower, job.spareHigher, job.spareLower, found);
  countKeys(job.spareLower, found);
  sortBy(job.spareLower, job.spareHigher, job.lower, job.higher, found);
}
