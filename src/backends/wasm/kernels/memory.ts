// Arrays are bare addresses, which the host hands out: see src/backends/wasm/workspace.ts.

export function wordAt(words: usize, k: i32): i32 {
  return load<i32>(words + (usize(k) << 2));
}

export function setWord(words: usize, k: i32, value: i32): void {
  store<i32>(words + (usize(k) << 2), value);
}

/** Words k to k + 3. Every array has room to be read a little past its end. */
export function fourAt(words: usize, k: i32): v128 {
  return v128.load(words + (usize(k) << 2));
}

export function setFour(words: usize, k: i32, values: v128): void {
  v128.store(words + (usize(k) << 2), values);
}

export function clearWords(words: usize, first: i32, end: i32): void {
  memory.fill(words + (usize(first) << 2), 0, usize(end - first) << 2);
}

/** Turns the counts from `first` up to `end` into running totals, which start from `total`. */
export function accumulate(words: usize, first: i32, end: i32, total: i32): void {
  const zeros = i32x4.splat(0);
  let carry = i32x4.splat(total);
  let k = first;
  for (; k + 4 <= end; k += 4) {
    let sums = fourAt(words, k);
    sums = i32x4.add(sums, i32x4.shuffle(zeros, sums, 3, 4, 5, 6));
    sums = i32x4.add(sums, i32x4.shuffle(zeros, sums, 2, 3, 4, 5));
    setFour(words, k, i32x4.add(sums, carry));
    carry = i32x4.add(carry, i32x4.shuffle(sums, sums, 3, 3, 3, 3));
  }
  for (total = i32x4.extract_lane(carry, 0); k < end; k++) setWord(words, k, (total += wordAt(words, k)));
}

// The steps of transposing four records of four words.

/** a0, b0, a1, b1. */
export function zipLow(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 0, 4, 1, 5);
}

/** a2, b2, a3, b3. */
export function zipHigh(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 2, 6, 3, 7);
}

export function lowHalves(a: v128, b: v128): v128 {
  return i64x2.shuffle(a, b, 0, 2);
}

export function highHalves(a: v128, b: v128): v128 {
  return i64x2.shuffle(a, b, 1, 3);
}
