/** Where a WGSL type keeps its parts, in bytes. */
export interface Layout {
  size: number;
  members?: Record<string, Layout & { offset: number }>;
  stride?: number;
  element?: Layout;
  float?: boolean;
}

export interface Binding {
  name: string;
  binding: number;
  kind: GPUBufferBindingType;
  layout: Layout;
}

/** What importing a .wgsl file gives: see scripts/wgsl-plugin.ts. */
export interface Shader {
  name: string;
  code: string;
  /** The buffers that its entry points use. */
  bindings: Binding[];
  overrides: string[];
  /** Every `const` that is a plain whole number. */
  constants: Record<string, number>;
}

/** Joins a shader's files, and numbers the bindings that they leave as `@binding(auto)`. */
export function link(texts: string[]): Pick<Shader, 'code' | 'constants'> {
  let bindings = 0;
  const code = texts.join('\n').replaceAll('@binding(auto)', () => `@group(0) @binding(${bindings++})`);
  const constants = [...code.matchAll(/^const (\w+) = (\d+)u?;/gm)].map(([, name, value]) => [name, +value]);
  return { code, constants: Object.fromEntries(constants) };
}
