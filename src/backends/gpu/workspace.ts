// A set of buffers on a device, and the commands that use them.
import { JostleError } from '../../core/errors.js';
import { bySubmit, encodeDispatches, type Dispatch } from './dispatch.js';
import { assertNotLost, checked, deviceLost } from './faults.js';
import {
  layoutOf,
  memberOf,
  pack,
  sizeOf,
  unpack,
  type WgslLayout,
  type Shader,
  type Value,
} from './layout.js';
import { pipelineFor, type Variant } from './pipelines.js';

/** A buffer and its WGSL layout. The handle lasts, while the buffer behind it may be replaced. */
export class Handle {
  buffer!: GPUBuffer;

  constructor(
    private readonly workspace: Workspace,
    private readonly label: string,
    readonly layout: WgslLayout,
  ) {}

  /** A new buffer of zeros. `length` is that of the layout's open-ended array, if it has one. */
  allocate(length = 1): this {
    this.buffer = this.workspace.replace(this.buffer, this.label, sizeOf(this.layout, length));
    return this;
  }

  /** Overwrites the start of the buffer, which is replaced if it is too small. */
  write(data: ArrayBuffer): this {
    if (this.buffer.size < data.byteLength)
      this.buffer = this.workspace.replace(this.buffer, this.label, data.byteLength);
    this.writeAt(0, data);
    return this;
  }

  /** `offset` is in bytes. */
  writeAt(offset: number, data: ArrayBuffer | Int32Array<ArrayBuffer>): void {
    // Deno 2.8 panics on an empty write.
    if (data.byteLength > 0) this.workspace.device.queue.writeBuffer(this.buffer, offset, data);
  }

  /** Makes room for so many elements, and keeps what it holds. Tells whether the buffer had to be replaced. */
  reserve(length: number): boolean {
    const [old, size] = [this.buffer, sizeOf(this.layout, length)];
    if (old.size >= size) return false;
    this.buffer = this.workspace.replace(undefined, this.label, size);
    this.workspace.submit((encoder) => encoder.copyBufferToBuffer(old, 0, this.buffer, 0, old.size));
    this.workspace.free(old);
    return true;
  }

  set(value: Value): this {
    return this.write(pack(this.layout, value));
  }

  /** Overwrites one word of a struct, and leaves the rest as the GPU has it. */
  setMember(member: string, value: number): void {
    const { offset } = memberOf(this.layout, member);
    this.workspace.device.queue.writeBuffer(this.buffer, offset, Uint32Array.of(value));
  }

  /** Runs `commands`, then reads the first word of each member of a struct. */
  async read(commands?: () => void): Promise<Record<string, number>> {
    const start = { buffer: this.buffer, size: sizeOf(this.layout, 1) };
    return unpack(this.layout, (await this.workspace.fetch([start], commands))[0]);
  }
}

export interface StageOptions {
  /** By the shader's names for them. */
  bind?: Record<string, GPUBufferBinding>;
  /** Uniforms that belong to this dispatch alone. Each distinct value keeps a small buffer for good. */
  uniforms?: Record<string, Value>;
  variant?: Partial<Variant>;
}

/** A read-back up to this size, as after every batch of steps, takes a staging buffer that is kept. */
const SMALL_READ = 1024;

export class Workspace {
  private readonly owned = new Set<GPUBuffer>();
  private readonly uniforms = new Map<string, Handle>();
  /** Small staging buffers that are free for the next read-back. */
  private readonly staging: GPUBuffer[] = [];
  isDestroyed = false;

  constructor(readonly device: GPUDevice) {}

  get bytes(): number {
    return [...this.owned].reduce((sum, { size }) => sum + size, 0);
  }

  get largestBytes(): number {
    return Math.max(...[...this.owned].map(({ size }) => size));
  }

  /** A handle for each of these buffers of a shader, with the length of its array. */
  declare<Name extends string>(shader: Shader, lengths: Record<Name, number>): Record<Name, Handle> {
    const handles = Object.entries<number>(lengths).map(([name, length]) => [
      name,
      new Handle(this, name, layoutOf(shader, name)).allocate(length),
    ]);
    return Object.fromEntries(handles);
  }

  replace(old: GPUBuffer | undefined, label: string, size: number): GPUBuffer {
    this.assertAlive();
    if (old) this.free(old);
    const { STORAGE, UNIFORM, VERTEX, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = STORAGE | UNIFORM | VERTEX | COPY_SRC | COPY_DST;
    const buffer = this.device.createBuffer({ label, size, usage });
    this.owned.add(buffer);
    return buffer;
  }

  free(buffer: GPUBuffer): void {
    if (this.owned.delete(buffer)) buffer.destroy();
  }

  stage(shader: Shader, workgroups: [number, number], options: StageOptions = {}): Dispatch {
    const { bind = {}, uniforms = {}, variant = {} } = options;
    const entries = shader.bindings.map(({ name, binding, layout }) => {
      const { buffer, size } = name in uniforms ? this.uniform(name, layout, uniforms[name]) : bind[name];
      return { binding, resource: { buffer, size } };
    });
    const pipeline = pipelineFor(this.device, shader, variant);
    const bindGroup = this.device.createBindGroup({ layout: pipeline.bindings, entries });
    return { name: shader.name.split('/').at(-1)!, pipeline, bindGroup, workgroups };
  }

  submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  run(dispatches: Dispatch[], times = 1): void {
    if (!dispatches.some(({ isSlice }) => isSlice))
      return this.submit((encoder) => encodeDispatches(encoder, dispatches, times));
    for (let k = 0; k < times; k++) {
      for (const piece of bySubmit(dispatches)) this.submit((encoder) => encodeDispatches(encoder, piece));
    }
  }

  /**
   * Runs `commands`, then reads handles or parts of buffers. Everything is queued before this returns its promise,
   * and an error in any of it rejects, so that no failure reads as zeros.
   */
  async fetch(sources: GPUBufferBinding[], commands?: () => void): Promise<ArrayBuffer[]> {
    this.assertAlive();
    const { device } = this;
    const copies: GPUBuffer[] = [];
    const sizes: number[] = [];
    let isRead = false;
    let mapped: Promise<boolean> | undefined;
    try {
      await checked(device, () => {
        commands?.();
        this.submit((encoder) => {
          for (const { buffer, offset = 0, size = buffer.size - offset } of sources) {
            const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
            const kept = size <= SMALL_READ ? this.staging.pop() : undefined;
            copies.push(kept ?? device.createBuffer({ size: Math.max(size, SMALL_READ), usage }));
            sizes.push(size);
            encoder.copyBufferToBuffer(buffer, offset, copies.at(-1)!, 0, size);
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
      isRead = true;
      return copies.map((copy, k) => copy.getMappedRange().slice(0, sizes[k]));
    } finally {
      for (const copy of copies) {
        if (isRead && copy.size === SMALL_READ) {
          copy.unmap();
          this.staging.push(copy);
        } else copy.destroy();
      }
    }
  }

  destroy(): void {
    this.isDestroyed = true;
    for (const buffer of [...this.owned, ...this.staging.splice(0)]) buffer.destroy();
    this.owned.clear();
  }

  private uniform(name: string, layout: WgslLayout, value: Value): GPUBufferBinding {
    const key = name + JSON.stringify(value);
    if (!this.uniforms.has(key)) this.uniforms.set(key, new Handle(this, name, layout).allocate().set(value));
    return this.uniforms.get(key)!;
  }

  private assertAlive(): void {
    if (this.isDestroyed) throw new JostleError('destroyed', 'The simulation has been destroyed.');
  }
}
