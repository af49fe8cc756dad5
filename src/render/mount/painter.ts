// Paints a canvas from a simulation on either back end.
import { badInput } from '../../core/errors.js';
import type { Simulation } from '../../simulation/simulation.js';
import { drawOnCanvas } from '../flat/draw.js';
import type { DrawOptions } from '../options.js';
import type { ColorBy } from '../palette.js';
import { createRenderer } from '../renderer.js';

export interface Painter {
  /** Fetches what a picture needs, and gives the function that paints it at once. */
  prepare(colorBy: ColorBy | undefined): Promise<(options: DrawOptions) => void>;
  destroy?(): void;
}

function gpuPainter(context: GPUCanvasContext, simulation: Simulation, device: GPUDevice): Painter {
  const format = navigator.gpu.getPreferredCanvasFormat();
  const renderer = createRenderer(simulation, { format });
  context.configure({ device, format, alphaMode: 'premultiplied' });
  return {
    async prepare() {
      await simulation.sync();
      return (options) => {
        const encoder = device.createCommandEncoder();
        renderer.draw(encoder, context.getCurrentTexture(), options);
        device.queue.submit([encoder.finish()]);
      };
    },
    destroy() {
      renderer.destroy();
      context.unconfigure();
    },
  };
}

const flatPainter = (context: CanvasRenderingContext2D, simulation: Simulation): Painter => ({
  async prepare(colorBy) {
    // Asked for together, so that no edit comes between them.
    const [discs, bonds, stepsSinceCollision, order] = await Promise.all([
      simulation.read(),
      simulation.bonds(),
      colorBy === 'collision' ? simulation.stepsSinceCollision() : undefined,
      colorBy === 'order' ? simulation.bondOrder() : undefined,
    ]);
    const frame = { ...discs, bonds, stepsSinceCollision, bondOrder: order?.local };
    return (options) => drawOnCanvas(context, frame, simulation.settings, options);
  },
});

/** A canvas keeps its first kind of context for good. One that is 2D already gets a GPU's discs by reading them back. */
export function painterFor(canvas: HTMLCanvasElement, simulation: Simulation): Painter {
  const { device } = simulation;
  const onGpu = device && canvas.getContext('webgpu');
  if (onGpu) return gpuPainter(onGpu, simulation, device);
  const flat = canvas.getContext('2d');
  if (flat) return flatPainter(flat, simulation);
  throw badInput(
    'The canvas already has a context of a kind that this back end cannot draw on: use a new canvas.',
  );
}
