// What the command says where Dawn or Vulkan is not to be had, and that Dawn adds nothing to it.
import { mkdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { launch, useScratchFolder, write } from './harness.js';

useScratchFolder();

const moduleOf = (code) => `data:text/javascript,${encodeURIComponent(code)}`;

/** Node's flags that make an import of "webgpu" an import of `name`. */
function withDawnAs(name) {
  const hooks = moduleOf(
    `export const resolve = (name, context, next) => next(name === 'webgpu' ? ${JSON.stringify(name)} : name, context);`,
  );
  return ['--import', moduleOf(`(await import('node:module')).register(${JSON.stringify(hooks)});`)];
}

const RUN = 'run gas --count 9 --steps 1';

test.each([
  ['is missing', 'no-such-package', /^error: .*npm install webgpu.*\n$/],
  [
    'does not load',
    moduleOf('throw new Error("GLIBC_2.34 not found")'),
    /^error: Dawn is installed but does not load \(GLIBC_2.34 not found\): it needs .*\n$/,
  ],
])('where Dawn %s, the message says so', async (_, name, message) => {
  const { code, stderr } = await launch(`${RUN} --backend gpu`, { nodeFlags: withDawnAs(name) }).ended;
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
});

describe.runIf(process.platform === 'linux')('a run that ends on the CPU says why in one line', () => {
  const NO_LOADER = moduleOf(`const { dlopen } = process;
    process.dlopen = (module, name) => dlopen(module, name.replace('libvulkan', 'libmissing'));`);

  test.each([
    ['no Vulkan loader', { nodeFlags: ['--import', NO_LOADER] }, 'libvulkan1'],
    ['a named driver that is missing', { shell: 'VK_DRIVER_FILES=gone.json "$@"' }, 'gone.json'],
    ['only software drivers', { shell: 'VK_DRIVER_FILES=drivers "$@"' }, 'software (lavapipe)'],
  ])('with %s', async (_, options, words) => {
    mkdirSync('drivers');
    write('drivers/lvp_icd.x86_64.json', '{}');
    const shell = 'env -u VK_ICD_FILENAMES VK_DRIVER_FILES=gone.json "$@"';
    const { code, stderr } = await launch(RUN, { shell, ...options }).ended;
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^Using the CPU\. .*\n$/)]);
    expect(stderr).toContain(words);
  });
});
