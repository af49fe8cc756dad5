import type { Settings, Vector } from '../../index.js';

/** A camera on one picture, in that picture's pixels. */
export interface Lens {
  size: Vector;
  center: Vector;
  scale: number;
}

/** The share of the picture that the whole box fills. */
const FIT = 0.965;
/** Closest in, the picture is this many of the smallest radii across. */
const CLOSEST_RADII = 2.5;

/** How far a followed point may stray from the middle, as a share of the picture. */
const SLACK = 0.18;

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export const distance = (a: Vector, b: Vector): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const toPixels = ({ size, center, scale }: Lens, x: number, y: number): Vector => [
  size[0] / 2 + (x - center[0]) * scale,
  size[1] / 2 - (y - center[1]) * scale,
];

export const toWorld = ({ size, center, scale }: Lens, [x, y]: Vector): Vector => [
  center[0] + (x - size[0] / 2) / scale,
  center[1] - (y - size[1] / 2) / scale,
];

/** Left, top, width and height in pixels. */
export function toRect(lens: Lens, [x0, y0, x1, y1]: number[]): [number, number, number, number] {
  return [...toPixels(lens, x0, y1), (x1 - x0) * lens.scale, (y1 - y0) * lens.scale];
}

export const edgesOf = ({ origin, width, height }: Settings['box']): number[] => [
  ...origin,
  origin[0] + width,
  origin[1] + height,
];

/** What is looked at, whatever the picture's size, so that several pictures can share it. */
export class Camera {
  /** 1 shows the whole box. */
  zoom = 1;
  private center: Vector = [0, 0];
  private edges = [0, 0, 1, 1];
  private smallest = 1;

  /** Looks at all of a box, unless it is the same one as before. */
  frame({ box, radii }: Settings): void {
    const edges = edgesOf(box);
    this.smallest = radii.smallest;
    if (String(edges) === String(this.edges)) return;
    this.edges = edges;
    this.fit();
  }

  fit(): void {
    const [left, bottom, right, top] = this.edges;
    this.zoom = 1;
    this.center = [(left + right) / 2, (bottom + top) / 2];
  }

  lens(size: Vector): Lens {
    const [left, bottom, right, top] = this.edges;
    const whole = FIT * Math.min(size[0] / (right - left), size[1] / (top - bottom));
    return { size, center: this.center, scale: whole * this.zoom };
  }

  /** Zooms about the pixel `from`, and brings what lies there to the pixel `to`. */
  move(size: Vector, from: Vector, to: Vector, factor = 1): void {
    const before = this.lens(size);
    const held = toWorld(before, from);
    const closest = (this.zoom * Math.min(...size)) / (CLOSEST_RADII * this.smallest) / before.scale;
    this.zoom = clamp(this.zoom * factor, 1, Math.max(1, closest));
    const under = toWorld(this.lens(size), to);
    this.lookAt(this.center.map((at, k) => at + held[k] - under[k]));
  }

  zoomTo(zoom: number): void {
    this.zoom = zoom;
    this.lookAt(this.center);
  }

  /** Moves no more than it must to keep a point near the middle, so that the background mostly rests. */
  follow(point: Vector): void {
    const slack = (k: number): number => (SLACK * (this.edges[k + 2] - this.edges[k])) / this.zoom;
    this.lookAt(this.center.map((at, k) => clamp(at, point[k] - slack(k), point[k] + slack(k))));
  }

  lookAt(point: number[]): void {
    this.center = point.map((at, k) => {
      // The box may not leave the picture, and is centred again when all of it shows.
      const margin = (this.edges[k + 2] - this.edges[k]) / 2 / this.zoom ** 1.5;
      return clamp(at, this.edges[k] + margin, this.edges[k + 2] - margin);
    }) as Vector;
  }
}
