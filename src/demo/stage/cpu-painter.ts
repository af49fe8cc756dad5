// The renderer's picture on a 2D canvas, for the CPU back end.
import { PALETTE, type Settings } from '../../index.js';
import type { Lane, Session } from '../run/session.js';
import { edgesOf, toPixels, toRect, type Lens } from './camera.js';
import type { Painter } from './painter.js';
import { paintDiscs } from './raster-discs.js';
import { paintField } from './raster-field.js';
import { LARGEST_GRAIN, Layer, shadesOf } from './raster.js';

const WALL_PIXELS = 3;
const SIDES = ['left', 'right', 'bottom', 'top'] as const;

const share = (value: number): number => Math.min(1, Math.max(0, value));

function paintBox(context: CanvasRenderingContext2D, lens: Lens, { box, faces, walls }: Settings): void {
  const fill = (color: string, edges: number[]): void => {
    context.fillStyle = color;
    context.fillRect(...toRect(lens, edges));
  };
  const [rimX, rimY] = [box.x, box.y].map((boundary) => (boundary === 'wall' ? WALL_PIXELS / lens.scale : 0));
  const [left, bottom, right, top] = faces;
  const [x0, y0, x1, y1] = edgesOf(box);
  const strips = {
    left: [left - rimX, bottom - rimY, left, top + rimY],
    right: [right, bottom - rimY, right + rimX, top + rimY],
    bottom: [left, bottom - rimY, right, bottom],
    top: [left, top, right, top + rimY],
  };
  const hottest = Math.max(...SIDES.map((side) => walls[side]?.temperature ?? 0));
  context.fillStyle = PALETTE.outside;
  context.fillRect(0, 0, ...lens.size);
  fill(`${PALETTE.solid}40`, [x0 - rimX, y0 - rimY, x1 + rimX, y1 + rimY]);
  for (const side of SIDES) {
    const temperature = walls[side]?.temperature;
    fill(
      temperature == null ? PALETTE.solid : temperature < hottest ? PALETTE.cold : PALETTE.hot,
      strips[side],
    );
  }
  fill(PALETTE.floor, faces);
}

function paintObstacles(context: CanvasRenderingContext2D, lens: Lens, { box, obstacles }: Settings): void {
  const [alongX, alongY] = (
    [
      [box.x, box.width],
      [box.y, box.height],
    ] as const
  ).map(([boundary, size]) => (boundary === 'periodic' ? [0, -size, size] : [0]));
  context.save();
  context.beginPath();
  context.rect(...toRect(lens, edgesOf(box)));
  context.clip();
  context.strokeStyle = PALETTE.solid;
  context.lineCap = 'round';
  for (const obstacle of obstacles) {
    const [x0, y0, x1, y1] =
      'circle' in obstacle ? [...obstacle.circle, ...obstacle.circle] : obstacle.segment;
    context.lineWidth = Math.max(1.5, 2 * (obstacle.radius ?? 0) * lens.scale);
    context.beginPath();
    for (const x of alongX) {
      for (const y of alongY) {
        const end = toPixels(lens, x1 + x, y1 + y);
        context.moveTo(...toPixels(lens, x0 + x, y0 + y));
        context.lineTo(end[0] + 0.01, end[1]); // a line of no length would get no caps
      }
    }
    context.stroke();
  }
  context.restore();
}

export function cpuPainter(canvas: HTMLCanvasElement, session: Session, lane: Lane): Painter {
  const context = canvas.getContext('2d', { alpha: false })!;
  const [discs, field] = [new Layer(), new Layer()];
  return {
    sharpest: session.census.count > 5000 ? 1.5 : 2,
    paint(appearance) {
      const { settings } = session;
      const { box, radii } = settings;
      const [lens, frame] = [appearance.camera, lane.frame!];
      const shades = shadesOf(frame, appearance);
      const crowding = frame.x.length / (box.width * box.height * lens.scale ** 2);
      // As in the renderer: the field takes over where discs shrink to a pixel, and are many.
      const blur = share((0.7 - radii.mean * lens.scale) / 0.2) * share(crowding / 0.1 - 0.5);
      paintBox(context, lens, settings);
      if (blur > 0) {
        paintField(field, frame, shades, settings);
        context.globalAlpha = blur;
        context.imageSmoothingQuality = 'high';
        context.drawImage(field.finish(), ...toRect(lens, edgesOf(box)));
        context.globalAlpha = 1;
      }
      if (blur < 1 || radii.largest > LARGEST_GRAIN * radii.mean) {
        paintDiscs(discs, frame, shades, settings, lens, 1 - blur);
        context.drawImage(discs.finish(), 0, 0);
      }
      paintObstacles(context, lens, settings);
    },
  };
}
