// Collisions that change the discs' types; shaders/forces/reactions.wgsl and kernels/forces/reactions.ts are the twins.
// A collision only lays a claim on each disc that it would change, and the highest claim on a disc stands. At the end of
// the step, a reaction that changes both discs needs both claims. So no order matters, and no disc is used up twice.
import { massRoot, muldiv, scale } from '../../core/arithmetic.js';
import { draw } from '../../core/random.js';
import { interactionOf } from '../parameters.js';
import type { World } from '../world.js';

/** The parting speed that a collision adds, times the root of its reduced mass. Its square goes with the energy. */
function impactOf({ discs: { mass, pinned } }: World, i: number, j: number, impulse: number): number {
  const reduced = pinned?.[i] ? mass[j] : pinned?.[j] ? mass[i] : muldiv(mass[i], mass[j], mass[i] + mass[j]);
  return scale(impulse, massRoot(reduced));
}

/** A claim is 1 plus the partner's index, the place in `interactions` and the disc's side in that, as 24, 6 and 1 bits. */
const claimOf = (partner: number, place: number, side: number): number =>
  ((partner << 7) | (place << 1) | side) + 1;

export function noteCollision(world: World, i: number, j: number, impulse: number): void {
  const { discs, params, tick } = world;
  const { type, claim } = world.carried;
  const [typeI, typeJ] = [type[discs.index[i]], type[discs.index[j]]];
  const place = interactionOf(params, typeI, typeJ);
  if (place < 0) return;
  const { types, become, chance, leastImpact } = params.interactions[place];
  const slots = (typeI === typeJ ? discs.priority[i] < discs.priority[j] : typeI < typeJ) ? [i, j] : [j, i];
  // The priority is inverted, since the stochastic method has drawn for this pair already.
  const bits = draw(tick.key, ~discs.priority[slots[0]], discs.priority[slots[1]]);
  if (bits >>> 10 >= chance || impactOf(world, i, j, impulse) < leastImpact) return;
  for (const side of [0, 1]) {
    const [own, partner] = [discs.index[slots[side]], discs.index[slots[1 - side]]];
    if (become[side] !== types[side])
      claim![own] = Math.max(claim![own] >>> 0, claimOf(partner, place, side));
  }
}

/** The last act of a step. */
export function react({ discs, params, carried: { type, claim } }: World, i: number): void {
  const index = discs.index[i];
  if (claim![index] === 0) return;
  const held = claim![index] - 1;
  const [partner, side] = [held >>> 7, held & 1];
  const { types, become } = params.interactions[(held >> 1) & 63];
  if (become[1 - side] === types[1 - side] || (claim![partner] - 1) >>> 7 === index)
    type[index] = become[side];
}
