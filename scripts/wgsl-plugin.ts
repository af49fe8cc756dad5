// Turns an imported .wgsl file into a Shader: includes resolved, bindings numbered, layouts reflected.
// Reflecting at build time keeps wgsl_reflect out of the library.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';
import type { ArrayInfo, StructInfo, TypeInfo, VariableInfo } from 'wgsl_reflect';
import { link, type Binding, type Layout, type Shader } from '../src/gpu/shader.js';

const LINKER = resolve(import.meta.dirname, '../src/gpu/shader.ts');

// The package's Node entry is CommonJS in an ES module folder, which Node cannot load.
const moduleBuild = 'wgsl_reflect/wgsl_reflect.module.js';
const { WgslReflect, ResourceType } = (await import(moduleBuild)) as typeof import('wgsl_reflect');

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
  return { size: type.size, float: /f$|f32/.test(type.getTypeName()) };
}

function bindingOf({ name, binding, resourceType, access, type }: VariableInfo): Binding {
  const storage = access === 'read_write' ? 'storage' : 'read-only-storage';
  const kind = resourceType === ResourceType.Uniform ? 'uniform' : storage;
  return { name, binding, kind, layout: layoutOf(type) };
}

function reflect(path: string, files: string[]): Omit<Shader, 'code'> {
  const code = link(files.map(ownCode));
  const { entry, overrides } = new WgslReflect(code);
  const used = [...entry.compute, ...entry.vertex, ...entry.fragment].flatMap(({ resources }) => resources);
  const constants = [...code.matchAll(/^const (\w+) = (\d+)u?;/gm)].map(([, name, value]) => [name, +value]);
  return {
    name: path.replace(/^.*[\\/]|\.wgsl$/g, ''),
    bindings: [...new Set(used)].map(bindingOf),
    overrides: overrides.map(({ name }) => name),
    constants: Object.fromEntries(constants),
  };
}

export function wgsl(): Plugin {
  return {
    name: 'wgsl',
    load(path) {
      // Each file's text is a module of its own, so that a bundle holds shared code once.
      if (path.endsWith('.wgsl?text')) return `export default ${JSON.stringify(ownCode(path.slice(0, -5)))};`;
      if (!path.endsWith('.wgsl')) return;
      const files = [...filesOf(path)];
      for (const file of files) this.addWatchFile(file);
      return [
        `import { link } from ${JSON.stringify(LINKER)};`,
        ...files.map((file, k) => `import text${k} from ${JSON.stringify(`${file}?text`)};`),
        `const shader = JSON.parse(${JSON.stringify(JSON.stringify(reflect(path, files)))});`,
        `shader.code = link([${files.map((_, k) => `text${k}`).join(', ')}]);`,
        'export default shader;',
      ].join('\n');
    },
  };
}
