import backdrop from '../../shaders/render/backdrop.wgsl';
import discs from '../../shaders/render/draw-discs.wgsl';
import obstacles from '../../shaders/render/draw-obstacles.wgsl';
import tint from '../../shaders/render/tint.wgsl';

export const shaders = { backdrop, discs, obstacles, tint };
