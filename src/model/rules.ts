// The versions of the physics, defaults, random numbers and hash. A run keeps the rules that it began under.
import type { Discs } from './discs.js';
import { mix } from './random.js';

export type Rules = 1 | 2;

/** The latest rules, which a scene gets unless it asks for others. */
export const RULES = 2;

/**
 * A disc's priority. Contacts are resolved in the order of their discs' priorities, lowest first, and random numbers
 * are keyed by them. No two discs have the same. Rules 2 shuffle the ids, since discs that are numbered row by row
 * would form one long chain of contacts, each waiting for the one before.
 */
export const priorityOf = (id: number, rules: Rules): number => (rules === 1 ? id : mix(id) >>> 0);

/** Under rules 1 it is the disc's place in the order of ids, for as long as no disc can come or go, and none has springs. */
export function prioritiesOf({ id }: Pick<Discs, 'id'>, rules: Rules, byId = false): Uint32Array {
  return id.map((id, index) => (rules === 1 && !byId ? index : priorityOf(id, rules)));
}
