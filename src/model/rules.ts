// The versions of the physics, defaults, random numbers and hash. A run keeps the rules that it began under.
import type { Discs } from './discs.js';
import { mix } from './random.js';

export type Rules = 1 | 2;

/** The latest rules, which a scene gets unless it asks for others. */
export const RULES = 2;

/**
 * By index, each disc's priority. Contacts are resolved in the order of their discs' priorities, lowest first,
 * and random numbers are keyed by them. No two discs have the same. Rules 2 shuffle the ids, since discs that are
 * numbered row by row would form one long chain of contacts, each waiting for the one before.
 */
export function prioritiesOf({ id }: Pick<Discs, 'id'>, rules: Rules): Uint32Array {
  return id.map((id, index) => (rules === 1 ? index : mix(id)));
}
