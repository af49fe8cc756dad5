import { expect, test } from 'vitest';
import { openDevice } from '../../src/node.js';

test('an unknown name of an adapter is refused with one that works', async () => {
  const error = await openDevice({ adapter: 'no-such-gpu' }).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'JostleError', code: 'no-adapter' });
  const [, adapter] = /named "no-such-gpu": give part of "(.*?)"/.exec(error.message);
  await expect(openDevice({ adapter })).resolves.toHaveProperty('queue');
});
