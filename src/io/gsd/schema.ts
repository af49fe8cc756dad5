// HOOMD's schema: which chunk holds what, and what stands in for one that a frame lacks.
import type { ChunkReader, Entry } from './chunk-reader.js';

/** What the schema has no place for. Programs pass over logs that they do not know. */
export const LOGS = {
  id: 'log/particles/id',
  pinned: 'log/particles/pinned',
  time: 'log/jostle2d/time',
  /** Left, bottom, width and height, and then for x and y whether it is periodic. */
  box: 'log/jostle2d/box',
};

export const COUNT = 'particles/N';

export const isPerParticle = (name: string): boolean =>
  /^(log\/)?particles\/(?!N$|types$|type_shapes$)/.test(name);

/**
 * The `gsd` package needs each log in frame 0, and of one length throughout. A log that turns out otherwise takes
 * this name in the whole file. It is as long as the other, so that no name moves.
 */
export const unlogged = (name: string): string => name.replace(/^log(?=\/particles\/)/, 'aux');

/** The frame's own chunk, or else that of frame 0, unless it has a row for each of another number of particles. */
export function entryFor(reader: ChunkReader, frame: number, name: string): Entry | undefined {
  const find = (frame: number): Entry | undefined =>
    reader.find(frame, name) ?? reader.find(frame, unlogged(name));
  const own = find(frame);
  if (own || (isPerParticle(name) && numberIn(reader, frame, COUNT) !== numberIn(reader, 0, COUNT)))
    return own;
  return find(0);
}

/** Of a chunk with one. */
export function numberIn(reader: ChunkReader, frame: number, name: string): number | undefined {
  const entry = entryFor(reader, frame, name);
  return entry && entry.rows * entry.columns === 1 ? Number(reader.read(entry).values[0]) : undefined;
}
