// Packs shaders so that what they share is stored once. Each is a choice from three tables: declarations, buffers, constants.
import type { Shader } from '../src/backends/gpu/layout.js';
import { shortened } from './wgsl-minify.js';

const BOUND = /^@group\(0\) @binding\(\d+\) /;

/** A table of all items, and each list as the gaps between its places in that. Small gaps compress well. */
function tabulate(lists: string[][], order?: (a: string, b: string) => number): [string[], number[][]] {
  const table = [...new Set(lists.flat())].sort().sort(order);
  const places = new Map(table.map((item, place) => [item, place]));
  const gapsOf = (list: string[]): number[] =>
    list
      .map((item) => places.get(item)!)
      .sort((a, b) => a - b)
      .map((place, k, all) => place - (all[k - 1] ?? 0));
  return [table, lists.map(gapsOf)];
}

/** WGSL takes declarations in any order, and the buffers are numbered anew. */
const UNPACK = `(declarations, buffers, constants, shaders) => (name) => {
  const pick = (table, gaps, place = 0) => gaps.map((gap) => table[(place += gap)]);
  const [ownDeclarations, ownBuffers, ownConstants, overrides] = shaders[name];
  const bound = pick(buffers, ownBuffers);
  const variables = bound.map(([, , , place], binding) => '@group(0) @binding(' + binding + ') ' + declarations[place]);
  return {
    name,
    code: [...variables, ...pick(declarations, ownDeclarations)].join('\\n'),
    bindings: bound.map(([name, layout, type], binding) => ({ name, binding, type, layout })),
    overrides,
    constants: Object.fromEntries(pick(constants, ownConstants)),
  };
}`;

/** The text of a function from a name to its shader. Declarations keep the order of `sources`, and get short names. */
export function packed(shaders: Shader[], sources: string): string {
  const json = JSON.stringify;
  const parts = shaders.map(({ code }) => code.trim().split(/\n\n+/));
  const placeOf = (part: string): number =>
    sources.indexOf(part.match(/\b(fn|const|struct|override) \w+/)?.[0] ?? '');
  const unbound = (part: string): string => part.replace(BOUND, '');
  const all = [...new Set(parts.flat().map(unbound))].sort().sort((a, b) => placeOf(a) - placeOf(b));
  const rewritten = new Map(shortened(all).map((part, k) => [all[k], part]));
  const order = [...rewritten.values()];
  const [declarations, ownDeclarations] = tabulate(
    parts.map((own) => own.flatMap((part) => (!BOUND.test(part) && rewritten.get(part)) || [])),
    (a, b) => order.indexOf(a) - order.indexOf(b),
  );
  const [buffers, ownBuffers] = tabulate(
    shaders.map(({ bindings }, k) =>
      bindings.map(({ name, binding, type, layout }) => {
        const bound = parts[k].find((part) => part.startsWith(`@group(0) @binding(${binding})`))!;
        const variable = rewritten.get(unbound(bound))!;
        if (!declarations.includes(variable)) declarations.push(variable);
        return json([name, layout, type, declarations.indexOf(variable)]);
      }),
    ),
  );
  const [constants, ownConstants] = tabulate(
    shaders.map(({ constants }) => Object.entries(constants).map((entry) => json(entry))),
  );
  const choices = shaders.map(({ name, overrides }, k) => [
    name,
    [ownDeclarations[k], ownBuffers[k], ownConstants[k], overrides],
  ]);
  return `(${UNPACK})(${json(declarations)}, [${buffers}], [${constants}], ${json(Object.fromEntries(choices))})`;
}
