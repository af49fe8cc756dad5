import type { Rules } from '../model/rules.js';
import type { Shader } from './layout.js';

/** The values of the `override` constants in shaders/lib/variants.wgsl. */
export type Variant = { RULES: Rules } & Record<
  'HEATED' | 'OBSTACLES' | 'KINETIC' | 'LEVELS' | 'FOLDED' | 'BY_PRIORITY',
  boolean
>;

const compiled = new WeakMap<GPUDevice, Map<string, GPUComputePipeline>>();

/** Compiled once for each device, and for each value of the overrides that the shader uses. */
export function pipelineFor(
  device: GPUDevice,
  shader: Shader,
  variant: Partial<Variant>,
): GPUComputePipeline {
  const constants = Object.fromEntries(
    shader.overrides.map((name) => [name, Number(variant[name as keyof Variant])]),
  );
  const key = shader.name + JSON.stringify(constants);
  const pipelines = compiled.get(device) ?? new Map<string, GPUComputePipeline>();
  compiled.set(device, pipelines);
  if (!pipelines.has(key)) {
    const label = shader.name;
    const entries = shader.bindings.map(({ binding, type }) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type },
    }));
    const layout = device.createPipelineLayout({
      bindGroupLayouts: [device.createBindGroupLayout({ entries })],
    });
    const module = device.createShaderModule({ label, code: shader.code });
    pipelines.set(key, device.createComputePipeline({ label, layout, compute: { module, constants } }));
  }
  return pipelines.get(key)!;
}
