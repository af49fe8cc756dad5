// Rewrites a shader so that it also counts its own work, in one more buffer. It takes minified code too.
import type { Shader } from './layout.js';

/** In bytes: what a GPU fetches or writes back at the least. */
export const SECTOR = 32;
/** The words at the start of the buffer. A bit for each sector that has been read, and one for each written, follow. */
export const COUNTS = ['read', 'written', 'atomics', 'invocations'] as const;
const [READS, WRITES] = [1, 2];

const countersFor = (bindings: number): string => `
@group(1) @binding(0) var<storage, read_write> work_done: array<atomic<u32>>;
var<private> work_accesses = 0u;

fn work_access(index: u32, binding: u32, offset: u32, stride: u32, uses: u32) -> u32 {
  work_accesses++;
  if (work_accesses == 2) { atomicAdd(&work_done[3], 1); }
  let first = offset + index * stride;
  for (var sector = first / ${SECTOR}; sector * ${SECTOR} < first + stride; sector++) {
    let shift = 2 * (sector % 16);
    let fresh = uses & ~(atomicOr(&work_done[4 + sector / 16 * ${bindings} + binding], uses << shift) >> shift);
    if ((fresh & ${READS}) != 0) { atomicAdd(&work_done[0], 1); }
    if ((fresh & ${WRITES}) != 0) { atomicAdd(&work_done[1], 1); }
  }
  return index;
}

fn work_atomic(value: u32) -> u32 {
  atomicAdd(&work_done[2], 1);
  return value;
}`;

/** For a shader none of whose buffers is larger than so many bytes. */
export const counterWords = ({ bindings }: Shader, largest: number): number =>
  COUNTS.length + Math.ceil(largest / SECTOR / 16) * bindings.length;

/** Where the next of these characters lies outside all brackets. */
function nextOutside(code: string, from: number, characters: string): number {
  let at = from;
  for (let depth = 0; depth > 0 || !characters.includes(code[at]); at++)
    depth += Number('(['.includes(code[at])) - Number(')]'.includes(code[at]));
  return at;
}

/** What the code around an element of an array does with it. */
function usesOf(before: string, after: string): number {
  const [, atomic] = /atomic(\w+)\(&$/.exec(before) ?? [];
  if (atomic) return { Load: READS, Store: WRITES }[atomic] ?? READS | WRITES;
  const [, assignment] = /^(?:\.\w+|\[.*?\])* ?([-+*|&^]?=(?!=)|\+\+|--)?/.exec(after)!;
  return !assignment ? READS : assignment === '=' ? WRITES : READS | WRITES;
}

export function instrumented({ code, bindings }: Shader): string {
  const insertions: [at: number, text: string][] = [];
  for (const [, number, name] of code.matchAll(/@binding\((\d+)\) ?var<storage.*?> ?(\w+)/g)) {
    // Only the open-ended array of a buffer is large enough to matter.
    const { layout } = bindings.find(({ binding }) => binding === Number(number))!;
    const { offset = 0, stride } = Object.values(layout.members ?? {}).at(-1) ?? { offset: 0, ...layout };
    for (const { index, 0: text } of code.matchAll(new RegExp(`(?<![\\w.])${name}(\\.\\w+)?\\[`, 'g'))) {
      const end = nextOutside(code, index + text.length, ']');
      const uses = usesOf(code.slice(index - 20, index), code.slice(end + 1, end + 200));
      insertions.push([index + text.length, 'work_access(u32(']);
      insertions.push([end, `), ${number}, ${offset}, ${stride}, ${uses})`]);
    }
    for (const { index, 0: text } of code.matchAll(
      new RegExp(`atomic(?!Load|Store)\\w+\\(&${name}\\b`, 'g'),
    )) {
      const comma = nextOutside(code, index + text.length, ',');
      insertions.push([comma + 1, 'work_atomic('], [nextOutside(code, comma, ')'), ')']);
    }
  }
  const rewritten = insertions
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, inserted]) => text.slice(0, at) + inserted + text.slice(at), code);
  return rewritten + countersFor(bindings.length);
}
