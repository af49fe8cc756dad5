// Gives a canvas a pixel for each of the screen's, whatever size the page's layout gives it.
import type { Vector } from '../../scene/schema.js';

/** Canvas pixels to a CSS pixel, beyond which drawing costs more than it shows. */
const SHARPEST = 2;
/** Along a side. Every GPU has textures so large. */
const MOST_PIXELS = 4096;

export class CanvasSize {
  private readonly observer: ResizeObserver;
  private readonly before: { style: Partial<CSSStyleDeclaration>; width: number; height: number };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    onResize: () => void,
  ) {
    const { style, width, height } = canvas;
    const { contain, containIntrinsicSize, aspectRatio } = style;
    this.before = { style: { contain, containIntrinsicSize, aspectRatio }, width, height };
    // The layout must not follow the pixels, or a canvas with no size in CSS would grow in every frame.
    if (/^(auto|$)/.test(getComputedStyle(canvas).aspectRatio)) style.aspectRatio = `${width} / ${height}`;
    Object.assign(style, { contain: 'size', containIntrinsicSize: `${width}px ${height}px` });
    this.observer = new ResizeObserver(onResize);
    this.observer.observe(canvas);
  }

  /** Where the picture lies in the window, inside any border and padding, in CSS pixels. */
  get rect(): DOMRect {
    const { canvas } = this;
    const { left, top } = canvas.getBoundingClientRect();
    const style = getComputedStyle(canvas);
    const [west, east, north, south] = [
      style.paddingLeft,
      style.paddingRight,
      style.paddingTop,
      style.paddingBottom,
    ].map((length) => parseFloat(length) || 0);
    return new DOMRect(
      left + canvas.clientLeft + west,
      top + canvas.clientTop + north,
      Math.max(1, canvas.clientWidth - west - east),
      Math.max(1, canvas.clientHeight - north - south),
    );
  }

  /** The size in pixels that the canvas should have, and how many of them make a CSS pixel. */
  get pixels(): { size: Vector; ratio: number } {
    const { width, height } = this.rect;
    const ratio = Math.min(devicePixelRatio, SHARPEST, MOST_PIXELS / Math.max(width, height));
    return { size: [Math.ceil(width * ratio), Math.ceil(height * ratio)], ratio };
  }

  /** This clears the canvas if its size changes, so it belongs just before painting. */
  resize([width, height]: Vector): void {
    const { canvas } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  /** Leaves the canvas as it was found. */
  release(): void {
    const { style, width, height } = this.before;
    this.observer.disconnect();
    Object.assign(this.canvas, { width, height });
    Object.assign(this.canvas.style, style);
  }
}
