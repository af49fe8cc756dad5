import { looseObject, union } from 'valibot';
import { badInput, grouped, tooLarge } from '../model/errors.js';
import { keys, mustBe, objectWith, orNothing, parse, wholeNumber } from '../scene/parse.js';
import type { Units } from '../scene/units.js';
import { constantFor } from './layout.js';
import { overDiscs } from './methods.js';
import type { Rig } from './rig.js';
import { shaders } from './shaders.js';
import { assertEncoder, encodeDispatches } from './workspace.js';

/** A buffer with STORAGE usage. `offset` and `stride` are in bytes; by default the values lie side by side. */
export type ExportTarget = GPUBuffer | { buffer: GPUBuffer; offset?: number; stride?: number };

/** Two f32 for a position or a velocity, one for a radius, and a u32 for a type. */
export type ExportTargets = Partial<Record<'positions' | 'velocities' | 'radii' | 'types', ExportTarget>>;

const anyBuffer = objectWith<GPUBuffer>('usage', 'a GPUBuffer');
const anyTarget = orNothing(
  union(
    [anyBuffer, looseObject({ buffer: anyBuffer })],
    mustBe('a GPUBuffer, or { buffer, offset, stride }'),
  ),
);
const targetsSchema = keys({
  positions: anyTarget,
  velocities: anyTarget,
  radii: anyTarget,
  types: anyTarget,
});
const byteCount = wholeNumber(0, 2 ** 32);

export function encodeExport(
  rig: Rig,
  units: Units,
  encoder: GPUCommandEncoder,
  targets: ExportTargets,
): void {
  assertEncoder(encoder);
  const given = Object.entries(parse(targetsSchema, targets, 'The export') as ExportTargets).filter(
    ([, target]) => target,
  );
  const dispatches = given.map(([name, target]) => {
    const size = name === 'positions' || name === 'velocities' ? 8 : 4;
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
    const needed = first + apart * (rig.count - 1) + size;
    if (!(buffer.usage & GPUBufferUsage.STORAGE) || buffer.size < needed) {
      throw badInput(`The buffer for ${name} must have STORAGE usage and at least ${grouped(needed)} bytes.`);
    }
    if (needed > rig.device.limits.maxStorageBufferBindingSize) {
      throw tooLarge(
        `${name} would span ${grouped(needed)} bytes, more than the device's maxStorageBufferBindingSize.`,
      );
    }
    const format = {
      origin: name === 'positions' ? units.origin : [0, 0],
      unit: 1 / (name === 'velocities' ? units.perSpeed : units.perLength),
      property: constantFor(shaders.exportDiscs, name),
      offset: first / 4,
      stride: apart / 4,
    };
    return overDiscs(rig, shaders.exportDiscs, {
      bind: { words: { buffer, size: needed } },
      uniforms: { format },
    });
  });
  encodeDispatches(encoder, dispatches);
}
