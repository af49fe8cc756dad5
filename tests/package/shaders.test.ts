// What a build makes of the shaders, which most other tests run as they are written.
import { expect, test } from 'vitest';
import { packed } from '../../scripts/wgsl-pack.js';
import { openDevice } from '../../src/node.js';
import { allStages } from '../support/stages.js';

test('every stage still compiles once it is packed and minified, and keeps its buffers and constants', async () => {
  const shaders = await allStages();
  const unpack = new Function(`return ${packed(shaders, '')}`)();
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

/** The functions that write to anything but their own variables, and those that call them. */
function writersIn(code) {
  const globals = [...code.matchAll(/\bvar<.*?> (\w+)/g)].map(([, name]) => name);
  const assigns = new RegExp(`(^|[{;] )(${globals.join('|')})\\b[^;\\n(]*( [-+*|&^]?= |\\+\\+|--)`, 'm');
  const writers = ['atomic(?!Load)\\w+'];
  const functions = code.split(/\n\n+/).flatMap((part) => [...part.matchAll(/\bfn (\w+)(.*)/gs)]);
  for (let known = 0; known < writers.length;) {
    known = writers.length;
    const calls = new RegExp(`\\b(${writers.join('|')})\\(`);
    for (const [, name, body] of functions)
      if (!writers.includes(name) && (assigns.test(body) || calls.test(body))) writers.push(name);
  }
  return writers;
}

test('no write is guarded by && or ||, both sides of which older Naga evaluates', async () => {
  const guardedIn = (code) =>
    code.match(new RegExp(`(&&|\\|\\|)[^;{]*\\b(${writersIn(code).join('|')})\\(`, 'g')) ?? [];
  expect(
    guardedIn('var<private> n: u32;\n\nfn a() { n++; }\n\nfn b() { a(); }\n\nfn c() { x && b(); }'),
  ).toHaveLength(1);
  expect((await allStages()).flatMap(({ code }) => guardedIn(code))).toEqual([]);
});
