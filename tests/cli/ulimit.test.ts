import { expect, test } from 'vitest';
import { launch } from './harness.js';

test('under a limit on addresses, the command still runs on the kernels and their threads', async () => {
  const line = 'run gas --count 100 --steps 2 --backend cpu --threads 2 --json';
  // Only Linux enforces the limit, and elsewhere the shell may refuse it.
  const { code, stdout } = await launch(line, { shell: 'ulimit -v 8000000; exec "$@"' }).ended;
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { backend: 'cpu', threads: 2, warnings: [] }]);
});
