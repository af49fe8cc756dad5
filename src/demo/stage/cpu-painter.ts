// The renderer's picture on a 2D canvas, for the CPU back end.
import { drawOnCanvas } from '../../draw.js';
import type { Lane, Session } from '../run/session.js';
import type { Painter } from './painter.js';

export function cpuPainter(canvas: HTMLCanvasElement, session: Session, lane: Lane): Painter {
  const context = canvas.getContext('2d', { alpha: false })!;
  return {
    sharpest: session.census.count > 5000 ? 1.5 : 2,
    paint: (appearance) => drawOnCanvas(context, lane.frame!, session.settings, appearance),
  };
}
