import { covering, type Dispatch } from '../dispatch.js';
import { shaders } from '../shaders.js';
import { amongObstacles, part, scanBins, sortBuffers, sortByBlocks } from '../stages.js';
import type { GpuMethod } from './method.js';

const MOST_CROWD_WORKGROUPS = 1024;

export const stochastic: GpuMethod = {
  buffers(world) {
    const { capacity, plan, thresholds } = world;
    const sort = sortBuffers(world, plan);
    const crowds = Math.ceil(capacity / thresholds.crowd);
    return { ...sort, bin_starts: sort.bin_starts! + capacity, priorities: capacity, crowds };
  },
  lists: {},
  tidy: sortByBlocks,
  move: (world) => [
    ...amongObstacles(world, shaders.driftCount),
    ...scanBins(world),
    world.overDiscs(shaders.listPriorities),
    world.overDiscs(shaders.listMembers),
  ],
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
