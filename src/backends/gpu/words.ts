// Where each column of a disc lies in the GPU's buffers.
import { storedIn, type StoredName } from '../../core/columns.js';
import type { Discs } from '../../core/discs.js';

/** The words of a Shape and then of a Motion, in shaders/lib/structs.wgsl. */
// prettier-ignore
export const WORDS = { x: 0, y: 1, radius: 2, priority: 3, vx: 4, vy: 5, mass: 6, index: 7 };

/** The other words of a disc, of which shaders/lib/discs.wgsl knows the first three. */
export const carriedWords = (discs: Discs): StoredName[] => [
  ...new Set<StoredName>(['id', 'type', 'lastHit', ...storedIn(discs).filter((name) => !(name in WORDS))]),
];

/** The number by which `column_of` in shaders/lib/discs.wgsl finds a column. */
export const wordOf = (discs: Discs, name: StoredName): number =>
  WORDS[name as 'x'] ?? 8 + carriedWords(discs).indexOf(name);
