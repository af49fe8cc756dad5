// The 64-bit hash of a state: a sum over the discs, so that their order in memory does not matter.
import { GOLDEN, keyOf, mix } from './random.js';

/** One half of a disc's hash; `half` is 0 or 1. shaders/measure/survey.wgsl has the twin. */
export function hashDisc(half: number, words: Int32Array): number {
  let hash = Math.imul(half + 1, GOLDEN);
  for (let k = 0; k < words.length; k++) hash = mix(hash ^ words[k]);
  return hash >>> 0;
}

/** From the sums of both halves over all discs. */
export function hashState(low: bigint, high: bigint, step: number): string {
  const [stepLow, stepHigh] = keyOf(0, step).map((word) => BigInt(word >>> 0));
  const sum = low + stepLow + ((high + stepHigh) << 32n);
  return BigInt.asUintN(64, sum).toString(16).padStart(16, '0');
}
