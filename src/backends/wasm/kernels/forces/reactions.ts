// The twin of src/physics/forces/reactions.ts.
import { massRoot, muldiv, scale } from '../arithmetic';
import { interactionAt, interactionOf, typeOf } from '../hard/response';
import { setWord, wordAt } from '../memory';
import { draw } from '../random';
import { isPinned, traitsOf, world } from '../world';

function impactOf(i: i32, j: i32, impulse: i32): i32 {
  const massI = traitsOf(i).mass,
    massJ = traitsOf(j).mass;
  return scale(
    impulse,
    massRoot(isPinned(i) ? massJ : isPinned(j) ? massI : muldiv(massI, massJ, massI + massJ)),
  );
}

function layClaim(slot: i32, partner: i32, place: i32, side: i32): void {
  const index = traitsOf(slot).index;
  const claim = u32((traitsOf(partner).index << 7) | (place << 1) | side) + 1;
  setWord(world.claim, index, max(u32(wordAt(world.claim, index)), claim));
}

export function noteCollision(i: i32, j: i32, impulse: i32): void {
  const place = interactionOf(i, j);
  if (place < 0) return;
  const own = interactionAt(place);
  const isFirst =
    typeOf(i) === typeOf(j) ? traitsOf(i).priority < traitsOf(j).priority : typeOf(i) < typeOf(j);
  const lower = isFirst ? i : j,
    higher = isFirst ? j : i;
  if (draw(~traitsOf(lower).priority, traitsOf(higher).priority) >> 10 >= own.chance) return;
  if (impactOf(i, j, impulse) < own.leastImpact) return;
  if (own.becomeLower !== own.lower) layClaim(lower, higher, place, 0);
  if (own.becomeHigher !== own.higher) layClaim(higher, lower, place, 1);
}

export function react(slot: i32): void {
  const index = traitsOf(slot).index;
  if (!wordAt(world.claim, index)) return;
  const held = wordAt(world.claim, index) - 1;
  const own = interactionAt((held >> 1) & 63);
  const partnerStays = held & 1 ? own.becomeLower === own.lower : own.becomeHigher === own.higher;
  if (partnerStays || (wordAt(world.claim, held >>> 7) - 1) >>> 7 === index)
    setWord(world.type, index, held & 1 ? own.becomeHigher : own.becomeLower);
}
