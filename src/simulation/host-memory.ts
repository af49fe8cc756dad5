import { grouped, tooLarge } from '../core/errors.js';

/** The host's peak while it builds a scene and starts a back end. */
const BYTES_A_DISC = 200;

/** All of the machine's memory, or of its container's. A browser tells only roughly, if at all. */
function hostBytes(): number {
  const { process } = globalThis as { process?: NodeJS.Process };
  const gigabytes = (globalThis.navigator as { deviceMemory?: number } | undefined)?.deviceMemory;
  const total = process?.getBuiltinModule?.('os').totalmem() ?? (gigabytes ?? Infinity) * 2 ** 30;
  return Math.min(total, process?.constrainedMemory?.() || Infinity);
}

/** Running out of memory kills a process without a word, so a scene that cannot fit is refused first. */
export function assertHostHolds(count: number): void {
  const bytes = hostBytes();
  if (count * BYTES_A_DISC <= bytes) return;
  throw tooLarge(
    `${grouped(count)} discs do not fit the ${grouped(Math.round(bytes / 2 ** 20))} MiB of memory here, ` +
      `which hold about ${grouped(Math.floor(bytes / BYTES_A_DISC))}.`,
  );
}
