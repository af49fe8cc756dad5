import { expect, test } from 'vitest';
import { findAdapter } from '../../src/backends/gpu/device.js';
import { openDevice } from '../../src/node.js';

test('an unknown name of an adapter is refused with one that works', async () => {
  const error = await openDevice({ adapter: 'no-such-gpu' }).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'JostleError', code: 'no-adapter' });
  const [, adapter] = /named "no-such-gpu": give part of "(.*?)"/.exec(error.message);
  await expect(openDevice({ adapter })).resolves.toHaveProperty('queue');
});

test.each([
  ['llvmpipe', true],
  ['a GPU', false],
])(
  '"software" takes an adapter that is no fallback only if it is software: %s',
  async (description, taken) => {
    const adapter = { info: { description } };
    const gpu = async () => ({
      requestAdapter: async (options) => (options?.forceFallbackAdapter ? null : adapter),
    });
    expect(await findAdapter({ adapter: 'software', gpu }).catch(({ code }) => code)).toBe(
      taken ? adapter : 'no-adapter',
    );
  },
);
