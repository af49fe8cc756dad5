// One picture of one method: the discs, and a canvas over them for marks.
import { JostleError, type ColorBy, type Vector } from '../../index.js';
import type { Lane, Run } from '../run/run.js';
import { element } from '../ui/dom.js';
import type { Camera } from './camera.js';
import { listenForGestures, panByKey, type Tool } from './gestures.js';
import { cpuPainter, gpuPainter, type Painter } from './painter.js';
import { Pen } from './pen.js';

export class Viewport {
  size: Vector = [0, 0];
  private discs = element('canvas');
  private readonly marks = element('canvas');
  private shown?: { run: Run; lane: Lane; painter: Painter };
  /** All that the last painting depended on. */
  private painted = '';
  private marked = '';

  constructor(
    readonly host: HTMLElement,
    private readonly camera: Camera,
    tool?: Tool,
  ) {
    host.prepend(this.discs, this.marks);
    new ResizeObserver(() => (this.size = [host.clientWidth, host.clientHeight])).observe(host);
    if (tool) listenForGestures(host, camera, tool);
  }

  show(run: Run, lane: Lane | undefined): void {
    this.shown?.painter.destroy?.();
    this.host.hidden = !lane;
    // A canvas keeps the first kind of context that it is asked for.
    const canvas = element('canvas', { className: 'discs' });
    this.discs.replaceWith(canvas);
    this.discs = canvas;
    this.painted = this.marked = '';
    this.shown = lane && {
      run,
      lane,
      painter: lane.onGpu ? gpuPainter(canvas, lane.onGpu) : cpuPainter(canvas, run, lane),
    };
  }

  zoom(factor: number): void {
    const middle: Vector = [this.size[0] / 2, this.size[1] / 2];
    this.camera.move(this.size, middle, middle, factor);
  }

  pan(arrow: string): void {
    panByKey(this.camera, this.size, arrow);
  }

  /** Paints only if the run or the camera has moved on. The marks also follow `marksVersion`. */
  paint(colorBy: ColorBy, marks?: (pen: Pen) => void, marksVersion = ''): void {
    if (!this.shown || this.size.includes(0)) return;
    const { run, painter } = this.shown;
    // A pixel of the canvas is a whole number of the screen's, or far discs would blur.
    const excess = (this.size[0] * this.size[1] * devicePixelRatio ** 2) / painter.mostPixels;
    const ratio = devicePixelRatio / Math.ceil(Math.sqrt(excess));
    const camera = this.camera.lens(this.size.map((length) => Math.round(length * ratio)) as Vector);
    const picture = JSON.stringify([run.version, colorBy, camera]);
    if (picture + marksVersion !== this.marked) this.mark(marks);
    this.marked = picture + marksVersion;
    if (picture === this.painted) return;
    this.painted = picture;
    resize(this.discs, camera.size);
    try {
      painter.paint({ camera, colorBy, topSpeed: run.report.topSpeed });
    } catch (error) {
      if (!(error instanceof JostleError)) throw error; // a failed run is the player's to report
    }
  }

  /** Its canvases, bottom first. A WebGPU canvas can be copied only in the task that painted it, so paint after this. */
  layers(): HTMLCanvasElement[] {
    this.painted = '';
    return [this.discs, this.marks];
  }

  private mark(draw?: (pen: Pen) => void): void {
    this.marks.hidden = !draw;
    if (!draw) return;
    resize(this.marks, this.size.map((length) => Math.ceil(length * devicePixelRatio)) as Vector);
    const context = this.marks.getContext('2d')!;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    draw(new Pen(context, this.camera.lens(this.size)));
  }
}

function resize(canvas: HTMLCanvasElement, [width, height]: Vector): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
