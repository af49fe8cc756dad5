// Force chains over the grains: the stronger a contact, the wider and brighter its line.
import { PALETTE, type Settings, type Vector } from '../../index.js';
import { CHAIN_WORDS, MOST_CHAINED, type Chains } from '../run/chains.js';
import type { Run } from '../run/run.js';
import type { Pen } from '../stage/pen.js';
import { redrawObstacles } from '../tools/things.js';
import { brief } from '../ui/format.js';
import type { Scale } from './overlays.js';

const SHADES = ['#7d3a86', '#bc3754', '#e65d2f', '#f99a1c', '#f6d746', '#fffbd6'];
/** Of the strongest line, in radii. */
const WIDEST = 1.1;

export const hasChains = ({ settings, measurement }: Run): boolean =>
  settings.contact === 'soft' && measurement.count <= MOST_CHAINED;

export const chainScale = ({ strong }: Chains): Scale => ({
  colors: SHADES,
  low: 'force 0',
  high: brief(strong),
});

export function drawChains(pen: Pen, { lines, strong }: Chains, settings: Settings): void {
  // The grains are dimmed, and the obstacles are not.
  pen.rectangle(settings.faces, { fill: `${PALETTE.floor}a0` });
  redrawObstacles(pen, settings);
  const byShade = SHADES.map((): Vector[][] => []);
  for (let k = 0; k < lines.length; k += CHAIN_WORDS) {
    const shade = Math.min(SHADES.length - 1, Math.floor((SHADES.length * lines[k + 4]) / strong));
    if (lines[k + 4] > 0)
      byShade[shade].push([k, k + 2].map((at) => pen.pixelOf([lines[at], lines[at + 1]])));
  }
  const widest = WIDEST * settings.radii.mean * pen.lens.scale;
  SHADES.forEach((stroke, k) =>
    pen.lines(byShade[k], { stroke, width: Math.max(0.5, (widest * (k + 1)) / SHADES.length) }),
  );
}
