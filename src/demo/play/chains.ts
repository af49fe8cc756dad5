// Force chains over the grains: the stronger a contact, the wider and brighter its line.
import { PALETTE } from '../../index.js';
import { CHAIN_WORDS, MOST_CHAINED, type Chains } from '../run/chains.js';
import type { Session } from '../run/session.js';
import { toPixels, toRect, type Lens } from '../stage/camera.js';
import { redrawObstacles } from '../tools/things.js';
import { brief } from '../ui/format.js';
import type { Scale } from './overlays.js';

const SHADES = ['#7d3a86', '#bc3754', '#e65d2f', '#f99a1c', '#f6d746', '#fffbd6'];
/** Of the strongest line, in radii. */
const WIDEST = 1.1;

export const hasChains = ({ settings, lanes }: Session): boolean =>
  settings.contact === 'soft' && lanes[0].report.measurement.count <= MOST_CHAINED;

export const chainScale = ({ strong }: Chains): Scale => ({
  colors: SHADES,
  low: 'force 0',
  high: brief(strong),
});

export function drawChains(
  context: CanvasRenderingContext2D,
  lens: Lens,
  { lines, strong }: Chains,
  { settings }: Session,
): void {
  // The grains step back, and what holds them does not.
  context.fillStyle = `${PALETTE.floor}a0`;
  context.fillRect(...toRect(lens, settings.faces));
  redrawObstacles(context, lens, settings);
  const paths = SHADES.map(() => new Path2D());
  for (let k = 0; k < lines.length; k += CHAIN_WORDS) {
    if (!(lines[k + 4] > 0)) continue;
    const path = paths[Math.min(SHADES.length - 1, Math.floor((SHADES.length * lines[k + 4]) / strong))];
    path.moveTo(...toPixels(lens, lines[k], lines[k + 1]));
    path.lineTo(...toPixels(lens, lines[k + 2], lines[k + 3]));
  }
  paths.forEach((path, k) => {
    const lineWidth = Math.max(0.5, (WIDEST * settings.radii.mean * lens.scale * (k + 1)) / SHADES.length);
    Object.assign(context, { strokeStyle: SHADES[k], lineWidth, lineCap: 'round' }).stroke(path);
  });
}
