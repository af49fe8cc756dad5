import { covering, encodeDispatches } from '../gpu/dispatch.js';
import { assertNotLost } from '../gpu/faults.js';
import { Handle, Workspace } from '../gpu/workspace.js';
import type { GpuWorld } from '../gpu/world.js';
import { JostleError, badInput } from '../model/errors.js';
import type { CapsuleMap } from '../model/parameters.js';
import { keys, objectWith, oneOf, parse } from '../scene/parse.js';
import type { Vector } from '../scene/schema.js';
import { checkedEncoder } from '../simulation/export.js';
import type { Run } from '../simulation/run.js';
import { runOf, type Simulation } from '../simulation/simulation.js';
import { OBSTACLE_WORDS, layersFor, obstacleVertices, type Layers } from './layers.js';
import type { DrawOptions } from './options.js';
import { shaders } from './shaders.js';
import { fieldCells, pictureOf, startingTopSpeed, type Picture } from './view.js';

/** Those that every device can draw into with blending. */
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
  readonly #world: GpuWorld;
  readonly #own: Workspace;
  readonly #buffers: Record<'tints' | 'sums' | 'field' | 'obstacles', Handle>;
  readonly #views: Handle[] = [];
  readonly #layers: Layers;
  readonly #linearLight: boolean;
  readonly #cellCount: number;
  readonly #topSpeed: number;
  #obstacles: { map?: CapsuleMap; count: number } = { count: 0 };
  #draws = 0;
  #destroyed = false;

  /** Use `createRenderer`. */
  constructor(simulation: Simulation, format: GPUTextureFormat) {
    const run = (this.#run = runOf(simulation));
    run.assertUsable();
    if (!run.gpu)
      throw badInput('createRenderer() needs the GPU back end, and this simulation runs on the CPU.');
    this.#world = run.gpu.world;
    this.#own = new Workspace(this.#world.device);
    this.#layers = layersFor(this.#world.device, format);
    this.#linearLight = format.endsWith('-srgb');
    this.#topSpeed = startingTopSpeed(run);
    const [columns, rows] = fieldCells(run);
    this.#cellCount = columns * rows;
    this.#buffers = {
      ...this.#own.declare(shaders.tint, { tints: this.#world.capacity }),
      ...this.#own.declare(shaders.smoothField, { sums: this.#cellCount, field: this.#cellCount }),
      obstacles: new Handle(this.#own, 'obstacles', { size: 0, stride: 4 * OBSTACLE_WORDS }).allocate(0),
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
    this.#paint(encoder, isTexture ? target.createView() : target, picture, view);
  }

  /** Frees the renderer's own buffers. The simulation goes on. */
  destroy(): void {
    this.#destroyed = true;
    this.#own.destroy();
  }

  #loadObstacles(): void {
    const map = this.#run.timeline.params.obstacles;
    if (map === this.#obstacles.map) return;
    const vertices = map ? obstacleVertices(map) : new Int32Array();
    this.#buffers.obstacles.write(vertices.buffer);
    this.#obstacles = { map, count: vertices.length / OBSTACLE_WORDS };
  }

  #color(encoder: GPUCommandEncoder, { hasField }: Picture, view: Handle): void {
    const bind = { ...this.#world.buffers, ...this.#buffers, view };
    const { tint, smoothField } = shaders;
    if (hasField) encoder.clearBuffer(bind.sums.buffer);
    encodeDispatches(encoder, [
      this.#own.stage(tint, covering(tint, this.#world.capacity), { bind }),
      ...(hasField ? [this.#own.stage(smoothField, covering(smoothField, this.#cellCount), { bind })] : []),
    ]);
  }

  #paint(encoder: GPUCommandEncoder, target: GPUTextureView, { images }: Picture, view: Handle): void {
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target, loadOp: 'clear', storeOp: 'store' }],
    });
    const { tints, field, obstacles } = this.#buffers;
    const use = (layer: keyof Layers, ...vertices: Handle[]): void => {
      const pipeline = this.#layers[layer];
      const entries = shaders[layer].bindings.map(({ name, binding }) => ({
        binding,
        resource: { buffer: (name === 'view' ? view : field).buffer },
      }));
      pass.setPipeline(pipeline);
      pass.setBindGroup(
        0,
        this.#world.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      );
      vertices.forEach(({ buffer }, slot) => pass.setVertexBuffer(slot, buffer));
    };
    use('backdrop');
    pass.draw(CORNERS);
    use('discs', this.#world.buffers.shapes, tints);
    for (const image of images) pass.draw(CORNERS, this.#world.count, CORNERS * image);
    if (this.#obstacles.count > 0) {
      use('obstacles', obstacles);
      pass.draw(CORNERS, this.#obstacles.count);
    }
    pass.end();
  }
}

/** `format` is that of the textures to paint. The simulation must be on the GPU back end. */
export function createRenderer(simulation: Simulation, options: { format: GPUTextureFormat }): Renderer {
  return new Renderer(simulation, parse(keys({ format: oneOf(FORMATS) }), options, 'The options').format);
}
