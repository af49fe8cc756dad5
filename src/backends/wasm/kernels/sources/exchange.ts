// The twin of src/physics/sources/exchange.ts. It lists the discs that leave, and the host then admits the new ones.
import { magnitude, shorter } from '../arithmetic';
import { nearest } from '../box';
import { Chunk } from '../chunk';
import { startXOf, startYOf } from '../drift';
import { interactionAt, interactionOfTypes, typeOf } from '../hard/response';
import { setWord } from '../memory';
import { isPinned, motionOf, params, tick, traitsOf, world, xAxis, yAxis } from '../world';
import { hasMetSink, isNearSink, reaches } from './sinks';

/** The host writes the words of both in this order. */
@unmanaged
export class Offer {
  zone: v128;
  candidates: usize;
  end: usize;
}

@unmanaged
export class Candidate {
  x: i32;
  y: i32;
  radius: i32;
  type: u32;
  /** The deepest intrusion. All threads raise it. */
  depth: i32;
}

export function isPastOpenWall(x: i32, y: i32): bool {
  const faces = i32x4.ge_s(i32x4(xAxis.low, x, yAxis.low, y), i32x4(x, xAxis.high - 1, y, yAxis.high - 1));
  return (i32x4.bitmask(faces) & params.openWalls) !== 0;
}

function hasLeft(slot: i32): bool {
  if (isPinned(slot)) return false;
  const disc = motionOf(slot);
  if (isPastOpenWall(disc.x, disc.y) || isNearSink(disc.x, disc.y, 0)) return tick.removes !== 0;
  return params.sinkCount > 0 && hasMetSink(slot, startXOf(slot), startYOf(slot));
}

function intrusion(slot: i32, candidate: Candidate): i32 {
  const dx = nearest(xAxis, motionOf(slot).x - candidate.x),
    dy = nearest(yAxis, motionOf(slot).y - candidate.y),
    reach = traitsOf(slot).radius + candidate.radius;
  const own = params.interactionCount ? interactionOfTypes(typeOf(slot), candidate.type) : -1;
  if (own >= 0 && shorter(dx, dy, interactionAt(own).core)) return reach;
  if (!shorter(dx, dy, reach) || (own >= 0 && interactionAt(own).surface < 0)) return 0;
  return reach + 1 - magnitude(dx, dy);
}

function findBlocked(slot: i32, offer: Offer): void {
  for (let at = offer.candidates; at < offer.end; at += offsetof<Candidate>()) {
    const depth = intrusion(slot, changetype<Candidate>(at));
    for (let seen = 0, expected = -1; seen < depth && seen !== expected;)
      seen = atomic.cmpxchg<i32>(at + offsetof<Candidate>('depth'), (expected = seen), depth);
  }
}

export function findLeavers(chunk: Chunk): void {
  chunk.listed = 0;
  if (!(params.openWalls | params.sinkCount | world.offerCount)) return;
  for (let slot = chunk.evenFirst; slot < chunk.evenEnd; slot++) {
    if (hasLeft(slot)) {
      setWord(world.listed, chunk.evenFirst + chunk.listed++, slot);
      continue;
    }
    for (let k = 0; k < world.offerCount; k++) {
      const offer = changetype<Offer>(world.offers + k * offsetof<Offer>());
      if (reaches(offer.zone, motionOf(slot).x, motionOf(slot).y, traitsOf(slot).radius))
        findBlocked(slot, offer);
    }
  }
}
