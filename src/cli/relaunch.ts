// V8 sets 10 GB of addresses aside for each memory of WebAssembly, which fails under the "ulimit -v" of many clusters.
// Only a flag at Node's start turns that off.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { SIGNALS } from './interrupt.js';

const FLAG = '--disable-wasm-trap-handler';
const LIMITS = '/proc/self/limits';
/** For all the memories that a command holds at once. */
const ENOUGH_ADDRESSES = 2 ** 37;

export function needsRelaunch(): boolean {
  if (process.execArgv.includes(FLAG) || !existsSync(LIMITS)) return false;
  return Number(readFileSync(LIMITS, 'utf8').match(/^Max address space +(\d+)/m)?.[1]) < ENOUGH_ADDRESSES;
}

/** Runs this command again with the flag, and gives its exit code. */
export async function relaunch(): Promise<number> {
  const child = spawn(process.execPath, [FLAG, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: 'inherit',
  });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  return code ?? 128 + constants.signals[signal];
}
