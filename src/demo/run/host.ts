// What a player needs of the browser: a back end for its run, the CPU where the GPU is lost, and notices.
import type { Plan } from '../link/recipe.js';
import { grouped, messageOf } from '../ui/format.js';
import { dismiss, notify } from '../ui/notices.js';
import { CPU, machineFor } from './machine.js';
import type { Host } from './player.js';
import { Session, isLoss } from './session.js';
import type { Snapshot } from './snapshots.js';

/** A GPU that is lost twice within this time is not tried again. */
const RELAPSE_MS = 600_000;
let lostAt = -Infinity;

async function open(plan: Plan, life: AbortController, from?: Snapshot): Promise<Session> {
  try {
    return await Session.open(plan, await machineFor(plan.backend), life, from);
  } catch (error) {
    if (!isLoss(error)) throw error;
    notify('gpu', `${messageOf(error)} The run starts on the CPU instead.`);
    return Session.open({ ...plan, backend: 'cpu' }, CPU, life, from);
  }
}

const recover: Host['recover'] = (loss, step) => async (plan, life, from) => {
  const relapse = performance.now() - lostAt < RELAPSE_MS;
  lostAt = performance.now();
  const onCpu = (): Promise<Session> => open({ ...plan, backend: 'cpu' }, life, from);
  // The new device may well lack the memory that the old one had.
  const session = await (relapse ? onCpu() : open(plan, life, from).catch(onCpu));
  const where = session.machine.gpu ? 'a new device' : 'the CPU';
  notify('gpu', `${messageOf(loss)} The run goes on from step ${grouped(step)}, on ${where}.`);
  return session;
};

export const BROWSER: Host = {
  open,
  recover,
  notify,
  dismiss,
  prefersRest: () => matchMedia('(prefers-reduced-motion: reduce)').matches,
};
