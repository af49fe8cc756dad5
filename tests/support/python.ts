// For the tests named *.python.test.ts, which `npm run test:python` and CI run.
import { spawnSync } from 'node:child_process';

const PYTHON = process.env.PYTHON ?? 'python3';

/** Runs a program, and gives what it prints. */
export function python(program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(PYTHON, ['-c', program, ...args], { encoding: 'utf8' });
  if (status === 0) return stdout;
  const advice = 'PYTHON must name an interpreter with the packages freud, gsd and ase.';
  throw new Error(`${PYTHON} failed. ${advice}\n${error ?? stderr}`);
}
