// Draws marks over a picture. Places and sizes are the scene's, unless they are called pixels.
import { PALETTE, type Vector } from '../../index.js';
import { toPixels, toRect, type Lens } from './camera.js';

export interface Style {
  stroke?: string;
  fill?: string;
  /** In pixels, like the dashes. */
  width?: number;
  dash?: number[];
  opacity?: number;
}

export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly lens: Lens,
  ) {}

  readonly pixelOf = (at: Vector): Vector => toPixels(this.lens, ...at);

  circle(at: Vector, radius: number, style: Style): void {
    this.draw(style, (path) => path.arc(...this.pixelOf(at), radius * this.lens.scale, 0, 2 * Math.PI));
  }

  rectangle(edges: number[], style: Style): void {
    this.draw(style, (path) => path.rect(...toRect(this.lens, edges)));
  }

  /** Each line is a list of pixels. */
  lines(lines: Vector[][], style: Style): void {
    this.draw(style, (path) => {
      for (const line of lines)
        line.forEach((pixel, k) => (k > 0 ? path.lineTo(...pixel) : path.moveTo(...pixel)));
    });
  }

  /** On a dark plate around that pixel. */
  label(text: string, [x, y]: Vector, color = '#fff'): void {
    const { context } = this;
    Object.assign(context, {
      font: '600 12px Inter, sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    const width = context.measureText(text).width + 8;
    this.draw({ fill: `${PALETTE.outside}e0` }, (path) => path.roundRect(x - width / 2, y - 8, width, 16, 4));
    Object.assign(context, { fillStyle: color }).fillText(text, x, y + 1);
  }

  /** `trace` works in pixels. */
  draw({ stroke, fill, width = 1.5, dash, opacity = 1 }: Style, trace: (path: CanvasPath) => void): void {
    const { context } = this;
    context.save();
    Object.assign(context, { strokeStyle: stroke, fillStyle: fill, lineWidth: width, globalAlpha: opacity });
    Object.assign(context, { lineCap: dash ? 'butt' : 'round', lineJoin: 'round' }).setLineDash(dash ?? []);
    context.beginPath();
    trace(context);
    if (fill) context.fill();
    if (stroke) context.stroke();
    context.restore();
  }
}

/** The lines of an arrow between two pixels, with a head of that many. */
export function arrow(from: Vector, [x, y]: Vector, head: number): Vector[][] {
  const angle = Math.atan2(y - from[1], x - from[0]);
  const barb = (turn: number): Vector => [
    x - head * Math.cos(angle + turn),
    y - head * Math.sin(angle + turn),
  ];
  return [from, barb(-0.55), barb(0.55)].map((start) => [start, [x, y]]);
}
