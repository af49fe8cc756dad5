// Bonds in HOOMD's schema, which has no place for their springs. So the name of a bond's type tells its spring.
import type { Spring } from '../../scene/forces/schema.js';
import { sortBonds, springOf } from '../bonds.js';
import type { Written } from '../snapshot.js';
import type { Chunk } from './container.js';

export const BOND_COUNT = 'bonds/N';

export function springNamed(name = ''): Spring | undefined {
  const [, stiffness, length, maxForce] = /^stiffness=(\S+) length=(\S+) maxForce=(\S+)$/.exec(name) ?? [];
  return springOf(Number(stiffness), Number(length), Number(maxForce));
}

export function namesChunk(names: string[]): Chunk {
  const columns = names.reduce((most, { length }) => Math.max(most, length), 0) + 1;
  const bytes = new TextEncoder().encode(names.map((name) => name.padEnd(columns, '\0')).join(''));
  return { columns, values: new Int8Array(bytes) };
}

export function bondChunks(particles: Written): [string, Chunk][] {
  const sorted = sortBonds(particles);
  if (!sorted) return [];
  const names = sorted.kinds.map(
    ({ stiffness, length, maxForce }) => `stiffness=${stiffness} length=${length} maxForce=${maxForce}`,
  );
  return [
    [BOND_COUNT, { columns: 1, values: Uint32Array.of(sorted.kind.length) }],
    ['bonds/types', namesChunk(names)],
    ['bonds/typeid', { columns: 1, values: sorted.kind }],
    ['bonds/group', { columns: 2, values: sorted.ends }],
  ];
}
