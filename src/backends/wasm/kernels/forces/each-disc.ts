// What the forces do to each disc of a chunk, before the move and at the end of the step.
import { Chunk } from '../chunk';
import { setWord } from '../memory';
import { forces, traitsOf, world } from '../world';
import { clearForces, kickAll } from './kicks';
import { react } from './reactions';
import { addNoise, propel } from './stir';

export function beginForces(first: i32, end: i32): void {
  for (let slot = first; slot < end && forces.noise; slot++) addNoise(slot);
  for (let slot = first; slot < end && forces.propulsionCount; slot++) propel(slot);
  if (forces.early) kickAll(first, end, forces.early);
  if (world.netForces) clearForces(first, end);
  for (let slot = first; slot < end && world.claim; slot++) setWord(world.claim, traitsOf(slot).index, 0);
}

export function finishForcesChunk(chunk: Chunk): void {
  if (forces.late) kickAll(chunk.evenFirst, chunk.evenEnd, forces.late);
  for (let slot = chunk.evenFirst; slot < chunk.evenEnd && world.claim; slot++) react(slot);
}
