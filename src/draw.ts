// jostle2d/draw: the renderer's picture with no GPU. It is an entry of its own, so that only its users load it.
export { COLORINGS } from './render/palette.js';
export { PICTURE_LIMITS, drawOnCanvas, drawPixels, drawSvg } from './render/flat/draw.js';
export { sizeFor } from './render/flat/paint.js';
export type { Frame } from './render/flat/shades.js';
export type { Pixels } from './render/flat/surface.js';
