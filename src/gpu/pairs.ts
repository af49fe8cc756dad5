import { packPair } from '../model/engine.js';
import { layoutOf, memberOf, wordsOf } from './layout.js';
import { buildList, search, sortDiscs } from './methods.js';
import type { Rig } from './rig.js';
import { shaders } from './shaders.js';
import type { ListName } from './sizes.js';
import { BODY } from './transfer.js';
import type { Dispatch } from './workspace.js';

const PAIR = wordsOf(layoutOf(shaders.link, 'pairs'));
const FIRST_COUNTER = memberOf(layoutOf(shaders.link, 'shards'), 'counters').offset / 4;
const { COUNTERS } = shaders.link.constants;

async function fillList(rig: Rig, list: ListName, stages: (rig: Rig) => Dispatch[]): Promise<void> {
  await rig.fetch([], () => rig.run(stages(rig)));
  for (let lost = await rig.lostFrom(list); lost > 0; lost = await rig.lostFrom(list)) {
    await rig.fetch([], () => {
      rig.grow(list, lost);
      rig.run(stages(rig));
    });
  }
}

/** The search of an exact method with no response. It leaves the rig unfit for steps, so it must be a copy. */
export async function findPairs(rig: Rig): Promise<Float64Array> {
  if (rig.method !== 'brute') await rig.fetch([], () => rig.run(sortDiscs(rig)));
  if (rig.method === 'neighbors') await fillList(rig, 'neighbors', buildList);
  await fillList(rig, 'contacts', search);

  const [counters, pairs, bodies] = (await rig.fetch(['shards', 'pairs', 'bodies'])).map(
    (bytes) => new Uint32Array(bytes),
  );
  const { shards, room } = rig.shapes.contacts;
  const rankOf = (pair: number, side: number): number =>
    bodies[pairs[pair * PAIR.stride + PAIR.slots + side] * BODY.stride + BODY.rank];
  const packed = new Float64Array(shards * room);
  let count = 0;
  for (let shard = 0; shard < shards; shard++) {
    const end = shard * room + Math.min(room, counters[FIRST_COUNTER + shard * COUNTERS]);
    for (let pair = shard * room; pair < end; pair++)
      packed[count++] = packPair(rankOf(pair, 0), rankOf(pair, 1));
  }
  return packed.subarray(0, count);
}
