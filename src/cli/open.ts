import { createSimulation, type Simulation, type Source } from '../node.js';
import type { EngineFlags } from './flags.js';
import type { Terminal } from './terminal.js';

export function noteUnusedAdapter(adapter: string | undefined, terminal: Terminal): void {
  if (adapter !== undefined) terminal.note('--adapter has no effect here, as nothing runs on a GPU.');
}

/** Opens a simulation as the flags ask, for as long as `use` takes. */
export async function withSimulation<T>(
  source: Source,
  { method, backend, adapter }: Partial<EngineFlags>,
  terminal: Terminal,
  use: (simulation: Simulation) => Promise<T>,
): Promise<T> {
  const simulation = await createSimulation(source, { method, backend, adapter });
  try {
    if (simulation.cpuReason) terminal.note(`Using the CPU. ${simulation.cpuReason}`);
    if (backend === 'cpu') noteUnusedAdapter(adapter, terminal);
    return await use(simulation);
  } finally {
    simulation.destroy();
  }
}
