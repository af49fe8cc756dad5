import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Ajv } from 'ajv';
import { marked } from 'marked';
import { publint } from 'publint';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseScene, presets } from '../../src/index.js';
import { STRICT_TSC, createConsumer, manifest, node, tool } from './consumer.js';

let consumer;
beforeAll(async () => {
  consumer = await createConsumer();
});
afterAll(() => consumer.remove());

test('publint has nothing to say', async () => {
  const { messages } = await publint({ pkgDir: consumer.installed, pack: false, strict: true });
  expect(messages).toEqual([]);
});

test('attw finds the types of every entry', async () => {
  const attw = tool('@arethetypeswrong/cli/dist/index.js');
  const { stdout } = await node(consumer.folder, attw, consumer.tarball, '--profile', 'esm-only');
  expect(stdout).toContain('jostle2d/node');
});

test('the installed command runs with only the declared dependencies', async () => {
  const { stdout } = await node(consumer.folder, consumer.command, 'run', 'gas', '--steps', '2', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ count: 10_000, step: 2 });
  expect(readFileSync(consumer.command, 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/);
  expect(statSync(consumer.command).mode & 0o111).toBe(0o111);
  expect(readdirSync(join(consumer.installed, 'dist/demo'))).toContain('index.html');
  expect((await node(consumer.folder, consumer.command, '--version')).stdout).toBe(`${manifest.version}\n`);
});

test('every link in the installed README and manual leads to an installed file', () => {
  const { installed } = consumer;
  const pages = readdirSync(installed, { recursive: true }).filter((name) => /(?<!^dist.*)\.md$/.test(name));
  const targets = [];
  for (const page of pages) {
    marked.walkTokens(marked.lexer(readFileSync(join(installed, page), 'utf8')), ({ href }) => {
      if (href && !/^(\w+:|#)/.test(href)) targets.push(join(dirname(page), href.replace(/#.*/, '')));
    });
  }
  expect(targets).toContain('docs/command.md');
  expect(targets.filter((target) => !existsSync(join(installed, target)))).toEqual([]);
});

test.each([
  ['jostle2d', []],
  ['jostle2d/node', ['--lib', 'es2022']],
])('the types of %s pass strict tsc, with those of the GPU', async (entry, flags) => {
  consumer.write(
    'typed.ts',
    `import { createSimulation, openDevice, presets, type Scene } from '${entry}';
    const device: GPUDevice = await openDevice();
    const simulation = await createSimulation(presets.gas(), { device });
    simulation.encode(device.createCommandEncoder(), 2);
    export const x: Float64Array = (await simulation.read()).x;
    // @ts-expect-error: a device is not "any"
    export const queue: number = simulation.device!.queue;
    // @ts-expect-error: a box needs its height
    export const scene: Scene = { box: { width: 1 } };`,
  );
  expect((await node(consumer.folder, ...STRICT_TSC, ...flags, '--noEmit', 'typed.ts')).stdout).toBe('');
});

/** The chunks that a bundler makes of a program. */
async function bundled(program) {
  consumer.write('program.js', program);
  const { output } = await build({
    root: consumer.folder,
    configFile: false,
    logLevel: 'silent',
    build: { write: false, rolldownOptions: { input: join(consumer.folder, 'program.js') } },
  });
  return output;
}

test('the whole browser entry holds no module of Node, of the command or of the page', async () => {
  const chunks = await bundled("import * as all from 'jostle2d'; globalThis.all = all;");
  const modules = chunks.flatMap((chunk) => chunk.moduleIds).join('\n');
  expect(modules).toContain('valibot');
  expect(modules).not.toMatch(/browser-external|node:|webgpu|commander|sirv|idb-keyval|uplot|comlink|demo/i);
});

test('a page that mounts a preset loads under 125 kB gzipped, and on demand under 50 kB a part', async () => {
  const chunks = await bundled("import { mount, presets } from 'jostle2d'; mount(canvas, presets.gas());");
  const sizeOf = (parts) => gzipSync(parts.map((chunk) => chunk.code).join('')).length;
  const upFront = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of upFront)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) upFront.add(chunk);
  expect(sizeOf([...upFront])).toBeLessThan(125_000);
  for (const chunk of chunks) if (!upFront.has(chunk)) expect(sizeOf([chunk])).toBeLessThan(50_000);
});

test('the single file stays under 200 kB gzipped', () => {
  expect(gzipSync(readFileSync(join(consumer.installed, 'dist/jostle2d.min.js'))).length).toBeLessThan(
    200_000,
  );
});

describe('the JSON Schema', () => {
  let accepts;
  beforeAll(async () => {
    const print = "JSON.stringify(require('jostle2d/scene.schema.json'))";
    const { stdout } = await node(consumer.folder, '--input-type=commonjs', '--print', print);
    accepts = new Ajv().compile(JSON.parse(stdout));
  });

  const box = { width: 10, height: 10 };

  test.each(Object.keys(presets))('accepts the preset %s', (name) => {
    expect(accepts(JSON.parse(JSON.stringify(presets[name]({ count: 500 }))))).toBe(true);
  });

  test.each([
    [true, { $schema: 'scene.schema.json', discs: { x: [1], y: [2] } }],
    [true, { fill: [{ count: 3, radius: [0.4, 0.6] }], stochastic: { coefficient: 'kinetic' } }],
    [true, { obstacles: [{ circle: [1, 2], radius: 1 }, { segment: [0, 0, 1, 1] }] }],
    [true, { events: [{ step: 5, set: { walls: { top: { velocity: null } } } }] }],
    [false, { gravty: [0, 1] }],
    [false, { gravity: [0] }],
    [false, { restitution: 2 }],
    [false, { discs: [{ x: 1 }] }],
    [false, { fill: [{ count: 1.5 }] }],
    [false, { box: { ...box, x: 'open' } }],
  ])('agrees with the validator: %s for %j', (valid, keys) => {
    const scene = { box, ...keys };
    expect(accepts(scene)).toBe(valid);
    if (valid) parseScene(scene);
    else expect(() => parseScene(scene)).toThrow();
  });
});
