import { HIT_WORDS } from '../../physics/hits.js';
import { memberOf } from './layout.js';
import { fetchWords } from './transfer.js';
import type { GpuWorld } from './world.js';

/** Moves the records of hits from the device to the world's log. The GPU must stand between two steps. */
export async function drainHits(world: GpuWorld): Promise<void> {
  const { tally } = world.buffers;
  const { hits, dropped_hits: dropped } = await tally.read();
  if (hits + dropped === 0) return;
  const offset = memberOf(tally.layout, 'words').offset + 4 * world.hitsWord;
  const [words] = await fetchWords(world, { buffer: tally.buffer, offset, size: 4 * HIT_WORDS * hits });
  for (const member of ['hits', 'kept_hits', 'dropped_hits']) tally.setMember(member, 0);
  world.hitLog!.addSteps({ words, dropped });
}
