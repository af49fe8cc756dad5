import type { Option } from 'commander';
import type { Terminal } from '../terminal.js';

export interface Subcommand<Flags> {
  name: string;
  summary: string;
  /** Present if it takes INPUT. With a default, INPUT may be left out. `about` says what it is, unless it is discs. */
  input?: { default?: string; about?: string };
  flags(): Option[];
  /** Returns the exit code, unless that is 0. */
  action(flags: Flags, terminal: Terminal, input: string): Promise<number | void>;
}
