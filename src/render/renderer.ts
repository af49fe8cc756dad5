import type { BondOrderSearch } from '../backends/gpu/bond-order.js';
import { covering, encodeDispatches } from '../backends/gpu/dispatch.js';
import { checkedEncoder } from '../backends/gpu/export-targets.js';
import { assertNotLost } from '../backends/gpu/faults.js';
import { Handle, Workspace } from '../backends/gpu/workspace.js';
import type { GpuWorld } from '../backends/gpu/world.js';
import { JostleError, badInput } from '../core/errors.js';
import { keys, objectWith, oneOf, parse } from '../core/parse.js';
import { BOND_WORDS } from '../physics/forces/bonds.js';
import type { CapsuleMap } from '../physics/parameters.js';
import type { Vector } from '../scene/schema.js';
import type { Run } from '../simulation/run.js';
import { needsGpu, runOf, type Simulation } from '../simulation/simulation.js';
import { OBSTACLE_WORDS, bodyVertices, fixedVertices, layersFor, type Layers } from './layers.js';
import type { DrawOptions } from './options.js';
import { shaders } from './shaders.js';
import { pictureOf, startingTopSpeed, type Picture } from './view.js';

/** Those that every core device can draw into with blending. */
const FORMATS = [
  'bgra8unorm',
  'bgra8unorm-srgb',
  'rgba8unorm',
  'rgba8unorm-srgb',
  'rgb10a2unorm',
  'rgba16float',
] as const;

/** Each draw of a submit needs its own camera on the GPU. */
const DRAWS_A_SUBMIT = 16;
const CORNERS = 4;

const aTarget = objectWith<GPUTextureView>('label', 'a GPUTexture or a view of one');

/** Paints a simulation from its own buffers. Nothing is read back. */
export class Renderer {
  readonly #run: Run;
  readonly #own: Workspace;
  readonly #buffers: Record<'tints' | 'psi6' | 'obstacles' | 'bodies' | 'strokes', Handle>;
  readonly #views: Handle[] = [];
  readonly #layers: Layers;
  readonly #linearLight: boolean;
  readonly #topSpeed: number;
  readonly #lines = { strokes: 0, obstacles: 0, bodies: 0 };
  #map?: CapsuleMap;
  #bondOrderSearch?: BondOrderSearch;
  #draws = 0;
  #destroyed = false;

  /** Use `createRenderer`. */
  constructor(simulation: Simulation, format: GPUTextureFormat) {
    const run = (this.#run = runOf(simulation));
    run.assertUsable();
    if (!run.gpu) throw needsGpu('createRenderer', simulation.cpuReason);
    if (format === 'bgra8unorm-srgb' && !run.gpu.device.features.has('core-features-and-limits'))
      throw badInput(`A device in compatibility mode has no "${format}": use "rgba8unorm-srgb".`, {
        key: 'format',
      });
    this.#own = new Workspace(this.#world.device);
    this.#layers = layersFor(this.#world.device, format);
    this.#linearLight = format.endsWith('-srgb');
    this.#topSpeed = startingTopSpeed(run);
    const lines = (label: string): Handle =>
      new Handle(this.#own, label, { size: 0, stride: 4 * OBSTACLE_WORDS }).allocate(0);
    this.#buffers = {
      ...this.#own.declare(shaders.tint, { tints: 1, psi6: 1 }),
      ...this.#own.declare(shaders.bondLines, { strokes: 1 }),
      obstacles: lines('obstacles'),
      bodies: lines('bodies'),
    };
  }

  /** Paints all of `target`, with the discs as they stand at this point of the encoder. */
  draw(encoder: GPUCommandEncoder, target: GPUTextureView | GPUTexture, options: DrawOptions = {}): void {
    if (this.#destroyed) throw new JostleError('destroyed', 'The renderer has been destroyed.');
    this.#run.assertUsable();
    assertNotLost(this.#world.device);
    checkedEncoder(encoder);
    parse(aTarget, target, 'The target');
    const isTexture = 'createView' in target;
    const size: Vector | undefined = isTexture ? [target.width, target.height] : undefined;
    const picture = pictureOf(this.#run, options, { size, topSpeed: this.#topSpeed });
    const view = (this.#views[this.#draws++ % DRAWS_A_SUBMIT] ??= this.#own.declare(shaders.tint, {
      view: 1,
    }).view);
    view.set({ ...picture.view, linear_light: this.#linearLight });
    this.#loadObstacles();
    this.#color(encoder, picture, view);
    this.#traceBonds(encoder, view);
    this.#paint(encoder, isTexture ? target.createView() : target, picture, view);
  }

  /** Frees the renderer's own buffers. The simulation goes on. */
  destroy(): void {
    this.#destroyed = true;
    this.#own.destroy();
  }

  /** Not kept in a field, since a run that outgrows its buffers replaces its world. */
  get #world(): GpuWorld {
    return this.#run.gpu!.world;
  }

  #loadObstacles(): void {
    const { obstacles: map, bodies } = this.#run.derived.params;
    const load = (name: 'obstacles' | 'bodies', words: number[]): void => {
      this.#buffers[name].write(Int32Array.from(words).buffer);
      this.#lines[name] = words.length / OBSTACLE_WORDS;
    };
    if (map !== this.#map) load('obstacles', fixedVertices((this.#map = map)));
    if (bodies.length + this.#lines.bodies > 0) load('bodies', bodyVertices(this.#run));
  }

  #color(encoder: GPUCommandEncoder, { needsBondOrder }: Picture, view: Handle): void {
    this.#buffers.tints.reserve(this.#world.capacity);
    if (needsBondOrder)
      (this.#bondOrderSearch ??= this.#run.gpu!.bondOrderSearch(this.#own)).encode(
        encoder,
        this.#world,
        this.#run.scales.census,
      );
    const bind = { ...this.#world.buffers, ...this.#buffers, ...this.#bondOrderSearch?.buffers, view };
    encodeDispatches(encoder, [
      this.#own.stage(shaders.tint, covering(shaders.tint, this.#world.capacity), { bind }),
    ]);
  }

  #traceBonds(encoder: GPUCommandEncoder, view: Handle): void {
    const count = (this.#world.start.bonds?.length ?? 0) / BOND_WORDS;
    this.#lines.strokes = 2 * count;
    if (count === 0) return;
    this.#buffers.strokes.reserve(2 * count);
    const bind = { ...this.#world.buffers, ...this.#buffers, view };
    encodeDispatches(encoder, [
      this.#world.overDiscs(shaders.noteSlots),
      this.#own.stage(shaders.bondLines, covering(shaders.bondLines, count), { bind }),
    ]);
  }

  #paint(
    encoder: GPUCommandEncoder,
    target: GPUTextureView,
    { images, asPixels }: Picture,
    view: Handle,
  ): void {
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target, loadOp: 'clear', storeOp: 'store' }],
    });
    const use = (layer: keyof Layers, ...vertices: Handle[]): void => {
      const pipeline = this.#layers[layer];
      const entries = [{ binding: 0, resource: { buffer: view.buffer } }];
      pass.setPipeline(pipeline);
      pass.setBindGroup(
        0,
        this.#world.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      );
      vertices.forEach(({ buffer }, slot) => pass.setVertexBuffer(slot, buffer));
    };
    use('backdrop');
    pass.draw(CORNERS);
    use(asPixels ? 'pixels' : 'discs', this.#world.buffers.shapes, this.#buffers.tints);
    if (asPixels) pass.draw(this.#world.capacity);
    else for (const image of images) pass.draw(CORNERS, this.#world.capacity, CORNERS * image);
    for (const name of ['strokes', 'obstacles', 'bodies'] as const) {
      if (this.#lines[name] === 0) continue;
      use('obstacles', this.#buffers[name]);
      pass.draw(CORNERS, this.#lines[name]);
    }
    pass.end();
  }
}

/** `format` is that of the textures to paint. The simulation must be on the GPU back end. */
export function createRenderer(simulation: Simulation, options: { format: GPUTextureFormat }): Renderer {
  return new Renderer(simulation, parse(keys({ format: oneOf(FORMATS) }), options, 'The options').format);
}
