import { createSimulation, type Simulation, type SimulationOptions, type Source } from '../node.js';
import type { EngineFlags } from './flags.js';
import type { Terminal } from './terminal.js';

export function noteUnusedAdapter(adapter: string | undefined, terminal: Terminal): void {
  if (adapter !== undefined) terminal.note('--adapter has no effect here, as nothing runs on a GPU.');
}

export const engineOf = ({ method, backend, threads, adapter }: EngineFlags): SimulationOptions => ({
  method,
  backend,
  threads,
  adapter,
});

/** Opens a simulation as the flags ask, for as long as `use` takes. */
export async function withSimulation<T>(
  source: Source,
  flags: EngineFlags & { hits?: string },
  terminal: Terminal,
  use: (simulation: Simulation) => Promise<T>,
): Promise<T> {
  const simulation = await createSimulation(source, { ...engineOf(flags), hits: Boolean(flags.hits) });
  try {
    if (simulation.cpuReason) terminal.note(`Using the CPU. ${simulation.cpuReason}`);
    if (!simulation.device) noteUnusedAdapter(flags.adapter, terminal);
    if (flags.threads && simulation.backend !== 'cpu')
      terminal.note('--threads has no effect here, as it is for --backend cpu.');
    return await use(simulation);
  } finally {
    simulation.destroy();
  }
}
