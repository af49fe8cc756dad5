import { covering, type Dispatch } from '../dispatch.js';
import { shaders } from '../shaders.js';
import { part, sortBuffers } from '../stages.js';
import { grid } from './grid.js';
import type { GpuMethod } from './method.js';

const { CROWD } = shaders.sample.constants;
const MOST_CROWD_WORKGROUPS = 1024;

export const stochastic: GpuMethod = {
  buffers: (capacity, binCount) => ({
    ...sortBuffers(capacity, binCount),
    priorities: capacity,
    crowds: Math.ceil(capacity / CROWD),
  }),
  lists: {},
  ordersBins: true,
  move: grid.move,
  search: (world) => [world.stage(shaders.sample, covering(shaders.sample, world.plan.binCount))],
  respond(world, { crowded }) {
    const workgroups = Math.min(MOST_CROWD_WORKGROUPS, Math.ceil(world.capacity / CROWD / 4));
    const slice = (resumes: boolean): Dispatch[] => [
      ...(crowded ? [world.stage(shaders.sampleCrowds, [workgroups, 1], part({ resumes }))] : []),
      world.stage(shaders.finishSampling, [1, 1], part({ resumes })),
    ];
    return { respond: slice(false), resume: slice(true) };
  },
};
