// How large the buffers are, and how much a device holds.
import { clamp } from '../model/arithmetic.js';
import type { Method } from '../model/engine.js';
import { grouped, tooLarge } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { layoutOf, memberOf } from './layout.js';
import type { Shader } from './shader.js';
import { shaders } from './shaders.js';

const { TILE } = shaders.scan.constants;
const { COUNTERS } = shaders.link.constants;
const { SUM_COUNT } = shaders.fold.constants;
const { CROWD, GROUP } = shaders.sample.constants;

const MOST_SHARDS = 1024;
const MOST_STRIPES = 1024;
/** Discs to a shard, so that a small scene has few counters to clear. */
const SHARD_DISCS = 256;
/** Entries of a full shard for each invocation that reads it. */
const ENTRIES_A_LANE = 3;
const DEFAULT_BINDING = 2 ** 27;

export type ListName = 'contacts' | 'neighbors';

/** The twin of Shape in shaders/lib/shards.wgsl. */
export type Shape = { shards: number; room: number; lanes: number; most: number };

const strideOf = (shader: Shader, name: string): number => layoutOf(shader, name).stride!;

/** A struct that ends in an array of `length` elements. */
function sizeWithArray(shader: Shader, name: string, array: string, length: number): number {
  const { offset, stride } = memberOf(layoutOf(shader, name), array);
  return offset + stride! * Math.max(length, 32);
}

const powerOfTwoBelow = (value: number, most: number): number =>
  2 ** (31 - Math.clz32(clamp(value, 1, most)));

export const stripesFor = (count: number): number => powerOfTwoBelow(count / 64, MOST_STRIPES);
export const tilesFor = (binCount: number): number => Math.ceil((binCount + 1) / TILE);

/** Holds `sums` sums of four words. */
export const sumsSize = (sums: number): number => sizeWithArray(shaders.fold, 'tally', 'words', 4 * sums);
export const tallySize = (count: number): number => sumsSize(SUM_COUNT * stripesFor(count));

const largestBuffer = ({ maxBufferSize, maxStorageBufferBindingSize }: GPUSupportedLimits): number =>
  Math.min(maxBufferSize, maxStorageBufferBindingSize);

const entrySize = (list: ListName): number =>
  list === 'contacts' ? strideOf(shaders.link, 'pairs') : strideOf(shaders.buildNeighbors, 'neighbors');

/** A list of at least `capacity` entries, or as many as the device holds. */
export function shapeFor(list: ListName, count: number, capacity: number, limits: GPUSupportedLimits): Shape {
  const shards = powerOfTwoBelow(count / SHARD_DISCS, MOST_SHARDS);
  const mostRoom = Math.floor(Math.min(LIMITS.pairs, largestBuffer(limits) / entrySize(list)) / shards);
  const room = clamp(Math.ceil(capacity / shards), 1, mostRoom);
  return { shards, room, lanes: 32 * Math.ceil(room / ENTRIES_A_LANE / 32), most: mostRoom * shards };
}

export function listSizes(list: ListName, { shards, room }: Shape): Record<string, number> {
  const counters = sizeWithArray(shaders.link, 'shards', 'counters', shards * COUNTERS);
  const entries = shards * room * entrySize(list);
  if (list === 'neighbors') return { neighbors: entries, neighbor_shards: counters };
  return { pairs: entries, queue: 2 * shards * room * strideOf(shaders.link, 'queue'), shards: counters };
}

/** The buffers that keep their size. One that a method never touches still has to be bound. */
export function fixedSizes(method: Method, count: number, binCount: number): Record<string, number> {
  const perDisc = (shader: Shader, name: string, used = true): Record<string, number> => ({
    [name]: strideOf(shader, name) * (used ? count : 1),
  });
  const sorts = method !== 'brute';
  const stochastic = method === 'stochastic';
  const tiles = sorts ? tilesFor(binCount) : 1;
  const binSize = strideOf(shaders.scatter, 'bin_starts');
  return {
    ...perDisc(shaders.drift, 'bodies'),
    ...perDisc(shaders.drift, 'velocities'),
    ...perDisc(shaders.drift, 'traits'),
    ...perDisc(shaders.drift, 'anchors', method === 'neighbors'),
    ...perDisc(shaders.scatter, 'unsorted', sorts),
    ...perDisc(shaders.scatter, 'arrivals', sorts),
    ...perDisc(shaders.scatter, 'ranks', stochastic),
    ...perDisc(shaders.link, 'heads', !stochastic),
    bin_counts: tiles * TILE * binSize,
    bin_starts: tiles * TILE * binSize,
    tile_totals: tiles * strideOf(shaders.scan, 'tile_totals'),
    crowds: sizeWithArray(shaders.sample, 'crowds', 'entries', stochastic ? Math.ceil(count / CROWD) : 0),
    tally: tallySize(count),
    asked: layoutOf(shaders.ask, 'asked').size,
  };
}

/** The bodies are the largest buffer that every scene needs. */
export const mostDiscs = (limits: GPUSupportedLimits): number =>
  Math.min(LIMITS.discs, Math.floor(largestBuffer(limits) / strideOf(shaders.drift, 'bodies')));

/** Refuses a scene that the device cannot hold, before anything is allocated. */
export function assertFits(count: number, limits: GPUSupportedLimits): void {
  if (limits.maxComputeInvocationsPerWorkgroup < GROUP || limits.maxStorageBuffersPerShaderStage < 8) {
    throw tooLarge(
      `This adapter is too small: the shaders need ${GROUP} invocations and 8 storage buffers to a stage.`,
    );
  }
  if (count <= mostDiscs(limits)) return;
  throw tooLarge(
    `${grouped(count)} discs do not fit this device, whose maxStorageBufferBindingSize and maxBufferSize ` +
      `of ${grouped(largestBuffer(limits))} bytes allow ${grouped(mostDiscs(limits))}.`,
  );
}

/** What to ask a device for: room for the discs, and for the contacts of a dense pile of them. */
export function limitsFor(count: number): { maxBufferSize: number; maxStorageBufferBindingSize: number } {
  const size = Math.max(DEFAULT_BINDING, Math.min(3 * count, LIMITS.pairs) * entrySize('contacts'));
  return { maxBufferSize: Math.max(2 * DEFAULT_BINDING, size), maxStorageBufferBindingSize: size };
}
