// What goes wrong in the command, and the exit code that tells a script of it.
import { getSystemErrorMap } from 'node:util';
import { JostleError, createSimulation, type SimulationOptions, type Source } from '../node.js';

export const EXIT = { done: 0, failed: 1, badInput: 2 } as const;

/** Bad input or usage, found before any step: exit code 2. */
export const refusal = (message: string): JostleError => new JostleError('bad-input', message);

export const isRefusal = (error: unknown): error is JostleError =>
  error instanceof JostleError && (error.code === 'bad-input' || error.code === 'too-large');

export const isMissingGpu = (error: unknown): error is JostleError =>
  error instanceof JostleError && (error.code === 'no-adapter' || error.code === 'no-webgpu');

/** Once a run is under way, even a limit that it meets is a failure of the run and not of the input. */
export const asFailure = (error: unknown): unknown =>
  isRefusal(error) ? new Error(error.message, { cause: error }) : error;

/**
 * Rethrows an error of `bench` or `verify`. Their "too large" may come from opening a source, which is bad
 * input, or from a step, which is a failure. Opening the sources again tells which.
 */
export async function blameRun(
  error: unknown,
  sources: Source[],
  options: SimulationOptions,
): Promise<never> {
  if (!(error instanceof JostleError) || error.code !== 'too-large') throw error;
  for (const source of sources) (await createSimulation(source, options)).destroy();
  throw asFailure(error);
}

/** Such as "no space left on device", without the call and the path that Node adds. */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
