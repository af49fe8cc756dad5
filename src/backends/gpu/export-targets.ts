// Checks what a caller hands to `encode` and `encodeExport`.
import { looseObject, union } from 'valibot';
import { COLUMNS } from '../../core/columns.js';
import { badInput, grouped, tooLarge } from '../../core/errors.js';
import { keys, mustBe, objectWith, orNothing, parse, wholeNumber } from '../../core/parse.js';
import { scaleOf, type Units } from '../../scene/units.js';
import type { ColumnExport } from './engine.js';

/** A buffer with STORAGE usage. `offset` and `stride` are in bytes; by default the values lie side by side. */
export type ExportTarget = GPUBuffer | { buffer: GPUBuffer; offset?: number; stride?: number };

/** Two f32 for a position or a velocity, one for a radius, a spin or an angle, and a u32 for a type, an id or `pinned`. */
export type ExportTargets = Partial<
  Record<'positions' | 'velocities' | 'radii' | 'types' | 'ids' | 'spins' | 'angles' | 'pinned', ExportTarget>
>;

export const anyBuffer = objectWith<GPUBuffer>('usage', 'a GPUBuffer');
export const anyTarget = union(
  [anyBuffer, looseObject({ buffer: anyBuffer })],
  mustBe('a GPUBuffer, or { buffer, offset, stride }'),
);
const targetsSchema = keys({
  positions: orNothing(anyTarget),
  velocities: orNothing(anyTarget),
  radii: orNothing(anyTarget),
  types: orNothing(anyTarget),
  ids: orNothing(anyTarget),
  spins: orNothing(anyTarget),
  angles: orNothing(anyTarget),
  pinned: orNothing(anyTarget),
});
const byteCount = wholeNumber(0, 2 ** 32);
const anEncoder = objectWith<GPUCommandEncoder>('beginComputePass', 'a GPUCommandEncoder');
const EXPORTED = {
  positions: ['x', 'y'],
  velocities: ['vx', 'vy'],
  radii: ['radius'],
  types: ['type'],
  ids: ['id'],
  spins: ['spin'],
  angles: ['angle'],
  pinned: ['pinned'],
} as const;

export const checkedEncoder = (encoder: GPUCommandEncoder): GPUCommandEncoder =>
  parse(anEncoder, encoder, 'The encoder');

/** The place of `count` values of so many words each, with its offset and stride in words. */
export function checkedTarget(
  name: string,
  target: ExportTarget,
  words: number,
  count: number,
  limits: GPUSupportedLimits,
): Pick<ColumnExport, 'target' | 'room' | 'offset' | 'stride'> {
  const size = 4 * words;
  const { buffer, offset = 0, stride = size } = 'buffer' in target ? target : { buffer: target };
  const [first, apart] = [
    parse(byteCount, offset, `${name}.offset`),
    parse(byteCount, stride, `${name}.stride`),
  ];
  if (first % 4 || apart % 4 || apart < size) {
    throw badInput(
      `The offset and stride of ${name} must be multiples of 4, and the stride at least ${size}.`,
    );
  }
  const needed = first + apart * (Math.max(1, count) - 1) + size;
  if (!(buffer.usage & GPUBufferUsage.STORAGE) || buffer.size < needed) {
    throw badInput(`The buffer for ${name} must have STORAGE usage and at least ${grouped(needed)} bytes.`);
  }
  if (needed > limits.maxStorageBufferBindingSize) {
    throw tooLarge(
      `${name} would span ${grouped(needed)} bytes, more than the device's maxStorageBufferBindingSize.`,
    );
  }
  const usable = 4 * Math.floor(Math.min(buffer.size, limits.maxStorageBufferBindingSize) / 4);
  const room = Math.floor((usable - first - size) / apart) + 1;
  return { target: { buffer, size: usable }, room, offset: first / 4, stride: apart / 4 };
}

export function checkedExports(
  targets: ExportTargets,
  count: number,
  units: Units,
  limits: GPUSupportedLimits,
): ColumnExport[] {
  const given = Object.entries(parse(targetsSchema, targets, 'The export') as ExportTargets).filter(
    ([, target]) => target,
  );
  return given.map(([name, target]) => {
    const columns = EXPORTED[name as keyof ExportTargets];
    return {
      columns,
      origin: name === 'positions' ? units.origin : [0, 0],
      unit: 1 / scaleOf(COLUMNS[columns[0]], units).per,
      ...checkedTarget(name, target, columns.length, count, limits),
    };
  });
}
