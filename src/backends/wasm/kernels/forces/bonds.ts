// The twin of src/physics/forces/bonds.ts.
import { clamp, magnitude, scale } from '../arithmetic';
import { nearest } from '../box';
import { Chunk, chunkAt } from '../chunk';
import { setWord, wordAt } from '../memory';
import { forces, motionOf, traitsOf, world, xAxis, yAxis } from '../world';
import { attract } from './pairs';

@unmanaged
class Bond {
  a: i32;
  b: i32;
  length: i32;
  deepest: i32;
  gain: i32;
  stiffness: i32;
  mostStretch: i32;
  isBroken: i32;
}

export function noteSlotsChunk(chunk: Chunk): void {
  for (let slot = chunk.evenFirst; slot < chunk.evenEnd; slot++)
    setWord(forces.slots, traitsOf(slot).index, slot);
}

/** The slot of a disc that has gone is another's now, or none's. */
function holds(slot: i32, index: i32): bool {
  return slot < world.count && traitsOf(slot).index === index;
}

/** On one thread, as a bond may join any two chunks. */
export function addBondForces(): void {
  for (let k = 0; k < forces.bondCount; k++) {
    const bond = changetype<Bond>(forces.bonds + k * offsetof<Bond>());
    const i = wordAt(forces.slots, bond.a),
      j = wordAt(forces.slots, bond.b);
    if (bond.isBroken || !holds(i, bond.a) || !holds(j, bond.b)) continue;
    const dx = nearest(xAxis, motionOf(j).x - motionOf(i).x);
    const dy = nearest(yAxis, motionOf(j).y - motionOf(i).y);
    const stretch = magnitude(dx, dy) - bond.length;
    if (stretch > bond.mostStretch) bond.isBroken = 1;
    else
      attract(
        chunkAt(0),
        i,
        j,
        dx,
        dy,
        scale(clamp(stretch, -bond.deepest, bond.deepest) * bond.gain, bond.stiffness),
      );
  }
}
