// Turns an imported .wgsl file into a Shader. WESL resolves its imports and wgsl_reflect its layouts, both at
// build time, which keeps them out of the library.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import type { Plugin } from 'vite';
import { link, parseSrcModule, type WeslAST } from 'wesl/core';
import type { ArrayInfo, StructInfo, TypeInfo } from 'wgsl_reflect';
import type { WgslLayout } from '../src/backends/gpu/layout.js';

// The package's Node entry is CommonJS in an ES module folder, which Node cannot load.
const moduleBuild = 'wgsl_reflect/wgsl_reflect.module.js';
const { WgslReflect } = (await import(moduleBuild)) as typeof import('wgsl_reflect');

const ROOT = resolve(import.meta.dirname, '../shaders');
const SHARED = 'virtual:wgsl-';
const json = JSON.stringify;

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

/** Each declaration and each layout is a module of its own, so that a bundle holds what stages share once. */
export function wgsl(): Plugin {
  const shared = new Map<string, string>();
  let isBuild = false;
  return {
    name: 'wgsl',
    configResolved: ({ command }) => void (isBuild = command === 'build'),
    resolveId: (id) => (id.startsWith(SHARED) ? id : undefined),
    async load(id) {
      if (shared.has(id)) return `export default ${shared.get(id)};`;
      if (!id.endsWith('.wgsl')) return;
      const { code: linked, sources } = await linkStage(id);
      for (const file of sources.keys()) this.addWatchFile(file);
      const code = bind(linked);
      const { uniforms, storage, overrides } = new WgslReflect(code);
      const buffers = [...uniforms, ...storage];
      if (/@compute|@vertex/.test(code))
        assertListed(
          id,
          sources.get(id)!,
          buffers.map(({ name }) => name),
        );

      const imports = new Set<string>();
      const share = (expression: string): string => {
        if (!isBuild) return expression; // tests and the dev server would load thousands of modules
        const name = `part_${hash('sha1', expression).slice(0, 8)}`;
        shared.set(SHARED + name, expression);
        imports.add(`import ${name} from ${json(SHARED + name)};`);
        return name;
      };
      const bindings = buffers.map((buffer) => {
        const { name, binding, access } = buffer;
        const storageType = access === 'read_write' ? 'storage' : 'read-only-storage';
        const type = uniforms.includes(buffer) ? 'uniform' : storageType;
        const layout = share(`JSON.parse(${json(json(layoutOf(buffer.type)))})`);
        return `{ name: ${json(name)}, binding: ${binding}, type: ${json(type)}, layout: ${layout} }`;
      });
      const constants = [...sources.values()].flatMap((source) => {
        const own = [...source.matchAll(/^const (\w+) = (\d+)u?;/gm)].map(
          ([, name, value]) => `${name}: ${value}`,
        );
        return own.length > 0 ? [`...${share(`{ ${own} }`)}`] : [];
      });
      const parts = code
        .trim()
        .split(/\n\n+/)
        .map((part) => share(json(part)));
      return `${[...imports].join('\n')}
        export default {
          name: ${json(relative(ROOT, id).replace('.wgsl', '').replaceAll(sep, '/'))},
          code: [${parts}].join('\\n'),
          bindings: [${bindings}],
          overrides: ${json(overrides.map(({ name }) => name))},
          constants: { ${constants} },
        };`;
    },
  };
}
