import { assertNotLost } from '../gpu/faults.js';
import { layoutOf, pack } from '../gpu/layout.js';
import type { Rig } from '../gpu/rig.js';
import type { Shader } from '../gpu/shader.js';
import { Workspace, assertEncoder, covering, encodeDispatches, type Dispatch } from '../gpu/workspace.js';
import { JostleError, badInput } from '../model/errors.js';
import type { CapsuleMap } from '../model/parameters.js';
import { keys, objectWith, oneOf, parse } from '../scene/parse.js';
import type { Vector } from '../scene/schema.js';
import type { Run } from '../simulation/run.js';
import { runOf, type Simulation } from '../simulation/simulation.js';
import { OBSTACLE_WORDS, layersFor, obstacleVertices, type Layers } from './layers.js';
import { shaders } from './shaders.js';
import { fieldCells, pictureOf, startingTopSpeed, type DrawOptions, type Picture } from './view.js';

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
  readonly #rig: Rig;
  readonly #own: Workspace;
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
    this.#rig = run.gpu.rig;
    this.#own = new Workspace(this.#rig.device);
    this.#layers = layersFor(this.#rig.device, format);
    this.#linearLight = format.endsWith('-srgb');
    this.#topSpeed = startingTopSpeed(run);
    const [columns, rows] = fieldCells(run);
    this.#cellCount = columns * rows;
    this.#own.allocate('tints', layoutOf(shaders.tint, 'tints').stride! * simulation.count);
    for (const name of ['sums', 'field'])
      this.#own.allocate(name, layoutOf(shaders.smoothField, name).stride! * this.#cellCount);
  }

  /** Paints all of `target`, with the discs as they stand at this point of the encoder. */
  draw(encoder: GPUCommandEncoder, target: GPUTextureView | GPUTexture, options: DrawOptions = {}): void {
    if (this.#destroyed) throw new JostleError('destroyed', 'The renderer has been destroyed.');
    this.#run.assertUsable();
    assertNotLost(this.#rig.device);
    assertEncoder(encoder);
    parse(aTarget, target, 'The target');
    const isTexture = 'createView' in target;
    const size: Vector | undefined = isTexture ? [target.width, target.height] : undefined;
    const picture = pictureOf(this.#run, options, { size, topSpeed: this.#topSpeed });
    const view = `view ${this.#draws++ % DRAWS_A_SUBMIT}`;
    this.#own.write(
      view,
      pack(layoutOf(shaders.tint, 'view'), { ...picture.view, linear_light: this.#linearLight }),
    );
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
    this.#own.write('obstacles', vertices.buffer);
    this.#obstacles = { map, count: vertices.length / OBSTACLE_WORDS };
  }

  #color(encoder: GPUCommandEncoder, { hasField }: Picture, view: string): void {
    const borrowed = ['bodies', 'velocities', 'traits', 'control'].map((name) => [
      name,
      { buffer: this.#rig.buffer(name) },
    ]);
    const bind = { ...Object.fromEntries(borrowed), view };
    const over = (shader: Shader, count: number): Dispatch =>
      this.#own.stage(shader, covering(shader, count), { bind });
    if (hasField) encoder.clearBuffer(this.#own.buffer('sums'));
    encodeDispatches(encoder, [
      over(shaders.tint, this.#rig.count),
      ...(hasField ? [over(shaders.smoothField, this.#cellCount)] : []),
    ]);
  }

  #paint(encoder: GPUCommandEncoder, target: GPUTextureView, { images }: Picture, view: string): void {
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target, loadOp: 'clear', storeOp: 'store' }],
    });
    const use = (layer: keyof Layers, ...vertices: GPUBuffer[]): void => {
      const pipeline = this.#layers[layer];
      const entries = shaders[layer].bindings.map(({ name, binding }) => ({
        binding,
        resource: { buffer: this.#own.buffer(name === 'view' ? view : name) },
      }));
      pass.setPipeline(pipeline);
      pass.setBindGroup(
        0,
        this.#rig.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      );
      vertices.forEach((buffer, slot) => pass.setVertexBuffer(slot, buffer));
    };
    use('backdrop');
    pass.draw(CORNERS);
    use('discs', this.#rig.buffer('bodies'), this.#own.buffer('tints'));
    for (const image of images) pass.draw(CORNERS, this.#rig.count, CORNERS * image);
    if (this.#obstacles.count > 0) {
      use('obstacles', this.#own.buffer('obstacles'));
      pass.draw(CORNERS, this.#obstacles.count);
    }
    pass.end();
  }
}

/** `format` is that of the textures to paint. The simulation must be on the GPU back end. */
export function createRenderer(simulation: Simulation, options: { format: GPUTextureFormat }): Renderer {
  return new Renderer(simulation, parse(keys({ format: oneOf(FORMATS) }), options, 'The options').format);
}
