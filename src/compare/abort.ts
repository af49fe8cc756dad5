import { objectWith, orNothing } from '../core/parse.js';
import type { Simulation } from '../simulation/simulation.js';

export const signalSchema = orNothing(objectWith<AbortSignal>('throwIfAborted', 'an AbortSignal'));

/** Opens a simulation for as long as `use` takes. The signal cuts that short, and rejects with its reason. */
export async function useUntilAborted<T>(
  open: () => Promise<Simulation>,
  use: (simulation: Simulation) => Promise<T>,
  signal: AbortSignal | undefined,
): Promise<T> {
  signal?.throwIfAborted();
  const simulation = await open();
  const stop = (): void => simulation.destroy();
  signal?.addEventListener('abort', stop);
  try {
    signal?.throwIfAborted();
    return await use(simulation);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}
