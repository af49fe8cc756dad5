import { packPair } from '../engine.js';
import { memberOf, wordsOf } from './layout.js';
import { GPU_METHODS } from './methods/index.js';
import { shaders } from './shaders.js';
import { fetchWords, ranksIn } from './transfer.js';
import type { GpuWorld, ListName } from './world.js';

const { COUNTERS } = shaders.link.constants;

/** The entries of a list, as packed pairs. */
export async function readList(world: GpuWorld, list: ListName): Promise<Float64Array> {
  const { entries, shards } = world.buffersOf(list);
  const { shards: shardCount, shard_capacity: each } = world.lists[list];
  const { stride, slots = 0 } = wordsOf(entries.layout);
  const { offset } = memberOf(shards.layout, 'words');
  const counters = { buffer: shards.buffer, offset, size: 4 * COUNTERS * shardCount };
  const [lengths, words, motions] = await fetchWords(world, counters, entries, world.buffers.motions);
  const ranks = ranksIn(world, motions);
  const rankAt = (entry: number, side: number): number => ranks[words[entry * stride + slots + side]];
  const packed = new Float64Array(shardCount * each);
  let count = 0;
  for (let shard = 0; shard < shardCount; shard++) {
    const end = shard * each + Math.min(each, lengths[shard * COUNTERS] >>> 0);
    for (let entry = shard * each; entry < end; entry++)
      packed[count++] = packPair(rankAt(entry, 0), rankAt(entry, 1));
  }
  return packed.subarray(0, count);
}

/** The search of an exact method with no response. It leaves the world unfit for steps, so that must be a copy. */
export async function findPairs(world: GpuWorld): Promise<Float64Array> {
  const { prepare, buildList, search } = GPU_METHODS[world.start.method];
  if (prepare) await world.fetch([], () => world.run(prepare(world)));
  for (const [list, fill] of [
    ['neighbors', buildList],
    ['contacts', search],
  ] as const) {
    if (!fill) continue;
    do await world.fetch([], () => world.run(fill(world)));
    while (await world.growIfFull(list));
  }
  return readList(world, 'contacts');
}
