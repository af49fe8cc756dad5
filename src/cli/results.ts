// The results of a run, as the flags narrow and extend them.
import { Option } from 'commander';
import type { Measurement, Simulation } from '../node.js';
import { flag, whole } from './flags.js';

export interface ResultFlags {
  type?: number;
  bondOrder?: boolean;
}

export interface Results extends Measurement {
  type?: number;
  bondOrder?: number;
  /** Of a run with --msd. */
  diffusion?: number | null;
}

export const resultFlags = (): Option[] => [
  flag('--type <n>', 'measure the discs of this type alone', whole(0, 2 ** 32 - 1)),
  new Option('--bond-order', 'add the bond order |mean psi6| to the results and the log'),
];

export async function resultsOf(
  simulation: Simulation,
  { type, bondOrder }: ResultFlags,
  since?: Results,
): Promise<Results> {
  // The very object, since only that can be a later `since`.
  const results: Results = await simulation.measure({ since, type });
  if (type !== undefined) results.type = type;
  if (bondOrder) results.bondOrder = (await simulation.bondOrder({ type })).global;
  return results;
}
