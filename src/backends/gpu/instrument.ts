// Rewrites a shader so that it also counts its own work, in one more buffer. It takes minified code too.
import type { Shader } from './layout.js';

/** In bytes: what a GPU fetches or writes back at the least. */
const SECTOR = 32;
/** Two counts, and then a bit for each sector that has been read and one for each written. */
const [ATOMICS, INVOCATIONS, MARKS] = [0, 1, 2];
const [READS, WRITES] = [1, 2];

// These are compiled into every place that calls them, so they do as little as they can.
const countersFor = (bindings: number): string => `
@group(1) @binding(0) var<storage, read_write> work_done: array<atomic<u32>>;
var<private> work_accesses = 0u;
var<private> work_atomics = 0u;

fn work_access(index: u32, binding: u32, offset: u32, stride: u32, uses: u32) -> u32 {
  work_accesses++;
  let sector = (offset + index * stride + stride / 2) / ${SECTOR};
  atomicOr(&work_done[${MARKS} + sector / 16 * ${bindings} + binding], uses << (2 * (sector % 16)));
  return index;
}

fn work_atomic(value: u32) -> u32 {
  work_atomics++;
  return value;
}

fn work_end() {
  if (work_atomics > 0) { atomicAdd(&work_done[${ATOMICS}], work_atomics); }
  if (work_accesses > 1) { atomicAdd(&work_done[${INVOCATIONS}], 1); }
}`;

/** For a shader none of whose buffers is larger than so many bytes. */
export const counterWords = ({ bindings }: Shader, largest: number): number =>
  MARKS + Math.ceil(largest / SECTOR / 16) * bindings.length;

export function countsIn(words: Int32Array): Record<'read' | 'written' | 'atomics' | 'invocations', number> {
  let [read, written] = [0, 0];
  for (let k = MARKS; k < words.length; k++) {
    for (let marks = words[k]; marks !== 0; marks >>>= 2) {
      if (marks & READS) read += SECTOR;
      if (marks & WRITES) written += SECTOR;
    }
  }
  return { read, written, atomics: words[ATOMICS] >>> 0, invocations: words[INVOCATIONS] };
}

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

/** `main` may return early, so a new one calls it. */
function endingWithCounts(code: string): string {
  const { index, 0: head } = /@compute[^{]*?fn main\(/.exec(code)!;
  const end = nextOutside(code, index + head.length, ')');
  const parameters = code.slice(index + head.length, end);
  const names = parameters.match(/\w+(?=:)/g) ?? [];
  const called = `fn work_main(${parameters.replace(/@builtin\(\w+\)/g, '')}`;
  return `${code.slice(0, end)}) { work_main(${names.join()}); work_end(); }\n${called}${code.slice(end)}`;
}

export function instrumented({ code, bindings }: Shader): string {
  const insertions: [at: number, text: string][] = [];
  for (const [, number, name] of code.matchAll(/@binding\((\d+)\) ?var<storage.*?> ?(\w+)/g)) {
    // Only the open-ended array of a buffer is large enough to matter.
    const { layout, name: fullName } = bindings.find(({ binding }) => binding === Number(number))!;
    const { offset = 0, stride } = Object.values(layout.members ?? {}).at(-1) ?? { offset: 0, ...layout };
    const accesses = code.matchAll(new RegExp(`(?<![\\w.])${name}(\\.\\w+)?\\[`, 'g'));
    // The tally is a few kilobytes, but marking its hundred accesses would take a compiler seconds.
    for (const { index, 0: text } of fullName === 'tally' ? [] : accesses) {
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
  return endingWithCounts(rewritten) + countersFor(bindings.length);
}
