// Springs between named discs; shaders/forces/bonds.wgsl and kernels/forces/bonds.ts are the twins.
import { Direction, clamp, scale } from '../../core/arithmetic.js';
import { nearest } from '../../core/box.js';
import type { World } from '../world.js';
import { attract } from './pairs.js';

/**
 * The words of a bond between the indices `a` and `b`. Its force is its stretch, up to `deepest`, times the whole number
 * `gain` and the fraction `stiffness`. It breaks beyond `mostStretch`, or once one of its discs has gone.
 */
export const BOND = {
  a: 0,
  b: 1,
  length: 2,
  deepest: 3,
  gain: 4,
  stiffness: 5,
  mostStretch: 6,
  isBroken: 7,
} as const;
export const BOND_WORDS = 8;

const line = new Direction();

/** `slots` has a word for each index, which it overwrites. */
export function addBondForces(world: World, bonds: Int32Array, slots: Int32Array): void {
  const { discs, params } = world;
  slots.fill(-1);
  for (let slot = 0; slot < discs.count; slot++) slots[discs.index[slot]] = slot;
  for (let at = 0; at < bonds.length; at += BOND_WORDS) {
    const [i, j] = [slots[bonds[at + BOND.a]], slots[bonds[at + BOND.b]]];
    if (bonds[at + BOND.isBroken] || i < 0 || j < 0) continue;
    line.along(
      nearest(params.box.x, discs.x[j] - discs.x[i]),
      nearest(params.box.y, discs.y[j] - discs.y[i]),
    );
    const [stretch, deepest] = [line.length - bonds[at + BOND.length], bonds[at + BOND.deepest]];
    if (stretch > bonds[at + BOND.mostStretch]) bonds[at + BOND.isBroken] = 1;
    else
      attract(
        world,
        i,
        j,
        line,
        scale(clamp(stretch, -deepest, deepest) * bonds[at + BOND.gain], bonds[at + BOND.stiffness]),
      );
  }
}
