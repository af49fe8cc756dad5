// Turns an imported .wgsl file into a Shader. WESL resolves its imports and wgsl_reflect its layouts, both at
// build time, which keeps them out of the library.
import { readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import type { Plugin, ResolvedConfig } from 'vite';
import { link, parseSrcModule, type WeslAST } from 'wesl/core';
import type { ArrayInfo, StructInfo, TypeInfo } from 'wgsl_reflect';
import type { Shader, WgslLayout } from '../src/backends/gpu/layout.js';
import { packed } from './wgsl-pack.js';

// The package's Node entry is CommonJS in an ES module folder, which Node cannot load.
const moduleBuild = 'wgsl_reflect/wgsl_reflect.module.js';
const { WgslReflect } = (await import(moduleBuild)) as typeof import('wgsl_reflect');

const ROOT = resolve(import.meta.dirname, '../shaders');

/** The code of a stage, and the source of each file that it draws on. `package::stage` names the stage itself. */
async function linkStage(path: string): Promise<{ code: string; sources: Map<string, string> }> {
  const parsed = new Map<string, WeslAST>();
  const resolveModule = (modulePath: string): WeslAST => {
    const name = modulePath.replace('package::', '').replaceAll('::', '/');
    const file = name === 'stage' ? path : `${ROOT}/${name}.wgsl`;
    const module = { modulePath, debugFilePath: relative(ROOT, file), src: readFileSync(file, 'utf8') };
    if (!parsed.has(file)) parsed.set(file, parseSrcModule(module, { keepComments: false }));
    return parsed.get(file)!;
  };
  const { dest } = await link({ resolver: { resolveModule }, rootModuleName: 'stage', sourceMap: false });
  const sources = new Map([...parsed].map(([file, { srcModule }]) => [file, srcModule.src]));
  return { code: dest.replace(/^ +/gm, ''), sources };
}

/** Numbers the buffers. One that the code assigns to or points at, or that holds atomics, becomes `read_write`. */
function bind(code: string): string {
  let bindings = 0;
  return code.replace(/^var<(uniform|storage)> (\w+)(?=([^;]*))/gm, (_, space, name, type) => {
    const struct = type.match(/[A-Z]\w*/)?.[0];
    const hasAtomics = new RegExp(`struct ${struct}\\s*\\{[^}]*atomic`).test(code);
    const isWritten = new RegExp(`^${name}\\b[^;\\n]*( [-+*|&^]?= |\\+\\+|--)|[( ]&${name}\\b`, 'm').test(
      code,
    );
    return `@group(0) @binding(${bindings++}) var<${isWritten || hasAtomics ? 'storage, read_write' : space}> ${name}`;
  });
}

/** So that the top of a stage's file tells all that it binds, its libraries' buffers too. */
function assertListed(path: string, source: string, bound: string[]): void {
  const named: string[] = source.replace(/\/\/.*/g, '').match(/\w+/g)!;
  const listed = source.match(/lib::buffers::([^;]*)/)?.[1].match(/\w+/g) ?? [];
  const wrong = [...bound.filter((n) => !named.includes(n)), ...listed.filter((n) => !bound.includes(n))];
  if (wrong.length > 0)
    throw new Error(`${path} must import just the buffers it binds: see ${wrong.join(', ')}.`);
}

function layoutOf(type: TypeInfo): WgslLayout {
  if (type.isStruct) {
    const members = (type as StructInfo).members.map(({ name, offset, type }) => [
      name,
      { offset, ...layoutOf(type) },
    ]);
    return { size: type.size, members: Object.fromEntries(members) };
  }
  if (type.isArray) {
    const { count, stride, format } = type as ArrayInfo;
    return { size: count * stride, stride, element: layoutOf(format) };
  }
  return { size: type.size, float: /f$|f32/.test(type.getTypeName()) || undefined };
}

function shaderOf(path: string, code: string, sources: Map<string, string>): Shader {
  const { uniforms, storage, overrides } = new WgslReflect(code);
  const bindings = [...uniforms, ...storage].map((buffer): Shader['bindings'][number] => {
    const { name, binding, access } = buffer;
    const storageType = access === 'read_write' ? 'storage' : 'read-only-storage';
    return {
      name,
      binding,
      type: uniforms.includes(buffer) ? 'uniform' : storageType,
      layout: layoutOf(buffer.type),
    };
  });
  if (/@compute|@vertex/.test(code))
    assertListed(
      path,
      sources.get(path)!,
      bindings.map(({ name }) => name),
    );
  const constants = [...sources.values()].flatMap((source) => [
    ...source.matchAll(/^const (\w+) = (\d+)u?;/gm),
  ]);
  return {
    name: relative(ROOT, path).replace('.wgsl', '').replaceAll(sep, '/'),
    code,
    bindings,
    overrides: overrides.map(({ name }) => name),
    constants: Object.fromEntries(constants.map(([, name, value]) => [name, Number(value)])),
  };
}

/** In a build a shader is first a mere call, so that each chunk can pack together those that it turns out to need. */
export function wgsl(): Plugin {
  const shaders = new Map<string, Shader>();
  const texts = new Map<string, string>();
  let config: ResolvedConfig;
  return {
    name: 'wgsl',
    configResolved: (resolved) => void (config = resolved),
    async load(id) {
      if (!id.endsWith('.wgsl')) return;
      const { code, sources } = await linkStage(id);
      for (const [file, text] of sources) {
        this.addWatchFile(file);
        texts.set(file, text);
      }
      const shader = shaderOf(id, bind(code), sources);
      if (config.command !== 'build') return `export default ${JSON.stringify(shader)};`;
      shaders.set(shader.name, shader);
      return `export default /* @__PURE__ */ unpackShader("${shader.name}");`;
    },
    renderChunk(code) {
      const used = [...code.matchAll(/\bunpackShader\("(.+?)"\)/g)].map(([, name]) => shaders.get(name)!);
      if (used.length === 0) return;
      const allSources = [...texts].sort().join('\n');
      return `const unpackShader = ${packed(used, allSources)};\n${code}`;
    },
  };
}
