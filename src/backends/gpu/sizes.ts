// How large the buffers are, and how much a device holds.
import buffers from '../../../shaders/lib/buffers.wgsl';
import fold from '../../../shaders/measure/fold.wgsl';
import scan from '../../../shaders/sort/scan.wgsl';
import { clamp } from '../../core/arithmetic.js';
import { grouped, tooLarge } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { SPRING_WORDS } from '../../physics/soft/springs.js';
import { layoutOf, type WgslLayout } from './layout.js';

const { GROUP, RUN } = scan.constants;
export const { FEW_TILES } = scan.constants;
/** The bins that one workgroup of the scan takes. */
export const TILE = 4 * RUN * GROUP;

const MOST_SHARDS = 1024;
const MOST_COPIES = 1024;
/** Entries of a full shard for each invocation that reads it. */
const ENTRIES_A_LANE = 3;
const DEFAULT_BINDING = 2 ** 27;

/** Where work changes hands. The device's test makes them small, which changes no result. */
export const THRESHOLDS = {
  /** In a list. */
  mostPairs: LIMITS.pairs as number,
  /** Discs to a shard, so that a small scene has few counters to clear. */
  shardDiscs: 256,
  /** A longer chain would make `link` slow, and is left to `sort-chains`. It outlasts a slice of the drain anyway. */
  longestChain: 512,
  /** Discs, which are over a thousand pairs. A fuller stochastic bin is left to `sample-crowds`. */
  crowd: 48,
  /** A fuller one is ordered by `order-crowds`. Its step takes several slices anyway. */
  mostOrdered: 512,
  /** Bins left empty before the first, so that a small grid can lie across tiles of the scan. */
  emptyBins: 0,
  /** A wrong device may link a chain into a ring, and then stall without end. */
  mostReadBacks: Infinity,
};
export type Thresholds = typeof THRESHOLDS;

/** The twin of ListSize in shaders/lib/structs.wgsl. */
export type ListSize = { shards: number; shard_capacity: number; lanes: number; limit: number };

const powerOfTwoBelow = (value: number, most: number): number =>
  2 ** (31 - Math.clz32(clamp(value, 1, most)));

export const tallyCopiesFor = (capacity: number): number => powerOfTwoBelow(capacity / 64, MOST_COPIES);
export const tilesFor = (binCount: number): number => Math.ceil((binCount + 1) / TILE);
/** The words of a tally's sums, in all their copies. */
export const sumWords = (capacity: number): number => 4 * fold.constants.SUM_COUNT * tallyCopiesFor(capacity);

export const largestBuffer = ({ maxBufferSize, maxStorageBufferBindingSize }: GPUSupportedLimits): number =>
  Math.min(maxBufferSize, maxStorageBufferBindingSize);

/** A list of at least `wanted` entries, or as many as the device holds. */
export function listSize(
  discs: number,
  { shardDiscs, mostPairs }: Thresholds,
  wanted: number,
  entries: WgslLayout,
  limits: GPUSupportedLimits,
): ListSize {
  const shards = powerOfTwoBelow(discs / shardDiscs, MOST_SHARDS);
  const most = Math.floor(Math.min(mostPairs, largestBuffer(limits) / entries.stride!) / shards);
  const each = clamp(Math.ceil(wanted / shards), 1, most);
  return {
    shards,
    shard_capacity: each,
    lanes: 32 * Math.ceil(each / ENTRIES_A_LANE / 32),
    limit: most * shards,
  };
}

/** In the largest buffer that every scene with such contacts needs. */
const bytesADisc = (soft: boolean): number => (soft ? 4 * SPRING_WORDS : layoutOf(buffers, 'shapes').stride!);

export const mostDiscs = (limits: GPUSupportedLimits, soft = false): number =>
  Math.min(LIMITS.discs, Math.floor(largestBuffer(limits) / bytesADisc(soft)));

/** Refuses a scene that the device cannot hold, before anything is allocated. */
export function assertFits(count: number, limits: GPUSupportedLimits, soft = false): void {
  if (limits.maxComputeInvocationsPerWorkgroup < GROUP || limits.maxStorageBuffersPerShaderStage < 8) {
    throw tooLarge(
      `This adapter is too small: the shaders need ${GROUP} invocations and 8 storage buffers to a stage.`,
    );
  }
  if (count <= mostDiscs(limits, soft)) return;
  throw tooLarge(
    `${grouped(count)} discs do not fit this device, whose maxStorageBufferBindingSize and maxBufferSize ` +
      `of ${grouped(largestBuffer(limits))} bytes allow ${grouped(mostDiscs(limits, soft))}${soft ? ' with soft contacts' : ''}.`,
  );
}

/** What to ask a device for: buffers that hold the discs, and the contacts of a dense pile of them. */
export function limitsFor(
  count: number,
  soft = false,
): { maxBufferSize: number; maxStorageBufferBindingSize: number } {
  const withRoom = soft ? count + Math.max(1024, Math.ceil(count / 32)) : count;
  const pairs = Math.min(3 * count, LIMITS.pairs);
  const size = Math.max(
    DEFAULT_BINDING,
    pairs * layoutOf(buffers, 'pairs').stride!,
    withRoom * bytesADisc(soft),
  );
  return { maxBufferSize: Math.max(2 * DEFAULT_BINDING, size), maxStorageBufferBindingSize: size };
}
