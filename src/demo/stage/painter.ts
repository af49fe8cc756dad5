import { drawOnCanvas } from '../../draw.js';
import { createRenderer, type ColorBy, type Simulation } from '../../index.js';
import type { Lane, Run } from '../run/run.js';
import type { Lens } from './camera.js';

export interface Appearance {
  camera: Lens;
  colorBy: ColorBy;
  topSpeed: number;
}

export interface Painter {
  /** Beyond so many pixels, drawing costs more than it shows. */
  mostPixels: number;
  paint(appearance: Appearance): void;
  destroy?(): void;
}

export function gpuPainter(canvas: HTMLCanvasElement, simulation: Simulation): Painter {
  const device = simulation.device!;
  const format = navigator.gpu.getPreferredCanvasFormat();
  const context = canvas.getContext('webgpu')!;
  const renderer = createRenderer(simulation, { format });
  context.configure({ device, format });
  return {
    mostPixels: 9e6,
    paint(appearance) {
      const encoder = device.createCommandEncoder();
      renderer.draw(encoder, context.getCurrentTexture(), appearance);
      device.queue.submit([encoder.finish()]);
    },
    destroy() {
      renderer.destroy();
      context.unconfigure();
    },
  };
}

export function cpuPainter(canvas: HTMLCanvasElement, run: Run, lane: Lane): Painter {
  const context = canvas.getContext('2d', { alpha: false })!;
  return {
    mostPixels: 3.3e6,
    paint: (appearance) => drawOnCanvas(context, lane.frame!, run.settings, appearance),
  };
}
