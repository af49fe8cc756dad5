// The twin of src/physics/forces/kicks.ts.
import { FASTEST, clamp, limitSpeed, muldiv, scaleWithBias } from '../arithmetic';
import { clamp as clampFour, scaleWithBias as scaleFour } from '../lanes';
import { forces, isPinned, motionOf, netForceOf, tick, traitsOf, world } from '../world';

export function overMass(force: i32, mass: i32, unit: i32): i32 {
  const most = mass < unit ? muldiv(FASTEST, mass, unit) : FASTEST;
  return muldiv(clamp(force, -most, most), unit, mass);
}

function kick(slot: i32, share: i32): void {
  if (isPinned(slot)) return;
  const disc = motionOf(slot);
  const mass = traitsOf(slot).mass;
  disc.vx = limitSpeed(
    disc.vx + scaleWithBias(overMass(netForceOf(slot).forceX, mass, forces.forceMass), share, tick.dither),
  );
  disc.vy = limitSpeed(
    disc.vy + scaleWithBias(overMass(netForceOf(slot).forceY, mass, forces.forceMass), share, tick.dither),
  );
}

/** Lets a share of the forces on these slots act. Two at a time need no division where their mass is that of the forces. */
export function kickAll(first: i32, end: i32, share: i32): void {
  const motions = world.motions,
    pitch = world.pitch,
    netForces = world.netForces,
    usualMass = world.hasPinned ? 0 : forces.forceMass;
  const shares = i32x4.splat(share),
    dither = i64x2.splat(tick.dither);
  for (let slot = first; slot < end; slot += 2) {
    const at = motions + (usize(slot) << 4);
    if (slot + 2 > end || load<i32>(at + pitch, 4) !== usualMass || load<i32>(at + pitch, 20) !== usualMass) {
      for (let one = slot; one < min(slot + 2, end); one++) kick(one, share);
      continue;
    }
    const force = clampFour(
      v128.load64_lane(at + netForces, v128.load64_zero(at + netForces), 1, 16),
      -FASTEST,
      FASTEST,
    );
    const before = v128.load64_lane(at, v128.load64_zero(at, 8), 1, 24);
    const after = clampFour(i32x4.add(before, scaleFour(force, shares, dither)), -FASTEST, FASTEST);
    v128.store64_lane(at, after, 0, 8);
    v128.store64_lane(at, after, 1, 24);
  }
}

export function clearForces(first: i32, end: i32): void {
  memory.fill(changetype<usize>(netForceOf(first)), 0, usize(end - first) << 4);
}

export function addForce(i: i32, j: i32, x: i32, y: i32): void {
  netForceOf(i).forceX -= x;
  netForceOf(i).forceY -= y;
  netForceOf(j).forceX += x;
  netForceOf(j).forceY += y;
}
