import { covering, type Dispatch } from '../dispatch.js';
import { shaders } from '../shaders.js';
import { part, sortBuffers } from '../stages.js';
import { grid } from './grid.js';
import type { GpuMethod } from './method.js';

const MOST_CROWD_WORKGROUPS = 1024;

export const stochastic: GpuMethod = {
  buffers: (world) => ({
    ...sortBuffers(world),
    priorities: world.capacity,
    crowds: Math.ceil(world.capacity / world.thresholds.crowd),
  }),
  lists: {},
  ordersBins: true,
  move: grid.move,
  search: (world) => [world.stage(shaders.sample, covering(shaders.sample, world.plan.binCount))],
  respond(world, { crowded }) {
    const workgroups = Math.min(
      MOST_CROWD_WORKGROUPS,
      Math.ceil(world.capacity / world.thresholds.crowd / 4),
    );
    const slice = (resumes: boolean): Dispatch[] => [
      ...(crowded ? [world.stage(shaders.sampleCrowds, [workgroups, 1], part({ resumes }))] : []),
      world.stage(shaders.finishSampling, [1, 1], part({ resumes })),
    ];
    return { respond: slice(false), resume: slice(true) };
  },
};
