// Going on after the GPU is lost: from the last snapshot, on a new device or else the CPU.
import { JostleError } from '../../index.js';
import type { Plan } from '../link/recipe.js';
import { grouped, messageOf } from '../ui/format.js';
import { notify } from '../ui/notices.js';
import { CPU, machineFor } from './machine.js';
import { Session, type Snapshot } from './session.js';

/** A GPU that is lost twice within this time is not tried again. */
const RELAPSE_MS = 600_000;
let lostAt = -Infinity;

export const isLoss = (error: unknown): boolean =>
  error instanceof JostleError && error.code === 'device-lost';

/** On the plan's back end, or on the CPU if the device is lost meanwhile. */
export async function openSession(plan: Plan, life: AbortController, from?: Snapshot): Promise<Session> {
  try {
    return await Session.open(plan, await machineFor(plan.backend), life, from);
  } catch (error) {
    if (!isLoss(error)) throw error;
    notify('gpu', `${messageOf(error)} The run starts on the CPU instead.`);
    return Session.open({ ...plan, backend: 'cpu' }, CPU, life, from);
  }
}

export async function resume(
  { plan, snapshot }: Session,
  loss: unknown,
  life: AbortController,
): Promise<Session> {
  const relapse = performance.now() - lostAt < RELAPSE_MS;
  lostAt = performance.now();
  const onCpu = (): Promise<Session> => openSession({ ...plan, backend: 'cpu' }, life, snapshot);
  // The new device may well lack the memory that the old one had.
  const session = await (relapse ? onCpu() : openSession(plan, life, snapshot).catch(onCpu));
  const where = session.machine.gpu ? 'a new device' : 'the CPU';
  notify(
    'gpu',
    `${messageOf(loss)} The run goes on from step ${grouped(session.settings.step)}, on ${where}.`,
  );
  return session;
}
