// For the peers that are programs of their own.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LeftOut } from '../pace.js';

/** A folder that lasts until the benchmark ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'jostle2d-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  return folder;
}

/** Returns what the program printed. */
export function runProgram(program, args, seconds, options) {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    encoding: 'utf8',
    timeout: Math.ceil(1000 * seconds),
    killSignal: 'SIGKILL',
    ...options,
  });
  if (error?.code === 'ENOENT') throw new LeftOut(`\`${program}\` is not installed`);
  if (error?.code === 'ETIMEDOUT') throw new LeftOut(`it was stopped after ${seconds} s`);
  if (error) throw error;
  if (status === 0) return stdout;
  const lines = `${stdout}\n${stderr}`.trim().split('\n');
  throw new Error(`\`${program}\` failed: ${lines.find((line) => /error/i.test(line)) ?? lines.at(-1)}`);
}
