import { Raster } from './raster.js';
import type { Circle, Line, Rect, Surface } from './surface.js';

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A browser's 2D canvas. It keeps its buffers from frame to frame. */
export class CanvasSurface implements Surface {
  /** Holds the discs so that they can be blended in, which `putImageData` does not do. */
  private readonly layer = new OffscreenCanvas(1, 1).getContext('2d')!;
  private discs = new ImageData(1, 1);

  constructor(private readonly context: Context) {}

  rectangle(rect: Rect, color: string, opacity: number): void {
    this.using({ fillStyle: color, globalAlpha: opacity }, (context) => context.fillRect(...rect));
  }

  lines(lines: Line[], color: string, clip: Rect): void {
    this.using({ strokeStyle: color, lineCap: 'round' }, (context) => {
      context.beginPath();
      context.rect(...clip);
      context.clip();
      for (const [x0, y0, x1, y1, width] of lines) {
        context.lineWidth = width;
        context.beginPath();
        context.moveTo(x0, y0);
        context.lineTo(x1 + 0.01, y1); // a line of no length would get no caps
        context.stroke();
      }
    });
  }

  circles(each: (circle: Circle) => void, clip: Rect): void {
    const { width, height } = this.context.canvas;
    if (this.discs.width === width && this.discs.height === height) this.discs.data.fill(0);
    else {
      this.discs = new ImageData(width, height);
      Object.assign(this.layer.canvas, { width, height });
    }
    new Raster({ width, height, data: this.discs.data }).circles(each, clip);
    this.layer.putImageData(this.discs, 0, 0);
    this.context.drawImage(this.layer.canvas, 0, 0);
  }

  private using(style: Partial<CanvasRenderingContext2D>, draw: (context: Context) => void): void {
    this.context.save();
    draw(Object.assign(this.context, style));
    this.context.restore();
  }
}
