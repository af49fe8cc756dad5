// One step as lists of stages, from its method and its contact law.
import { notesStarts } from '../../physics/parameters.js';
import type { Dispatch } from './dispatch.js';
import { addForces, finishForces, movePistons } from './forces.js';
import { GPU_LAWS } from './laws/index.js';
import { GPU_METHODS } from './methods/index.js';
import { shaders } from './shaders.js';
import { eachTesting, type Pacing } from './stages.js';
import type { GpuWorld } from './world.js';

/** A step is `move` to `respond`, in order. A stalled one goes on from the phase that stalls.ts names. */
export type Phases = Record<
  'beforeWatch' | 'tidy' | 'move' | 'buildList' | 'search' | 'respond' | 'resume',
  Dispatch[]
>;

const exchangeDiscs = (world: GpuWorld): Dispatch[] => [
  ...eachTesting(world, shaders.findLeavers, world.rings.room.candidates / 32),
  world.stage(shaders.exchange, [1, 1]),
];

export function phasesOf(world: GpuWorld, pacing: Pacing): Phases {
  const { start, params, variant } = world;
  const [method, law] = [GPU_METHODS[start.method], GPU_LAWS[start.setup.contact]];
  const { respond, resume } = (method.respond ?? law.respond)(world, pacing);
  const noteStarts = notesStarts(params) ? [world.overDiscs(shaders.noteStarts)] : [];
  const finish = [
    ...law.settle(world),
    ...(variant.OPEN ? exchangeDiscs(world) : []),
    ...finishForces(world),
    ...(variant.FINISHED_LATER ? [world.stage(shaders.finishStep, [1, 1])] : []),
  ];
  return {
    beforeWatch: method.beforeWatch?.(world) ?? [],
    tidy: method.tidy?.(world) ?? [],
    move: [...movePistons(world), ...noteStarts, ...method.move(world)],
    buildList: method.buildList?.(world) ?? [],
    search: method.search(world),
    respond: [...addForces(world), ...respond, ...finish],
    resume: [...resume, ...finish],
  };
}
