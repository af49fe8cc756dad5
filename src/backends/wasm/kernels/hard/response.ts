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
}

@unmanaged
export class Interaction {
  lower: u32;
  higher: u32;
  surface: i32;
}

export function typeOf(slot: i32): u32 {
  return wordAt(world.type, traitsOf(slot).index);
}

/** Its place among the surfaces, which is negative if the discs pass through each other or both are pinned. */
export function surfaceBetween(i: i32, j: i32): i32 {
  if (isPinned(i) && isPinned(j)) return -1;
  for (let k = 0; k < params.interactionCount; k++) {
    const interaction = changetype<Interaction>(params.interactions + k * offsetof<Interaction>());
    if (interaction.lower === min(typeOf(i), typeOf(j)) && interaction.higher === max(typeOf(i), typeOf(j)))
      return interaction.surface;
  }
  return 0;
}

export function surfaceAt(place: i32): Surface {
  return changetype<Surface>(params.surfaces + place * offsetof<Surface>());
}
