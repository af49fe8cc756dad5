// --set KEY.PATH=JSON
import { parseTree, type Node } from 'jsonc-parser';
import type { Disc, DiscColumns } from '../../node.js';
import { refusal } from '../errors.js';

export interface Assignment {
  key: string;
  path: string[];
  value: unknown;
}

type Branch = Record<string, unknown>;

const isIndex = (name: string): boolean => /^(0|[1-9]\d*)$/.test(name);

/** JSON.parse would keep the last of them, with no word. */
function repeatedKey({ type, children = [] }: Node): string | undefined {
  const keys = type === 'object' ? children.map((property): string => property.children![0].value) : [];
  return keys.find((key, k) => keys.indexOf(key) < k) ?? children.map(repeatedKey).find(Boolean);
}

function valueOf(key: string, text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // Shells take the quotes off box.x="wall".
    if (/^[a-z]+$/i.test(text)) return text;
    throw refusal(
      `--set ${key} needs JSON after the "=", such as 0.5 or [0,-1], not ${JSON.stringify(text)}.`,
    );
  }
  const twice = repeatedKey(parseTree(text)!);
  if (twice) throw refusal(`--set ${key} gives the key ${JSON.stringify(twice)} twice: keep one.`);
  return value;
}

export function parseAssignment(text: string): Assignment {
  const [, key, value] = /^([^=]*?)\s*=(.*)$/s.exec(text) ?? [];
  const path = key?.replace(/\[(\d+)\]/g, '.$1').split('.');
  if (!path || path.includes(''))
    throw refusal(`--set must be KEY.PATH=JSON, such as neighbors.skin=0.2, not ${JSON.stringify(text)}.`);
  const inherited = path.find((name) => name in Object.prototype || name === 'prototype');
  if (inherited) throw refusal(`--set ${key} names "${inherited}", which is no key of a scene.`);
  return { key, path, value: valueOf(key, value.trim()) };
}

/** Changes `root`, and makes the objects and lists on the way that it lacks. */
export function assign(root: object, { key, path, value }: Assignment): void {
  let branch = root as Branch;
  path.forEach((name, depth) => {
    const parent = path.slice(0, depth).join('.');
    if (typeof branch !== 'object' || ArrayBuffer.isView(branch))
      throw refusal(`--set ${key} looks inside ${parent}, which has no keys.`);
    if (Array.isArray(branch) && !(isIndex(name) && Number(name) <= branch.length)) {
      throw refusal(
        `--set ${key} needs an index from 0 to ${branch.length} after ${parent}, which is a list of ${branch.length}.`,
      );
    }
    if (depth === path.length - 1) branch[name] = value;
    else branch = (branch[name] ??= isIndex(path[depth + 1]) ? [] : {}) as Branch;
  });
}

/** One disc of a file, in the form in which `scene` shows it and `--set` reaches it. */
export function discAt(columns: DiscColumns, index: number): Disc {
  const disc: Record<string, number | boolean> = {};
  for (const [name, values] of Object.entries(columns)) if (values) disc[name] = values[index];
  return disc as object as Disc;
}
