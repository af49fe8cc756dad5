import { LIMITS, gpuInfo, type GpuInfo } from '../../node.js';
import { isMissingGpu } from '../errors.js';
import { adapterFlag, jsonFlag } from '../flags.js';
import { grouped, table } from '../text.js';
import type { Subcommand } from './subcommand.js';

function reportOf({ name, software, mostDiscs, timestamps, failedTests, limits }: GpuInfo): string[] {
  return table([
    ['adapter', name],
    ['kind', software ? 'software: --backend auto takes the CPU, which is faster' : 'hardware'],
    ['known answers', failedTests.length > 0 ? `WRONG in ${failedTests.join(', ')}` : 'passed'],
    ['most discs', `${grouped(mostDiscs)}, if its memory allows`],
    ['bench --profile', timestamps ? 'works' : 'needs timestamp queries, which it lacks'],
    ...Object.entries(limits).map(([limit, value]) => [limit, grouped(value)]),
  ]);
}

export const infoCommand: Subcommand<{ adapter?: string; json?: boolean }> = {
  name: 'info',
  summary: 'show the adapter, its limits and the most discs that fit',
  flags: () => [adapterFlag(), jsonFlag()],

  async action({ adapter, json }, terminal) {
    try {
      const info = await gpuInfo({ adapter });
      await (json ? terminal.printJson(info) : terminal.printLines(reportOf(info)));
    } catch (error) {
      if (!isMissingGpu(error) || adapter) throw error;
      if (json) return terminal.printJson({ name: null, reason: error.message, mostDiscs: LIMITS.discs });
      await terminal.printLines([
        error.message,
        `Until then run, pairs and bench use the CPU, with the same results, for up to ${grouped(LIMITS.discs)} discs.`,
        'Only verify and --backend gpu need an adapter.',
      ]);
    }
  },
};
