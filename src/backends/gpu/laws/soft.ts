import { shaders } from '../shaders.js';
import { eachTesting, overList, part } from '../stages.js';
import type { GpuLaw } from './law.js';

export const soft: GpuLaw = {
  // No contact waits for another, so the drain has only the list to empty.
  respond: (world) => ({
    respond: [
      overList(world, shaders.touch, 'contacts', part()),
      world.stage(shaders.drain, [1, 1], part({ wave: 1 })),
    ],
    resume: [],
  }),
  settle: (world) => eachTesting(world, shaders.settle, 2 * (world.rings.room.movers + world.mostCapsules)),
};
