// Opens a run on the back end that its plan asks for, or on the CPU where the GPU is lost.
import { grouped, messageOf } from '../ui/format.js';
import { notify } from '../ui/notices.js';
import { CPU, backendFor } from './backend.js';
import { Run, isDeviceLoss, type RunRequest } from './run.js';

/** A GPU that is lost twice within this time is not tried again. */
const RELAPSE_MS = 600_000;
let lostAt = -Infinity;

/** `loss` is the error with which the GPU has just left this run. */
export async function openRun(request: RunRequest, loss?: unknown): Promise<Run> {
  const onItsBackend = async (): Promise<Run> => Run.open(request, await backendFor(request.plan.backend));
  const onCpu = (): Promise<Run> => Run.open({ ...request, plan: { ...request.plan, backend: 'cpu' } }, CPU);
  if (!loss)
    return onItsBackend().catch((error: unknown) => {
      if (!isDeviceLoss(error)) throw error;
      notify('gpu', `${messageOf(error)} The run starts on the CPU instead.`);
      return onCpu();
    });
  const isRelapse = performance.now() - lostAt < RELAPSE_MS;
  lostAt = performance.now();
  // The new device may well lack the memory that the old one had.
  const run = await (isRelapse ? onCpu() : onItsBackend().catch(onCpu));
  const where = run.backend.gpu ? 'a new device' : 'the CPU';
  notify('gpu', `${messageOf(loss)} The run goes on from step ${grouped(request.step)}, on ${where}.`);
  return run;
}
