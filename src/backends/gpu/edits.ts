// Adds, changes and removes discs where they lie, so that only their own words travel. src/backends/host/disc-store.ts is the twin.
import { storedIn } from '../../core/columns.js';
import type { Discs } from '../../core/discs.js';
import type { Edit } from '../engine.js';
import { shaders } from './shaders.js';
import { emptyColumn, fetchWords, recordsOf, uploadDiscs } from './transfer.js';
import { WORDS, carriedWords, wordOf } from './words.js';
import type { GpuWorld } from './world.js';

/** Ids that no disc has are left out. */
export async function pickDiscs(
  world: GpuWorld,
  ids: Uint32Array,
): Promise<{ discs: Discs; slots: number[]; indices: Uint32Array }> {
  const { discs } = world.start;
  const stride = 9 + carriedWords(discs).length;
  const bind = world.declare(shaders.pick, { wanted: ids.length, picked: stride * ids.length });
  try {
    const [bytes] = await world.fetch([bind.picked], () => {
      bind.wanted.write(ids.slice().buffer);
      world.run([world.overDiscs(shaders.pick, { bind })]);
    });
    const words = new Int32Array(bytes);
    const found = Array.from(ids, (_, k) => stride * k).filter((at) => words[at] > 0);
    const columns = storedIn(discs).map((name) => {
      const word = 1 + wordOf(discs, name);
      return [name, emptyColumn(world, name, found.length).map((_, k) => words[found[k] + word])];
    });
    return {
      discs: { count: found.length, ...Object.fromEntries(columns) },
      slots: found.map((at) => words[at] - 1),
      indices: Uint32Array.from(found, (at) => words[at + 1 + WORDS.index]),
    };
  } finally {
    for (const { buffer } of Object.values(bind)) world.free(buffer);
  }
}

async function updateDiscs(world: GpuWorld, discs: Discs): Promise<void> {
  const { slots, indices } = await pickDiscs(world, discs.id);
  for (const [name, words] of Object.entries(recordsOf(world, discs, indices))) {
    const stride = words.length / discs.count;
    (name === 'carried' ? indices : slots).forEach((place, k) =>
      world.buffers[name as 'carried'].writeAt(
        4 * stride * place,
        words.subarray(stride * k, stride * (k + 1)),
      ),
    );
  }
}

/** The last discs move into their slots. */
async function removeDiscs(world: GpuWorld, ids: Uint32Array): Promise<void> {
  const { slots } = await pickDiscs(world, ids);
  const [kept, gone] = [world.count - slots.length, new Set(slots)];
  const handles = [world.buffers.shapes, world.buffers.motions];
  const tails = await fetchWords(
    world,
    ...handles.map(({ buffer }) => ({ buffer, offset: 16 * kept, size: 16 * slots.length })),
  );
  const staying = slots.map((_, k) => k).filter((k) => !gone.has(kept + k));
  for (const slot of slots.filter((slot) => slot < kept)) {
    const k = staying.pop()!;
    handles.forEach((handle, record) => handle.writeAt(16 * slot, tails[record].slice(4 * k, 4 * k + 4)));
  }
  world.population = { ...world.population, count: kept };
}

export async function editDiscs(world: GpuWorld, { remove, update, add }: Edit): Promise<void> {
  if (update) await updateDiscs(world, update);
  if (remove) await removeDiscs(world, remove);
  if (!add) return;
  const { count, used } = world.population;
  uploadDiscs(world, add, count, used);
  world.population = {
    ...world.population,
    count: count + add.count,
    used: used + add.count,
    nextId: add.id.at(-1)! + 1,
  };
}
