// The twin of src/physics/hard/settle.ts.
import { nearest } from '../box';
import { Chunk } from '../chunk';
import { startXOf, startYOf } from '../drift';
import { findLeavers } from '../sources/exchange';
import { obstacles } from '../surfaces/map';
import { isNearMover, meetMovers } from '../surfaces/movers';
import { holdBack } from '../surfaces/obstacles';
import { motionOf, traitsOf, world, xAxis, yAxis } from '../world';

export function settleHardChunk(chunk: Chunk): void {
  for (let slot = chunk.evenFirst; slot < chunk.evenEnd && world.moverCount; slot++) {
    const disc = motionOf(slot);
    const moved = max(
      abs(nearest(xAxis, disc.x - startXOf(slot))),
      abs(nearest(yAxis, disc.y - startYOf(slot))),
    );
    if (isNearMover(disc.x, disc.y, traitsOf(slot).radius + 2 * moved))
      meetMovers(chunk, slot, startXOf(slot), startYOf(slot));
  }
  for (let slot = chunk.evenFirst; slot < chunk.evenEnd && obstacles.entries; slot++)
    holdBack(slot, startXOf(slot), startYOf(slot));
  findLeavers(chunk);
}
