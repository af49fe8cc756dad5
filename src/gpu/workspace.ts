// Buffers by the names that the shaders give them, and dispatches bound to those.
import { JostleError } from '../model/errors.js';
import { objectWith, parse } from '../scene/parse.js';
import { assertNotLost, checked, deviceLost } from './faults.js';
import { layoutOf, memberOf, pack, type Value } from './layout.js';
import { pipelineFor, type Overrides } from './pipelines.js';
import type { Shader } from './shader.js';

export const MOST_WORKGROUPS = 65_535;

/** A stage, ready to encode. */
export interface Dispatch {
  name: string;
  pipeline: GPUComputePipeline;
  bindGroup: GPUBindGroup;
  workgroups: [number, number];
  /** Whether it is one slice of a long job. Some systems time a whole submit, so it ends one. */
  isSlice?: boolean;
}

export interface StageOptions {
  /** Buffers that stand in for those of the shader's names: another of the workspace, or a caller's. */
  bind?: Record<string, string | GPUBufferBinding>;
  /** Uniforms that belong to this dispatch alone. */
  uniforms?: Record<string, Value>;
  overrides?: Overrides;
}

/** Enough workgroups for `invocations`, as `index_of` in shaders/lib/invocation.wgsl numbers them. */
export function covering(shader: Shader, invocations: number): [number, number] {
  const workgroups = Math.ceil(invocations / shader.constants.GROUP);
  const rows = Math.ceil(workgroups / MOST_WORKGROUPS);
  return [Math.ceil(workgroups / rows), rows];
}

const anEncoder = objectWith<GPUCommandEncoder>('beginComputePass', 'a GPUCommandEncoder');

/** Refuses what a caller passes in place of an encoder. */
export function assertEncoder(encoder: GPUCommandEncoder): void {
  parse(anEncoder, encoder, 'The encoder');
}

export function encodeDispatches(
  encoder: GPUCommandEncoder,
  dispatches: Dispatch[],
  times = 1,
  descriptor?: GPUComputePassDescriptor,
): void {
  const pass = encoder.beginComputePass(descriptor);
  for (let k = 0; k < times; k++) {
    for (const { pipeline, bindGroup, workgroups } of dispatches) {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindGroup);
      pass.dispatchWorkgroups(workgroups[0], workgroups[1]);
    }
  }
  pass.end();
}

/** Splits dispatches after each slice. */
export function bySubmit(dispatches: Dispatch[]): Dispatch[][] {
  const ends = dispatches.flatMap(({ isSlice }, k) => (isSlice ? [k + 1] : []));
  return [0, ...ends].map((start, k) => dispatches.slice(start, ends[k])).filter(({ length }) => length > 0);
}

export class Workspace {
  private readonly buffers = new Map<string, GPUBuffer>();
  private destroyed = false;

  constructor(readonly device: GPUDevice) {}

  get bytes(): number {
    return [...this.buffers.values()].reduce((sum, { size }) => sum + size, 0);
  }

  buffer(name: string): GPUBuffer {
    const buffer = this.buffers.get(name);
    if (!buffer) throw new Error(`There is no buffer "${name}".`);
    return buffer;
  }

  /** A new buffer of zeros, in place of any with this name. */
  allocate(name: string, size: number): GPUBuffer {
    this.assertAlive();
    const { STORAGE, UNIFORM, VERTEX, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = STORAGE | UNIFORM | VERTEX | COPY_SRC | COPY_DST;
    this.free(name);
    this.buffers.set(name, this.device.createBuffer({ label: name, size, usage }));
    return this.buffer(name);
  }

  free(name: string): void {
    this.buffers.get(name)?.destroy();
    this.buffers.delete(name);
  }

  /** Overwrites the start of a buffer, which is made if it is missing or too small. */
  write(name: string, data: ArrayBuffer): void {
    if ((this.buffers.get(name)?.size ?? -1) < data.byteLength) this.allocate(name, data.byteLength);
    this.device.queue.writeBuffer(this.buffer(name), 0, data);
  }

  /** The same for a value, laid out as `shader` declares it. */
  set(shader: Shader, name: string, value: Value): void {
    this.write(name, pack(layoutOf(shader, name), value));
  }

  /** Overwrites one word of a struct, and leaves the rest as the GPU has it. */
  setMember(shader: Shader, name: string, member: string, value: number): void {
    const { offset } = memberOf(layoutOf(shader, name), member);
    this.device.queue.writeBuffer(this.buffer(name), offset, Uint32Array.of(value));
  }

  stage(shader: Shader, workgroups: [number, number], options: StageOptions = {}): Dispatch {
    const { bind = {}, uniforms = {}, overrides = {} } = options;
    const entries = shader.bindings.map(({ name, binding, layout }) => {
      let source = bind[name] ?? name;
      if (name in uniforms) {
        source = `${name} ${JSON.stringify(uniforms[name])}`;
        if (!this.buffers.has(source)) this.write(source, pack(layout, uniforms[name]));
      }
      return { binding, resource: typeof source === 'string' ? { buffer: this.buffer(source) } : source };
    });
    const pipeline = pipelineFor(this.device, shader, overrides);
    const bindGroup = this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    return { name: shader.name, pipeline, bindGroup, workgroups };
  }

  submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  run(dispatches: Dispatch[], times = 1): void {
    if (!dispatches.some(({ isSlice }) => isSlice))
      return this.submit((encoder) => encodeDispatches(encoder, dispatches, times));
    const pieces = bySubmit(dispatches);
    for (let k = 0; k < times; k++) {
      for (const piece of pieces) this.submit((encoder) => encodeDispatches(encoder, piece));
    }
  }

  /**
   * Runs `commands`, then reads the named buffers. Everything is queued before this returns its promise,
   * and an error in any of it rejects, so that no failure reads as zeros.
   */
  async fetch(names: string[], commands?: () => void): Promise<ArrayBuffer[]> {
    this.assertAlive();
    const { device } = this;
    const copies: GPUBuffer[] = [];
    let mapped: Promise<boolean> | undefined;
    try {
      await checked(device, () => {
        commands?.();
        this.submit((encoder) => {
          for (const source of names.map((name) => this.buffer(name))) {
            const copy = device.createBuffer({
              size: source.size,
              usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
            });
            encoder.copyBufferToBuffer(source, 0, copy, 0, source.size);
            copies.push(copy);
          }
        });
        mapped = Promise.all(copies.map((copy) => copy.mapAsync(GPUMapMode.READ))).then(
          () => true,
          () => false,
        );
      });
      if (!(await mapped)) throw deviceLost(device);
      assertNotLost(device);
      this.assertAlive();
      return copies.map((copy) => copy.getMappedRange().slice(0));
    } finally {
      for (const copy of copies) copy.destroy();
    }
  }

  destroy(): void {
    this.destroyed = true;
    for (const buffer of this.buffers.values()) buffer.destroy();
    this.buffers.clear();
  }

  private assertAlive(): void {
    if (this.destroyed) throw new JostleError('destroyed', 'The simulation has been destroyed.');
  }
}
