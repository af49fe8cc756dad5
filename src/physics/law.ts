// How discs act on each other. A method finds the pairs, and a law answers them. This is what a law needs of any back
// end. scene/laws/ has how each chooses its step and its constants, and each back end's laws/ how it responds.
import type { ColumnName } from '../core/columns.js';

export interface ContactLaw {
  /** Those that it needs beside the ones of every run. */
  columns: ColumnName[];
  /** Whether it keeps springs from step to step. */
  hasSprings: boolean;
  /** Whether it changes velocities at once, as the stochastic method needs, and pushes discs out of what they overlap. */
  isInstant: boolean;
  /** Discs that have left are removed after every so many steps, and a busy source makes its new ones then. */
  exchangeEvery: number;
  /** Room for discs to come, as a share of those that are there. */
  spare: number;
}

export const LAWS = {
  hard: { columns: [], hasSprings: false, isInstant: true, exchangeEvery: 1, spare: 1 / 4 },
  soft: {
    columns: ['spin', 'angle'],
    hasSprings: true,
    isInstant: false,
    // Two contacts, since each disc that comes or goes outdates a neighbour list.
    exchangeEvery: 32,
    // So that the springs of a million discs fit WebGPU's default limits.
    spare: 1 / 32,
  },
} satisfies Record<string, ContactLaw>;

export type Contact = keyof typeof LAWS;
