import type { Vector } from '../../scene/schema.js';
import type { Circle, Line, Rect, Surface } from './surface.js';

/** In pixels: a lone disc stays visible however far out. */
const LEAST_RADIUS = 0.8;

/** A hundredth of a pixel is finer than any print. */
const short = (value: number): number => Number(value.toFixed(2));

const attributes = (values: Record<string, number | string>): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}="${typeof value === 'number' ? short(value) : value}"`)
    .join(' ');

const placed = ([x, y, width, height]: Rect): string => attributes({ x, y, width, height });

const hexOf = (word: number): string =>
  `#${[0, 8, 16].map((shift) => ((word >> shift) & 255).toString(16).padStart(2, '0')).join('')}`;

export class SvgSurface implements Surface {
  private readonly elements: string[] = [];

  constructor(private readonly size: Vector) {}

  get text(): string {
    const [width, height] = this.size;
    const root = attributes({
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
    });
    return `<svg ${root}>\n${this.elements.join('\n')}\n</svg>\n`;
  }

  rectangle(rect: Rect, fill: string, opacity: number): void {
    if (rect[2] > 0 && rect[3] > 0)
      this.elements.push(`<rect ${placed(rect)} ${attributes({ fill, opacity })}/>`);
  }

  lines(lines: Line[], stroke: string, clip: Rect): void {
    this.clipped(clip, () => {
      for (const [x1, y1, x2, y2, width] of lines) {
        const style = { stroke, 'stroke-width': width, 'stroke-linecap': 'round' };
        // Not every viewer gives caps to a line of no length.
        if (x1 === x2 && y1 === y2) this.circle(x1, y1, width / 2, stroke);
        else this.elements.push(`<line ${attributes({ x1, y1, x2, y2, ...style })}/>`);
      }
    });
  }

  circles(each: (circle: Circle) => void, clip: Rect): void {
    this.clipped(clip, () =>
      each((x, y, radius, color) => this.circle(x, y, Math.max(LEAST_RADIUS, radius), hexOf(color))),
    );
  }

  private circle(cx: number, cy: number, r: number, fill: string): void {
    const [width, height] = this.size;
    if (cx > -r && cx < width + r && cy > -r && cy < height + r)
      this.elements.push(`<circle ${attributes({ cx, cy, r, fill })}/>`);
  }

  private clipped(clip: Rect, draw: () => void): void {
    const id = `clip${this.elements.length}`;
    this.elements.push(
      `<clipPath id="${id}"><rect ${placed(clip)}/></clipPath>`,
      `<g clip-path="url(#${id})">`,
    );
    draw();
    this.elements.push('</g>');
  }
}
