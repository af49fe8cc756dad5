// The render pipelines, from the bottom of the picture to its top.
import { layoutOf, memberOf, type Shader } from '../backends/gpu/layout.js';
import { ONE } from '../core/arithmetic.js';
import type { CapsuleMap } from '../physics/parameters.js';
import { surveyOf } from '../scene/obstacles.js';
import { wholePosition } from '../scene/units.js';
import { settingsOf } from '../simulation/results/settings.js';
import type { Run } from '../simulation/run.js';
import { outlinesOf, withImages } from './outlines.js';
import { shaders } from './shaders.js';

export type Layers = Record<'backdrop' | 'discs' | 'pixels' | 'obstacles', GPURenderPipeline>;

/** Both ends, then the radius. */
export const OBSTACLE_WORDS = 5;

/** The map lists an obstacle in each of its cells, and has its periodic images too. */
export const fixedVertices = (map: CapsuleMap | undefined): number[] =>
  [...new Set(map?.entries)].flatMap(({ x, y, directionX, directionY, length, radius }) => [
    x,
    y,
    x + (directionX / ONE) * length,
    y + (directionY / ONE) * length,
    radius,
  ]);

/** Of the obstacles that move or hold discs inside, as they stand. */
export function bodyVertices(run: Run): number[] {
  const { units } = run.tuning;
  const { obstacles, placedObstacles, box } = settingsOf(run);
  const outlines = surveyOf(obstacles).bodies.flatMap((index) => outlinesOf(placedObstacles[index]));
  return withImages(outlines, box)
    .map(({ ends, radius }) => [
      ...ends.map((at, k) => wholePosition(units, k % 2 ? 1 : 0, at)),
      radius * units.perLength,
    ])
    .filter((words) => words.every((word) => Math.abs(word) < 2 ** 31))
    .flat();
}

function instances(
  arrayStride: number,
  first: number,
  ...parts: [GPUVertexFormat, number][]
): GPUVertexBufferLayout {
  const attributes = parts.map(([format, offset], k) => ({ format, offset, shaderLocation: first + k }));
  return { arrayStride, stepMode: 'instance', attributes };
}

function compile(device: GPUDevice, format: GPUTextureFormat): Layers {
  const over = { operation: 'add', dstFactor: 'one-minus-src-alpha' } as const;
  const blend: GPUBlendState = {
    color: { ...over, srcFactor: 'src-alpha' },
    alpha: { ...over, srcFactor: 'one' },
  };
  const layer = (
    { name: label, code }: Shader,
    buffers: GPUVertexBufferLayout[] = [],
    topology: GPUPrimitiveTopology = 'triangle-strip',
  ): GPURenderPipeline => {
    const module = device.createShaderModule({ label, code });
    return device.createRenderPipeline({
      label,
      layout: 'auto',
      vertex: { module, buffers },
      fragment: { module, targets: [{ format, blend }] },
      primitive: { topology },
    });
  };
  const shapes = layoutOf(shaders.tint, 'shapes');
  const offsetOf = (member: string): number => memberOf(shapes.element!, member).offset;
  const word = Int32Array.BYTES_PER_ELEMENT;
  const discs = [
    instances(shapes.stride!, 0, ['sint32x2', offsetOf('position')], ['sint32', offsetOf('radius')]),
    instances(layoutOf(shaders.tint, 'tints').stride!, 2, ['unorm8x4', 0]),
  ];
  const vertices = discs.map((buffer): GPUVertexBufferLayout => ({ ...buffer, stepMode: 'vertex' }));
  return {
    backdrop: layer(shaders.backdrop),
    discs: layer(shaders.discs, discs),
    pixels: layer(shaders.discs, vertices, 'point-list'),
    obstacles: layer(shaders.obstacles, [
      instances(OBSTACLE_WORDS * word, 0, ['sint32x4', 0], ['sint32', 4 * word]),
    ]),
  };
}

const compiled = new WeakMap<GPUDevice, Partial<Record<GPUTextureFormat, Layers>>>();

/** Compiled once for each device and format. */
export function layersFor(device: GPUDevice, format: GPUTextureFormat): Layers {
  const formats = compiled.get(device) ?? {};
  compiled.set(device, formats);
  return (formats[format] ??= compile(device, format));
}
