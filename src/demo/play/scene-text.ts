// A scene as text to edit, and the place in that text that an error speaks of.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { countDiscs, readSource, type Scene } from '../../index.js';
import { sceneOf, toJson, type Recipe } from '../link/recipe.js';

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

/** The recipe for an edited text. It stays its preset's as long as it has that preset's box and discs. */
export function recipeOf(text: string, before: Recipe): Recipe {
  if (!text.trimStart().startsWith('{')) throw new Error(`${NAME}, line 1: a scene starts with {.`);
  const old = sceneOf(before);
  const edited = readSource(text, { name: NAME }).source as Scene;
  const scene = hidesDiscs(old) && !edited.discs ? { ...edited, discs: old.discs } : edited;
  const keys = [...new Set([...Object.keys(old), ...Object.keys(scene)])] as (keyof Scene)[];
  // The check of a scene puts its keys in order.
  const checked = readSource(textOf(old)).source as Scene;
  const changed = keys.filter((key) => toJson(edited[key]) !== toJson(checked[key]));
  if (!before.preset || changed.some((key) => SIZED.includes(key) || scene[key] === undefined))
    return { options: {}, scene, file: before.file };
  return {
    ...before,
    scene: { ...before.scene, ...Object.fromEntries(changed.map((key) => [key, scene[key]])) },
  };
}

export interface Fault {
  message: string;
  /** From 0. Left out if the message names no place. */
  line?: number;
}

export function faultIn(text: string, error: string): Fault {
  const [, line, clause] = new RegExp(`^${NAME}, line (\\d+): (.*)`, 's').exec(error) ?? [];
  if (line) return { message: clause[0].toUpperCase() + clause.slice(1), line: Number(line) - 1 };
  const message = error.replace(`${NAME}: `, '');
  const tree = parseTree(text);
  const unknown = /unknown key "([^"]*)"/.exec(message)?.[1];
  const paths = (message.match(/[a-z]\w*(\[\d+\]|\.[a-z]\w*)*/gi) ?? []).map((words) =>
    words.match(/\w+/g)!.map((word) => (/^\d/.test(word) ? Number(word) : word)),
  );
  // The first key of the text that the message names, or what holds that key.
  const tries = [...(unknown === undefined ? [] : [[...paths[0], unknown], [unknown]]), ...paths].flatMap(
    (path) => path.map((_, k) => path.slice(0, path.length - k)),
  );
  const node = tree && tries.map((path) => findNodeAtLocation(tree, path)).find(Boolean);
  return { message, line: node && text.slice(0, node.offset).split('\n').length - 1 };
}
