// The twin of src/physics/hard/response.ts.
import { ONE, clamp, scale } from '../arithmetic';
import { place } from '../box';
import { wordAt } from '../memory';
import { Motion, isPinned, params, traitsOf, world, xAxis, yAxis } from '../world';
import { carried, fractionOf } from './look-back';
import { ROUNDING, noteSags, restingSpeed, sagAfter, springImpulse } from './sag';

const SETTLING_SHIFT = 2;

/** With the fields of a Face and a Wall. */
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
  heated: i32;
  thermalSpeed: i32;
  kick: i32;
  passes: u32;
  open: i32;
  slide: i32;
  mass: i32;
  massShift: i32;
}

@unmanaged
export class Interaction {
  lower: u32;
  higher: u32;
  surface: i32;
  core: i32;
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

/** Its place among the interactions, or -1 if these types have none. */
export function interactionOfTypes(a: u32, b: u32): i32 {
  for (let k = 0; k < params.interactionCount; k++) {
    const interaction = interactionAt(k);
    if (interaction.lower === min(a, b) && interaction.higher === max(a, b)) return k;
  }
  return -1;
}

export function interactionOf(i: i32, j: i32): i32 {
  return params.interactionCount ? interactionOfTypes(typeOf(i), typeOf(j)) : -1;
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

export function wallAt(side: i32): Surface {
  return changetype<Surface>(params.walls + side * offsetof<Surface>());
}

export function rebound(surface: Surface, closing: i32): i32 {
  return closing + scale(closing, surface.restitution);
}

export function pushAlong(disc: Motion, push: i32, nx: i32, ny: i32): void {
  disc.x = place(xAxis, disc.x + scale(push, nx));
  disc.y = place(yAxis, disc.y + scale(push, ny));
}

// A function has one result, so `respond` leaves the others here. Each thread has its own.
export let push = 0;
export let old = 0;
/** Whether the contact rests on a spring that is pressed in. */
export let isBorne = false;

/** Returns the impulse between two slots, which are the same against a wall or an obstacle. */
export function respond(
  i: i32,
  j: i32,
  surface: Surface,
  overlap: i32,
  closing: i32,
  arrival: i32,
  late: i32,
  pullBack: i32,
  pressing: i32,
): i32 {
  const fresh = min(overlap, scale(max(0, closing), params.lookBack));
  let sag = 0;
  let impulse = 0;
  old = overlap - fresh;
  isBorne = false;
  if (surface.rests) {
    const sunk = scale(arrival, params.dt);
    const isResting = abs(closing) < restingSpeed(i, j);
    sag = sagAfter(i, j, overlap, sunk, isResting);
    noteSags(i, j, sag);
    impulse = springImpulse(sag, closing);
    if (isResting) {
      isBorne = sag > 0;
      push = min(overlap - sag, params.parting);
      const isNew = overlap <= sunk + ROUNDING && arrival >> SETTLING_SHIFT > pressing;
      return isNew ? max(impulse, rebound(surface, min(closing, arrival))) : impulse;
    }
  }

  impulse = max(impulse, rebound(surface, max(0, closing + late)));
  const leaving = impulse - closing - late;
  const explained = min(fresh, overlap - sag);
  const returned = scale(explained, surface.restitution);
  const wanted = overlap - sag + returned;
  const range = 2 * scale(leaving, params.lookBack);
  let flown = min(wanted, range);
  if (pullBack !== 0 && flown > 0) {
    const lag = min(fractionOf(wanted, range), pullBack > 0 ? fractionOf(leaving, 2 * pullBack) : ONE);
    const slowed = scale(pullBack, lag);
    impulse -= 2 * slowed;
    flown = 2 * carried(leaving - slowed, lag);
  }
  const parting = pullBack > 0 && overlap <= params.slop ? 0 : params.parting;
  push = flown + clamp(wanted - flown, 0, parting + explained - returned);
  return impulse;
}

export function respondToFixed(
  slot: i32,
  surface: Surface,
  overlap: i32,
  closing: i32,
  arrival: i32,
  late: i32,
  pullBack: i32,
): i32 {
  return respond(slot, slot, surface, overlap, closing, arrival, late, pullBack, max(0, pullBack));
}
