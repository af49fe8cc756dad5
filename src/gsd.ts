// jostle2d/gsd: HOOMD-blue's binary trajectories. It is an entry of its own, so that only its users load it.
export type { Write } from './io/gsd/chunk-writer.js';
export { isGsd, type FileBytes } from './io/gsd/container.js';
export { gsdSteps, gsdUpTo, readGsd } from './io/gsd/read.js';
export { GsdWriter, type GsdSettings } from './io/gsd/write.js';
