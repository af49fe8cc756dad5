import type { Shader } from './shader.js';

/** Values for a shader's `override` constants. Those that it lacks are ignored. */
export type Overrides = Record<string, boolean>;

const compiled = new WeakMap<GPUDevice, Map<string, GPUComputePipeline>>();

/** Compiled once for each device. */
export function pipelineFor(device: GPUDevice, shader: Shader, overrides: Overrides): GPUComputePipeline {
  const constants = Object.fromEntries(
    shader.overrides.map((name) => [name, Number(overrides[name] ?? false)]),
  );
  const key = shader.name + JSON.stringify(constants);
  const pipelines = compiled.get(device) ?? new Map<string, GPUComputePipeline>();
  compiled.set(device, pipelines);
  if (!pipelines.has(key)) {
    const label = shader.name;
    const entries = shader.bindings.map(({ binding, kind }) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type: kind },
    }));
    const layout = device.createPipelineLayout({
      bindGroupLayouts: [device.createBindGroupLayout({ entries })],
    });
    const module = device.createShaderModule({ label, code: shader.code });
    pipelines.set(key, device.createComputePipeline({ label, layout, compute: { module, constants } }));
  }
  return pipelines.get(key)!;
}
