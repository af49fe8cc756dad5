import { InvalidArgumentError, type Option } from 'commander';
import { COLORINGS, PICTURE_LIMITS, sizeFor } from '../../draw.js';
import type { ColorBy, DrawOptions, Rectangle, Settings, Vector } from '../../node.js';
import { anyNumber, flag, oneOf, pairOf, positive, whole } from '../flags.js';

export interface PictureFlags {
  colorBy?: ColorBy;
  topSpeed?: number;
  size?: number | Vector;
  view?: Rectangle;
}

const side = whole(32, PICTURE_LIMITS.pixels);

function rectangle(text: string): Rectangle {
  const edges = text.split(',').map(anyNumber) as Rectangle;
  if (edges.length === 4 && edges[2] > edges[0] && edges[3] > edges[1]) return edges;
  throw new InvalidArgumentError(
    `must be LEFT,BOTTOM,RIGHT,TOP of a rectangle, not ${JSON.stringify(text)}.`,
  );
}

export const pictureFlags = (): Option[] =>
  [
    flag('--color-by <what>', `${COLORINGS.join(', ')} (default: speed)`, oneOf(COLORINGS)),
    flag(
      '--top-speed <v>',
      'the speed at the bright end of the colours (default: suits each frame)',
      positive,
    ),
    flag(
      '--size <n|w,h>',
      'pixels along the longer side, or along both (default: 1000; 500 for .gif)',
      (text) => (text.includes(',') ? pairOf(side)(text) : side(text)),
    ),
    flag('--view <l,b,r,t>', 'the part of the box to show', rectangle),
  ].map((option) => option.helpGroup('Pictures (--out with .png, .svg or .gif):'));

export function drawOptionsOf(
  { colorBy, topSpeed, size, view }: PictureFlags,
  { box }: Settings,
): DrawOptions {
  const { width, height } = view ? { width: view[2] - view[0], height: view[3] - view[1] } : box;
  const pixels = Array.isArray(size) ? size : sizeFor({ width, height }, size);
  const closeUp = view && {
    center: [view[0] + width / 2, view[1] + height / 2] as Vector,
    scale: Math.min(pixels[0] / width, pixels[1] / height),
  };
  return { colorBy, topSpeed, camera: { size: pixels, ...closeUp } };
}
