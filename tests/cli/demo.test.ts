import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { servePage } from '../../src/cli/commands/demo.js';
import { BUILT_COMMAND, launch, until } from './harness.js';

async function startDemo(flags) {
  const demo = launch(`demo ${flags}`);
  await until(() => demo.text.stdout.endsWith('\n') || demo.child.exitCode !== null);
  expect(demo.text.stdout, demo.text.stderr).toMatch(/^http:\/\/localhost:\d+\/\n$/);
  return { ...demo, port: new URL(demo.text.stdout).port };
}

/** Sends the path as it is written, where fetch would tidy it. */
async function request(port, path) {
  const [response] = await once(get({ host: '127.0.0.1', port, path }), 'response');
  return {
    status: response.statusCode,
    type: response.headers['content-type'],
    body: await textOf(response),
  };
}

test('it serves the page and nothing outside its folder, until Ctrl-C', async () => {
  const { child, ended, port } = await startDemo('--port 0');
  const page = await request(port, '/');
  expect(page).toMatchObject({ status: 200, type: expect.stringContaining('text/html') });
  const [, script] = /<script [^>]*src="\.(.*?)"/.exec(page.body);
  expect(await request(port, script)).toMatchObject({
    status: 200,
    type: expect.stringContaining('javascript'),
  });

  for (const path of [
    '/cli.js',
    '/../cli.js',
    '/%2e%2e/cli.js',
    '/..%2f..%2fpackage.json',
    '/..\\cli.js',
    `/${BUILT_COMMAND}`,
    '/%',
    '/%00',
  ])
    expect((await request(port, path)).status, path).toBe(404);

  expect(await launch(`demo --port ${port}`).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('address already in use'),
  });
  child.kill('SIGINT');
  expect((await ended).code).toBe(0);
});

test('it listens on the loopback address only, and moves over where the port that it prefers is taken', async () => {
  const folder = join(BUILT_COMMAND, '../demo');
  const first = await servePage(folder, [0]);
  onTestFinished(() => void first.close());
  const { port } = first.address();
  const second = await servePage(folder, [port, 0]);
  onTestFinished(() => void second.close());
  expect([first.address().address, second.address().address]).toEqual(['127.0.0.1', '127.0.0.1']);
  expect(second.address().port).not.toBe(port);
});
