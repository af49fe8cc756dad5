// Opens a run on the back end that its plan asks for, or on the CPU where the GPU is lost or wrong.
import { element } from '../ui/dom.js';
import { grouped, messageOf } from '../ui/format.js';
import { dismiss, notify } from '../ui/notices.js';
import { CPU, backendFor } from './backend.js';
import { Run, isDeviceLoss, type RunRequest } from './run.js';

/** A GPU that is lost twice within this time is not tried again. */
const RELAPSE_MS = 600_000;
let lostAt = -Infinity;

const hasWrongGpu = ({ lanes }: Run): boolean =>
  lanes.some(({ report }) => report.measurement.warnings.some(({ code }) => code === 'inexact-device'));

/** A GPU that fails its known-answer test is used only if the plan asks for it. */
async function openIfRight(request: RunRequest): Promise<Run> {
  const run = await Run.open(request, await backendFor(request.plan.backend));
  if (request.plan.backend === 'gpu' || !hasWrongGpu(run)) return run;
  for (const { onGpu } of run.lanes) onGpu?.destroy();
  const onclick = (): void => {
    dismiss('gpu');
    request.insistOnGpu?.();
  };
  notify(
    'gpu',
    'This GPU failed the known-answer test, so the page runs on the CPU. A newer driver may mend it.',
    element('button', { onclick }, 'Use the GPU anyway'),
  );
  return Run.open(request, CPU);
}

/** `loss` is the error with which the GPU has just left this run. */
export async function openRun(request: RunRequest, loss?: unknown): Promise<Run> {
  const onItsBackend = (): Promise<Run> => openIfRight(request);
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
