/**
 * The stamp of the physics, in results, checkpoints and links: equal stamps promise equal bits. It rises once in a
 * release whose hashes move. No code depends on it.
 */
export const RULES = 3;

export type Rules = number;
