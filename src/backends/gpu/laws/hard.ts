// Hard contacts resolve in waves: see "Why waves" in docs/architecture.md.
import type { Dispatch } from '../dispatch.js';
import { shaders } from '../shaders.js';
import { amongObstacles, eachTesting, overList, part } from '../stages.js';
import type { GpuLaw } from './law.js';

export const hard: GpuLaw = {
  respond(world, { waves }) {
    const inWave = (_: unknown, wave: number): Dispatch =>
      overList(
        world,
        wave ? shaders.wave : shaders.link,
        'contacts',
        part({ wave, waves_left: waves - wave }),
      );
    const drain = world.stage(shaders.drain, [1, 1], part({ wave: waves + 1 }));
    return {
      respond: [...Array.from({ length: waves + 1 }, inWave), drain],
      resume: [world.stage(shaders.drain, [1, 1], part({ resumes: true }))],
    };
  },
  settle: (world) => [
    ...(world.variant.MOVERS ? eachTesting(world, shaders.meetMovers, world.rings.room.movers) : []),
    ...(world.variant.OBSTACLES ? amongObstacles(world, shaders.holdBack) : []),
  ],
};
