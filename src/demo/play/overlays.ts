// Fields over the discs: density and temperature as colours, and the flow as arrows.
import type { Fields, Vector } from '../../index.js';
import type { Overlay } from '../link/link.js';
import { follows } from '../plots/plot.js';
import type { Lane, Run } from '../run/run.js';
import type { Wants } from '../run/simulation-proxy.js';
import { edgesOf, toRect } from '../stage/camera.js';
import { arrow, type Pen } from '../stage/pen.js';
import { redrawObstacles } from '../tools/things.js';
import { brief } from '../ui/format.js';

/** Fewer discs in a bin would show only noise. */
const DISCS_A_BIN = 40;
const FINEST = 48;
/** Of a new measurement in the mean. */
const WEIGHT = 0.5;
const OPACITY = 0.78;
/** From dark to light, in hues that the discs' own colours lack. */
const HEAT = ['#160b39', '#6a176e', '#bc3754', '#f37819', '#f6d746'];

/** A colour scale, for the legend. */
export interface Scale {
  colors: readonly string[];
  low: string;
  high: string;
}

export function wantsFor(overlay: Overlay, { settings, measurement, initial }: Run): Wants {
  if (overlay === 'none') return {};
  if (overlay === 'chains') return { chains: true };
  const { box, obstacles } = settings;
  // A shock tube is the same from bottom to top, and whole strips have less noise.
  const isTube = !initial.isEven && box.y === 'periodic' && obstacles.length === 0;
  if (isTube && overlay !== 'flow') return { fields: [FINEST, 1] };
  const bins = Math.max(144, measurement.count / DISCS_A_BIN);
  // In steps, so that a count that changes does not move the bins all the time.
  const side = Math.sqrt((box.width * box.height) / 2 ** Math.round(Math.log2(bins)));
  const longest = Math.max(box.width, box.height) / (overlay === 'flow' ? FINEST / 2 : FINEST);
  const along = (length: number): number => Math.max(1, Math.round(length / Math.max(side, longest)));
  return { fields: [along(box.width), along(box.height)] };
}

function colorAt(share: number): number[] {
  const along = Math.min(0.999, Math.max(0, share)) * (HEAT.length - 1);
  const [low, high] = [0, 1].map((next) => HEAT[Math.floor(along) + next]);
  const channel = (color: string, at: number): number => parseInt(color.slice(at, at + 2), 16);
  return [1, 3, 5].map((at) => channel(low, at) + (channel(high, at) - channel(low, at)) * (along % 1));
}

/** One picture's fields, averaged over the last few measurements. */
export class FieldLayer {
  private mean?: Fields;
  private readonly canvas = new OffscreenCanvas(1, 1);
  private step = 0;

  add({ report: { fields, measurement } }: Lane): void {
    const before = follows(measurement, this.step) && this.mean;
    this.step = measurement.step;
    this.mean = fields;
    if (!fields || !before || before.x.length !== fields.x.length) return;
    for (const name of ['density', 'temperature', 'vx', 'vy'] as const)
      fields[name].forEach(
        (value, k) => (fields[name][k] = before[name][k] + WEIGHT * (value - before[name][k])),
      );
  }

  scale(overlay: Overlay): Scale | undefined {
    if (!this.mean || (overlay !== 'density' && overlay !== 'temperature')) return undefined;
    const [low, high] = this.range(overlay);
    return { colors: HEAT, low: `${overlay} ${brief(low)}`, high: brief(high) };
  }

  draw(overlay: Overlay, pen: Pen, run: Run): void {
    if (!this.mean) return;
    if (overlay === 'flow') this.drawArrows(pen, run);
    if (overlay === 'density' || overlay === 'temperature') this.drawColors(overlay, pen, run);
  }

  private get shape(): Vector {
    const { y } = this.mean!;
    const columns = y.lastIndexOf(y[0]) + 1;
    return [columns, y.length / columns];
  }

  /** Without the few bins at either end, which chance puts there. */
  private range(name: 'density' | 'temperature'): Vector {
    const { density, [name]: values } = this.mean!;
    const sorted = values.filter((_, k) => density[k] > 0).sort();
    const at = (share: number): number => sorted[Math.floor(share * sorted.length)] ?? 0;
    return [name === 'density' ? 0 : Math.min(at(0.03), at(0.97) / 2), at(0.97)];
  }

  private drawColors(name: 'density' | 'temperature', pen: Pen, run: Run): void {
    const [[columns, rows], [low, high]] = [this.shape, this.range(name)];
    const { density, [name]: values } = this.mean!;
    const image = new ImageData(columns, rows);
    values.forEach((value, k) => {
      const pixel = (rows - 1 - Math.floor(k / columns)) * columns + (k % columns);
      image.data.set(
        [...colorAt((value - low) / (high - low || 1)), density[k] > 0 ? 255 * OPACITY : 0],
        4 * pixel,
      );
    });
    Object.assign(this.canvas, { width: columns, height: rows }).getContext('2d')!.putImageData(image, 0, 0);
    pen.context.drawImage(this.canvas, ...toRect(pen.lens, edgesOf(run.settings.box)));
    redrawObstacles(pen, run.settings);
  }

  private drawArrows(pen: Pen, { settings, report }: Run): void {
    const { x, y, vx, vy } = this.mean!;
    const speeds = vx.map((value, k) => Math.hypot(value, vy[k]));
    // Against the discs' own speeds, so that the noise of a gas at rest stays small.
    const longest = Math.max(speeds.toSorted()[Math.floor(0.97 * speeds.length)], report.topSpeed / 4);
    const room = (0.9 * pen.lens.scale * settings.box.width) / this.shape[0];
    const arrows = Array.from(speeds).flatMap((speed, k) => {
      const length = room * Math.min(1, speed / longest);
      if (!(length >= 3)) return [];
      const [[atX, atY], half] = [pen.pixelOf([x[k], y[k]]), length / speed / 2];
      const [dx, dy] = [half * vx[k], -half * vy[k]];
      return arrow([atX - dx, atY - dy], [atX + dx, atY + dy], Math.min(7, 0.4 * length));
    });
    pen.lines(arrows, { stroke: '#0a0d14c0', width: 4 });
    pen.lines(arrows, { stroke: '#fff' });
  }
}
