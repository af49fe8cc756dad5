// A scene as text to edit, and the place in that text that an error speaks of.
import { findNodeAtLocation, parseTree, type ParseError } from 'jsonc-parser';
import { JostleError, countDiscs, readSource, type Scene } from '../../index.js';
import { withChange } from '../link/acts.js';
import { sceneOf, toJson, type Recipe } from '../link/recipe.js';
import { messageOf } from '../ui/format.js';

/** A longer list of discs stays as it is, outside the text. */
const MOST_SHOWN = 200;
const WIDEST = 52;
const NAME = 'The scene';

function layOut(value: unknown, indent: string): string {
  const line = toJson(value).replace(/([:,])(?=["\d[{tfn-])/g, '$1 ');
  const isFlat = Object.values(value ?? 0).every((item) => typeof item !== 'object');
  if (
    typeof value !== 'object' ||
    (indent && line.length + indent.length <= WIDEST) ||
    (Array.isArray(value) && isFlat)
  )
    return typeof value === 'string' ? toJson(value) : line;
  const inner = `${indent}  `;
  const items = Array.isArray(value)
    ? value.map((item) => layOut(item, inner))
    : Object.entries(value!).map(([key, item]) => `"${key}": ${layOut(item, inner)}`);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  return `${open}\n${items.map((item) => inner + item).join(',\n')}\n${indent}${close}`;
}

export const hidesDiscs = ({ discs }: Scene): boolean => countDiscs({ discs }) > MOST_SHOWN;

export function textOf(scene: Scene): string {
  return layOut(JSON.parse(toJson(hidesDiscs(scene) ? { ...scene, discs: undefined } : scene)), '');
}

/** The keys that a preset's count and packing decide. */
const SIZED = ['version', 'box', 'fill', 'discs'];

const BUILT = ['obstacles', 'emitters', 'sinks'];

/** A text as it was shown, and as the visitor has left it. */
export interface Draft {
  shown: string;
  text: string;
}

function sceneIn(text: string): Record<string, unknown> {
  if (!text.trimStart().startsWith('{')) throw new Error('A scene starts with {.');
  return { ...readSource(text, { name: NAME }).source };
}

/** The list as it was typed, with what has been built and without what has been erased since it was shown. */
function mergedList(...lists: unknown[]): unknown[] {
  const [shown, typed, now] = lists.map((list) => ((list ?? []) as unknown[]).map(toJson));
  const kept = typed.filter((thing) => now.includes(thing) || !shown.includes(thing));
  return [...kept, ...now.filter((thing) => !shown.includes(thing))].map((thing) => JSON.parse(thing));
}

/**
 * The recipe with what the draft changes, and all else as it is now. It stays its preset's as long as it has that
 * preset's box and discs.
 */
export function recipeOf(draft: Draft, recipe: Recipe): Recipe {
  const scene = sceneOf(recipe);
  const [shown, typed, now] = [draft.shown, draft.text, textOf(scene)].map(sceneIn);
  const changes = Object.keys({ ...shown, ...typed })
    .filter((key) => toJson(typed[key]) !== toJson(shown[key]))
    .map(
      (key) =>
        [key, BUILT.includes(key) ? mergedList(shown[key], typed[key], now[key]) : typed[key]] as const,
    );
  const change = Object.fromEntries(changes);
  if (recipe.preset && changes.every(([key, value]) => !SIZED.includes(key) && value !== undefined))
    return withChange(recipe, change, 0);
  return { options: {}, scene: { ...scene, ...change }, file: recipe.file, reading: recipe.reading };
}

export interface Fault {
  message: string;
  /** From 0. Left out if the error has no place in the text. */
  line?: number;
}

export function faultIn(text: string, error: unknown): Fault {
  const message = messageOf(error).replace(`${NAME}: `, '');
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length - 1;
  const broken: ParseError[] = [];
  const tree = parseTree(text, broken, { disallowComments: true });
  if (broken.length > 0 || !tree) return { message, line: lineAt(broken[0]?.offset ?? 0) };
  const words = (error instanceof JostleError && error.key?.match(/[^.[\]]+/g)) || [];
  const path = words.map((word) => (/^\d+$/.test(word) ? Number(word) : word));
  // The key itself, or else what should hold it.
  const node = path.map((_, k) => findNodeAtLocation(tree, path.slice(0, k + 1))).findLast(Boolean);
  const line = node && lineAt(node.offset);
  return { message: line === undefined ? message : `Line ${line + 1}: ${message}`, line };
}
