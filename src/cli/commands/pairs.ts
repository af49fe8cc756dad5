import { asFailure } from '../errors.js';
import { engineFlags, type EngineFlags } from '../flags.js';
import { inputFlags, type InputFlags } from '../input/flags.js';
import { loadInput } from '../input/load.js';
import { engineOf, withSimulation } from '../open.js';
import { csv } from '../text.js';
import type { Subcommand } from './subcommand.js';

/** The other warnings are about motion, and no step is taken. */
const WARNINGS_THAT_MATTER = ['inexact-device', 'rounded'];

export const pairsCommand: Subcommand<InputFlags & EngineFlags> = {
  name: 'pairs',
  summary: 'print the overlapping pairs as CSV, without taking a step',
  input: {},
  flags: () => [...engineFlags(), ...inputFlags()],

  async action(flags, terminal, name) {
    const input = await loadInput(name, flags, terminal);
    await withSimulation(await input.source(engineOf(flags)), flags, terminal, async (simulation) => {
      const { warnings } = await simulation.measure();
      terminal.warn(warnings.filter(({ code }) => WARNINGS_THAT_MATTER.includes(code)));
      const pairs = await simulation.pairs().catch((error: unknown) => Promise.reject(asFailure(error)));
      await terminal.print(csv(pairs));
    });
  },
};
