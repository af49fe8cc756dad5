// Reads and writes WGSL values by their reflected layout, so that no offset is written by hand.

/** Where a WGSL type keeps its parts, in bytes. An open-ended array has size 0. */
export interface WgslLayout {
  size: number;
  members?: Record<string, WgslLayout & { offset: number }>;
  stride?: number;
  element?: WgslLayout;
  float?: boolean;
}

/** What importing a .wgsl file gives: see scripts/wgsl-plugin.ts. */
export interface Shader {
  name: string;
  code: string;
  bindings: { name: string; binding: number; type: GPUBufferBindingType; layout: WgslLayout }[];
  overrides: string[];
  /** Every `const` that is a plain whole number, in the files that it draws on. */
  constants: Record<string, number>;
}

/** A WGSL value: numbers for scalars, lists for vectors and arrays, objects with the members' names for structs. */
export type Value = number | boolean | readonly Value[] | { readonly [member: string]: Value };

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, '_$&').toLowerCase();

export function layoutOf(shader: Shader, buffer: string): WgslLayout {
  const binding = shader.bindings.find(({ name }) => name === buffer);
  if (!binding) throw new Error(`${shader.name}.wgsl does not use "${buffer}".`);
  return binding.layout;
}

export function memberOf(layout: WgslLayout, name: string): WgslLayout & { offset: number } {
  const member = layout.members?.[name];
  if (!member) throw new Error(`The WGSL struct has no member "${name}".`);
  return member;
}

export function writeValue(view: DataView, at: number, layout: WgslLayout, value: Value): void {
  if (typeof value !== 'object') {
    view[layout.float ? 'setFloat32' : 'setInt32'](at, Number(value), true);
  } else if (Array.isArray(value)) {
    value.forEach((item, k) =>
      writeValue(view, at + k * (layout.stride ?? 4), layout.element ?? layout, item),
    );
  } else {
    for (const [name, item] of Object.entries(value)) {
      const member = memberOf(layout, name);
      writeValue(view, at + member.offset, member, item);
    }
  }
}

/** Those numbers and flags of `object` that the struct has a member for: `lookBack` becomes `look_back`. */
export function membersFrom({ members }: WgslLayout, object: object): Record<string, Value> {
  const values: Record<string, Value> = {};
  for (const [name, value] of Object.entries(object))
    if (members![snakeCase(name)] && ['number', 'boolean'].includes(typeof value))
      values[snakeCase(name)] = value;
  return values;
}

/** In bytes. `length` is that of an open-ended array, which may be the last member of a struct. */
export function sizeOf(layout: WgslLayout, length: number): number {
  const last = Object.values(layout.members ?? {}).at(-1);
  // A binding must cover its struct's padding, which 32 elements always do.
  if (last?.size === 0) return last.offset + last.stride! * Math.max(length, 32);
  return layout.size || layout.stride! * length;
}

/** Members that `value` leaves out are 0. */
export function pack(layout: WgslLayout, value: Value): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(sizeOf(layout, (value as Value[]).length ?? 0)));
  writeValue(view, 0, layout, value);
  return view.buffer;
}

/** In 32-bit words: the stride of an array, and where each member of its structs lies. For tight loops. */
export function wordsOf({ stride = 0, element }: WgslLayout): Record<string, number> {
  const members = Object.entries(element?.members ?? {}).map(([name, { offset }]) => [name, offset / 4]);
  return { ...Object.fromEntries(members), stride: stride / 4 };
}

/** The first word of each member of a struct. */
export function unpack(layout: WgslLayout, bytes: ArrayBuffer): Record<string, number> {
  const words = new Uint32Array(bytes);
  return Object.fromEntries(
    Object.entries(layout.members ?? {}).map(([name, { offset }]) => [name, words[offset / 4]]),
  );
}

/** The WGSL constant that goes by a TypeScript name: WALL_COLLISIONS for wallCollisions. */
export function constantFor(shader: Shader, name: string): number {
  const constant = shader.constants[snakeCase(name).toUpperCase()];
  if (constant === undefined) throw new Error(`${shader.name}.wgsl has no constant for "${name}".`);
  return constant;
}
