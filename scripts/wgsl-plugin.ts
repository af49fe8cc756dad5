// Turns an imported .wgsl file into a Shader: includes resolved, bindings numbered, layouts reflected.
// Reflecting at build time keeps wgsl_reflect out of the library.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';
import type { ArrayInfo, StructInfo, TypeInfo, VariableInfo } from 'wgsl_reflect';
import { link, type Binding, type Layout } from '../src/gpu/shader.js';

const LINKER = resolve(import.meta.dirname, '../src/gpu/shader.ts');

// The package's Node entry is CommonJS in an ES module folder, which Node cannot load.
const moduleBuild = 'wgsl_reflect/wgsl_reflect.module.js';
const { WgslReflect, ResourceType } = (await import(moduleBuild)) as typeof import('wgsl_reflect');

const LAYOUT = 'virtual:layout-';
const json = JSON.stringify;
const INCLUDE = /^#include "(.+)"$/gm;

/** A file's own code, without comments and indentation. */
const ownCode = (path: string): string =>
  readFileSync(path, 'utf8')
    .replace(INCLUDE, '')
    .replace(/\s*\/\/.*$/gm, '')
    .replace(/^\s+/gm, '');

/** A file and all that it includes, each once. WGSL does not mind their order. */
function filesOf(path: string, files = new Set<string>()): Set<string> {
  if (files.has(path)) return files;
  files.add(path);
  for (const [, name] of readFileSync(path, 'utf8').matchAll(INCLUDE))
    filesOf(resolve(dirname(path), name), files);
  return files;
}

function layoutOf(type: TypeInfo): Layout {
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

function bindingOf({ name, binding, resourceType, access, type }: VariableInfo): Binding {
  const storage = access === 'read_write' ? 'storage' : 'read-only-storage';
  const kind = resourceType === ResourceType.Uniform ? 'uniform' : storage;
  return { name, binding, kind, layout: layoutOf(type) };
}

function shaderModule(path: string, files: string[], layouts: Map<string, string>): string {
  const { entry, overrides } = new WgslReflect(link(files.map(ownCode)).code);
  const used = [...entry.compute, ...entry.vertex, ...entry.fragment].flatMap(({ resources }) => resources);
  const imports = files.map((file, k) => `import text${k} from ${json(`${file}?text`)};`);
  const bindings = [...new Set(used)].map(bindingOf).map(({ name, binding, kind, layout }) => {
    const id = LAYOUT + hash('sha1', json(layout)).slice(0, 8);
    layouts.set(id, json(layout));
    imports.push(`import layout${binding} from ${json(id)};`);
    return `{ name: ${json(name)}, binding: ${binding}, kind: ${json(kind)}, layout: layout${binding} }`;
  });
  return `import { link } from ${json(LINKER)};
    ${imports.join('\n')}
    export default {
      name: ${json(basename(path, '.wgsl'))},
      bindings: [${bindings}],
      overrides: ${json(overrides.map(({ name }) => name))},
      ...link([${files.map((_, k) => `text${k}`)}]),
    };`;
}

/** Each file's text and each layout is a module of its own, so that a bundle holds what stages share once. */
export function wgsl(): Plugin {
  const layouts = new Map<string, string>();
  return {
    name: 'wgsl',
    resolveId: (id) => (id.startsWith(LAYOUT) ? id : undefined),
    load(id) {
      if (layouts.has(id)) return `export default JSON.parse(${json(layouts.get(id))});`;
      if (id.endsWith('.wgsl?text')) return `export default ${json(ownCode(id.replace(/\?text$/, '')))};`;
      if (!id.endsWith('.wgsl')) return;
      const files = [...filesOf(id)];
      for (const file of files) this.addWatchFile(file);
      return shaderModule(id, files, layouts);
    },
  };
}
