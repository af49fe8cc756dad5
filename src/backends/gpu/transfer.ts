// The discs on their way to the GPU and back, as the table of columns describes them.
import { isFixedIn, storedIn, type StoredName } from '../../core/columns.js';
import { priorityOf, type Discs } from '../../core/discs.js';
import { SpringTable, springRows } from '../../physics/soft/springs.js';
import type { Population } from '../../physics/sources/exchange.js';
import { positionsByRank, ranksOf, type Positions } from '../engine.js';
import { memberOf, unpack, type WgslLayout } from './layout.js';
import { WORDS, carriedWords, wordOf } from './words.js';
import type { GpuWorld } from './world.js';

type Records = Record<'shapes' | 'motions' | 'carried', Int32Array<ArrayBuffer>>;

/** The discs' words for each buffer, in the discs' own order. */
export function recordsOf({ start }: GpuWorld, discs: Discs, indices: Uint32Array): Records {
  const priority = discs.id.map(priorityOf);
  const columns = { ...discs, index: indices, priority };
  const interleaved = (names: string[]): Int32Array<ArrayBuffer> => {
    const words = new Int32Array(names.length * discs.count);
    names.forEach((name, word) => {
      // An edit lacks a hidden column that its own event has brought.
      const column = columns[name as StoredName];
      for (let k = 0; column && k < discs.count; k++) words[names.length * k + word] = column[k];
    });
    return words;
  };
  const [shapes, motions] = [0, 4].map((first) => interleaved(Object.keys(WORDS).slice(first, first + 4)));
  return { shapes, motions, carried: interleaved(carriedWords(start.discs)) };
}

/** Writes discs into slots and indices that follow each other. */
export function uploadDiscs(world: GpuWorld, discs: Discs, firstSlot = 0, firstIndex = 0): void {
  const { shapes, motions, carried } = recordsOf(
    world,
    discs,
    discs.id.map((_, k) => firstIndex + k),
  );
  world.buffers.shapes.writeAt(16 * firstSlot, shapes);
  world.buffers.motions.writeAt(16 * firstSlot, motions);
  world.buffers.carried.writeAt(4 * carriedWords(world.start.discs).length * firstIndex, carried);
}

export const fetchWords = async (world: GpuWorld, ...sources: GPUBufferBinding[]): Promise<Int32Array[]> =>
  (await world.fetch(sources)).map((bytes) => new Int32Array(bytes));

export const indexIn = (motions: Int32Array, slot: number): number => motions[4 * slot + (WORDS.index & 3)];

/** By slot, each disc's place in the order of ids. */
export const ranksIn = ({ population: { count, used } }: GpuWorld, motions: Int32Array): Uint32Array =>
  ranksOf(count, used, (slot) => indexIn(motions, slot));

/** An array of the kind that the column has. */
export const emptyColumn = ({ start }: GpuWorld, name: StoredName, count: number): Int32Array =>
  new (start.discs[name]!.constructor as Int32ArrayConstructor)(count);

export async function downloadDiscs(world: GpuWorld): Promise<Discs> {
  const { buffers, start } = world;
  const [shapes, motions, carried] = await fetchWords(
    world,
    buffers.shapes,
    buffers.motions,
    buffers.carried,
  );
  const [ranks, stride] = [ranksIn(world, motions), carriedWords(start.discs).length];
  // With no disc ever added or changed, only steps have changed anything.
  const isFixed = (name: StoredName): boolean => !start.progress && isFixedIn(start.discs, name);
  const columns = storedIn(start.discs).map((name) => {
    if (isFixed(name)) return [name, start.discs[name]];
    const [column, word] = [emptyColumn(world, name, ranks.length), wordOf(start.discs, name)];
    const record = word < 4 ? shapes : motions;
    for (let slot = 0; slot < ranks.length; slot++)
      column[ranks[slot]] =
        word < 8 ? record[4 * slot + (word & 3)] : carried[stride * indexIn(motions, slot) + word - 8];
    return [name, column];
  });
  return { count: ranks.length, ...Object.fromEntries(columns) };
}

export async function downloadSprings(world: GpuWorld): Promise<Int32Array> {
  const { buffers, start, count } = world;
  const [springs, motions, carried] = await fetchWords(
    world,
    buffers.springs,
    buffers.motions,
    buffers.carried,
  );
  const stride = carriedWords(start.discs).length;
  const indices = new Uint32Array(count).map((_, slot) => indexIn(motions, slot)).sort();
  return springRows(
    new SpringTable(springs),
    indices,
    indices.map((index) => carried[stride * index]),
  );
}

export async function downloadAnchors(world: GpuWorld): Promise<Positions> {
  const [motions, anchors] = await fetchWords(world, world.buffers.motions, world.buffers.anchors);
  return positionsByRank(anchors, ranksIn(world, motions));
}

export function populationIn(layout: WgslLayout, bytes: ArrayBuffer): Population {
  const { count, used, next_id: nextId } = unpack(layout, bytes);
  const [owed, made] = ['owed', 'made'].map((name) => {
    const { offset, size } = memberOf(layout, name);
    return [...new Uint32Array(bytes, offset, size / 4)];
  });
  return { count, used, nextId, owed, made };
}
