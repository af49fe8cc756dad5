// dist/jostle2d.min.js: one file for a page with no bundler. For its size it has only what runs and draws a scene.
export { COLORINGS, drawOnCanvas, sizeFor } from './draw.js';
export {
  BACKENDS,
  JostleError,
  LIMITS,
  METHODS,
  PALETTE,
  RULES,
  SCENE_VERSION,
  createRenderer,
  createSimulation,
  gpuInfo,
  isCheckpoint,
  mount,
  openDevice,
  parseScene,
  presets,
  requiredLimits,
  withSettings,
} from './index.js';
