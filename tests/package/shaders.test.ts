// What a minified build makes of the shaders, which all other tests run as they are written.
import { expect, test } from 'vitest';
import { shortened } from '../../scripts/wgsl-minify.js';
import { packed } from '../../scripts/wgsl-pack.js';
import { openDevice } from '../../src/node.js';

// Only stages link alone.
const sources = import.meta.glob('../../shaders/**/*.wgsl', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const modules = import.meta.glob('../../shaders/**/*.wgsl', { import: 'default' });
const stages = Object.keys(sources).filter((path) => /@compute|@vertex/.test(sources[path]));

test('every stage still compiles once it is packed and minified, and keeps its buffers and constants', async () => {
  const shaders = await Promise.all(stages.map((path) => modules[path]()));
  const unpack = new Function(`return ${packed(shaders, '', shortened)}`)();
  const device = await openDevice();
  const outline = ({ bindings, overrides, constants }) => ({
    buffers: Object.fromEntries(bindings.map(({ name, type, layout }) => [name, { type, layout }])),
    overrides,
    constants,
  });
  expect(shaders.length).toBeGreaterThan(50);
  for (const shader of shaders) {
    const small = unpack(shader.name);
    expect(outline(small)).toEqual(outline(shader));
    const { messages } = await device.createShaderModule({ code: small.code }).getCompilationInfo();
    expect(messages.map(({ message }) => `${shader.name}: ${message}`)).toEqual([]);
  }
});
