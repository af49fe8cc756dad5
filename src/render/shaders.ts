import noteSlots from '../../shaders/forces/note-slots.wgsl';
import backdrop from '../../shaders/render/backdrop.wgsl';
import bondLines from '../../shaders/render/bond-lines.wgsl';
import discs from '../../shaders/render/draw-discs.wgsl';
import obstacles from '../../shaders/render/draw-obstacles.wgsl';
import tint from '../../shaders/render/tint.wgsl';

export const shaders = { backdrop, bondLines, discs, noteSlots, obstacles, tint };
