// Turns an imported .wgsl file into a Shader: includes resolved, bindings numbered, layouts reflected.
// Reflecting at build time keeps wgsl_reflect out of the library.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';
import type { ArrayInfo, StructInfo, TypeInfo, VariableInfo } from 'wgsl_reflect';
import type { Binding, Layout, Shader } from '../src/gpu/shader.js';

// The package's Node entry is CommonJS in an ES module folder, which Node cannot load.
const moduleBuild = 'wgsl_reflect/wgsl_reflect.module.js';
const { WgslReflect, ResourceType } = (await import(moduleBuild)) as typeof import('wgsl_reflect');

function withIncludes(path: string, seen: Set<string>): string {
  if (seen.has(path)) return '';
  seen.add(path);
  return readFileSync(path, 'utf8').replace(/^#include "(.+)"$/gm, (_, name: string) =>
    withIncludes(resolve(dirname(path), name), seen),
  );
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

function compile(path: string, seen: Set<string>): Shader {
  let bindings = 0;
  const code = withIncludes(path, seen)
    .replace(/\s*\/\/.*$/gm, '')
    .replace(/^\s+/gm, '')
    .replaceAll('@binding(auto)', () => `@group(0) @binding(${bindings++})`);
  const { entry, overrides } = new WgslReflect(code);
  const used = [...entry.compute, ...entry.vertex, ...entry.fragment].flatMap(({ resources }) => resources);
  const constants = [...code.matchAll(/^const (\w+) = (\d+)u?;/gm)].map(([, name, value]) => [name, +value]);
  return {
    name: path.replace(/^.*[\\/]|\.wgsl$/g, ''),
    code,
    bindings: [...new Set(used)].map(bindingOf),
    overrides: overrides.map(({ name }) => name),
    constants: Object.fromEntries(constants),
  };
}

export function wgsl(): Plugin {
  return {
    name: 'wgsl',
    load(path) {
      if (!path.endsWith('.wgsl')) return;
      const files = new Set<string>();
      const shader = compile(path, files);
      for (const file of files) this.addWatchFile(file);
      return `export default JSON.parse(${JSON.stringify(JSON.stringify(shader))});`;
    },
  };
}
