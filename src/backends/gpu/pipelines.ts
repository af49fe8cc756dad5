import type { Shader } from './layout.js';

/** The values of the `override` constants in shaders/lib/variants.wgsl. OPEN and BONDS only choose stages. */
export type Variant = Record<
  | 'HEATED'
  | 'WALLS'
  | 'OBSTACLES'
  | 'KINETIC'
  | 'LEVELS'
  | 'FOLDED'
  | 'INTERACTIONS'
  | 'HITS'
  | 'MOVERS'
  | 'OPEN'
  | 'INSTANT'
  | 'SPRINGS'
  | 'SPIN'
  | 'PINNED'
  | 'RESTS'
  | 'FORCES'
  | 'RANGED'
  | 'TABLES'
  | 'COHESION'
  | 'BONDS'
  | 'TOUCHES'
  | 'NOISE'
  | 'PROPELLED'
  | 'REACTS'
  | 'PASSES'
  | 'PISTONS'
  | 'FINISHED_LATER',
  boolean
>;

/** A shader for one device and variant. It is compiled on first use, unless `compile` has done so before. */
export class Pipeline {
  readonly bindings: GPUBindGroupLayout;
  private readonly descriptor: GPUComputePipelineDescriptor;
  private made?: GPUComputePipeline;
  private making?: Promise<unknown>;

  constructor(
    private readonly device: GPUDevice,
    readonly shader: Shader,
    constants: Record<string, number>,
  ) {
    const { name: label, code, bindings } = shader;
    const entries = bindings.map(({ binding, type }) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type },
    }));
    this.bindings = device.createBindGroupLayout({ entries });
    const layout = device.createPipelineLayout({ bindGroupLayouts: [this.bindings] });
    this.descriptor = {
      label,
      layout,
      compute: { module: device.createShaderModule({ label, code }), constants },
    };
  }

  get compiled(): GPUComputePipeline {
    return (this.made ??= this.device.createComputePipeline(this.descriptor));
  }

  /** The same variant of other code, which has a second group of buffers. */
  withCode(code: string, secondGroup: GPUBindGroupLayout): GPUComputePipeline {
    const { device, descriptor } = this;
    return device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [this.bindings, secondGroup] }),
      compute: { ...descriptor.compute, module: device.createShaderModule({ code }) },
    });
  }

  /** In the background, so that several compile side by side. A failure is left for `compiled` to report. */
  async compile(): Promise<void> {
    if (this.made) return;
    await (this.making ??= this.device.createComputePipelineAsync(this.descriptor).then(
      (made) => (this.made ??= made),
      () => {},
    ));
  }
}

const known = new WeakMap<GPUDevice, Map<string, Pipeline>>();

/** One for each device, and for each value of the overrides that the shader uses. */
export function pipelineFor(device: GPUDevice, shader: Shader, variant: Partial<Variant>): Pipeline {
  const constants = Object.fromEntries(
    shader.overrides.map((name) => [name, Number(variant[name as keyof Variant])]),
  );
  const key = shader.name + JSON.stringify(constants);
  const pipelines = known.get(device) ?? new Map<string, Pipeline>();
  known.set(device, pipelines);
  if (!pipelines.has(key)) pipelines.set(key, new Pipeline(device, shader, constants));
  return pipelines.get(key)!;
}
