// The twin of `surfaceOfPair` in src/physics/hard/response.ts.
import { wordAt } from '../memory';
import { isPinned, params, traitsOf, world } from '../world';

@unmanaged
export class Surface {
  restitution: i32;
  rests: i32;
  damping: i32;
  slipDamping: i32;
  pull: i32;
  friction: i32;
  rollingFriction: i32;
  cohesion: i32;
  cohesionRange: i32;
}

@unmanaged
export class Interaction {
  lower: u32;
  higher: u32;
  surface: i32;
  table: i32;
  cutoff: i32;
  zeros: i32;
  limit: i32;
  becomeLower: u32;
  becomeHigher: u32;
  chance: u32;
  leastImpact: i32;
}

export function typeOf(slot: i32): u32 {
  return wordAt(world.type, traitsOf(slot).index);
}

export function interactionAt(place: i32): Interaction {
  return changetype<Interaction>(params.interactions + place * offsetof<Interaction>());
}

/** Its place among the interactions, or -1 if the types of these slots have none. */
export function interactionOf(i: i32, j: i32): i32 {
  for (let k = 0; k < params.interactionCount; k++) {
    const interaction = interactionAt(k);
    if (interaction.lower === min(typeOf(i), typeOf(j)) && interaction.higher === max(typeOf(i), typeOf(j)))
      return k;
  }
  return -1;
}

/** Its place among the surfaces, which is negative if the discs pass through each other or both are pinned. */
export function surfaceBetween(i: i32, j: i32): i32 {
  if (isPinned(i) && isPinned(j)) return -1;
  const own = interactionOf(i, j);
  return own < 0 ? 0 : interactionAt(own).surface;
}

export function surfaceAt(place: i32): Surface {
  return changetype<Surface>(params.surfaces + place * offsetof<Surface>());
}
