// How forces at a distance change velocities; shaders/forces/kicks.wgsl and kernels/forces/kicks.ts are the twins.
// Pairs and bonds only add to the force on each disc, so no order matters. Half of it acts at the end of that step, and
// half before the next move (velocity Verlet). Among soft contacts all of it acts at the end, as they do.
import { FASTEST, clamp, limitSpeed, muldiv, scale } from '../../core/arithmetic.js';
import type { World } from '../world.js';

/** The speed that a force gives `mass`, where it gives `unit` the speed `force`. */
export function overMass(force: number, mass: number, unit: number): number {
  const most = mass < unit ? muldiv(FASTEST, mass, unit) : FASTEST;
  return muldiv(clamp(force, -most, most), unit, mass);
}

/** Lets a share of the force on slot i act. */
export function kickBy({ discs, params, tick }: World, i: number, share: number): void {
  if (discs.pinned?.[i]) return;
  const { forceMass } = params.ranged!;
  discs.vx[i] = limitSpeed(
    discs.vx[i] + scale(overMass(discs.forceX![i], discs.mass[i], forceMass), share, tick.dither),
  );
  discs.vy[i] = limitSpeed(
    discs.vy[i] + scale(overMass(discs.forceY![i], discs.mass[i], forceMass), share, tick.dither),
  );
}

/** Slot j gets the force, and slot i its opposite. */
export function addForce(
  { discs: { forceX, forceY } }: World,
  i: number,
  j: number,
  x: number,
  y: number,
): void {
  forceX![i] -= x;
  forceY![i] -= y;
  forceX![j] += x;
  forceY![j] += y;
}
