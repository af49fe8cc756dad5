import { createRenderer, type ColorBy, type Simulation } from '../../index.js';
import type { Lens } from './camera.js';

export interface Look {
  camera: Lens;
  colorBy: ColorBy;
  topSpeed: number;
}

export interface Painter {
  /** Canvas pixels to a CSS pixel, beyond which drawing costs more than it shows. */
  sharpest: number;
  paint(look: Look): void;
  destroy?(): void;
}

export function gpuPainter(canvas: HTMLCanvasElement, simulation: Simulation): Painter {
  const device = simulation.device!;
  const format = navigator.gpu.getPreferredCanvasFormat();
  const context = canvas.getContext('webgpu')!;
  const renderer = createRenderer(simulation, { format });
  context.configure({ device, format });
  return {
    sharpest: 2,
    paint(look) {
      const encoder = device.createCommandEncoder();
      renderer.draw(encoder, context.getCurrentTexture(), look);
      device.queue.submit([encoder.finish()]);
    },
    destroy() {
      renderer.destroy();
      context.unconfigure();
    },
  };
}
