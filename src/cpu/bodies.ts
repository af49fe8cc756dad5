import type { Bodies, Discs } from '../model/discs.js';

/** Copies of the discs, with each in the slot of its rank. */
export function bodiesOf({ count, x, y, vx, vy, radius, mass }: Discs): Bodies {
  const rank = new Int32Array(count).map((_, slot) => slot);
  return copyBodies({ count, rank, x, y, vx, vy, radius, mass });
}

export function copyBodies({ count, rank, x, y, vx, vy, radius, mass }: Bodies): Bodies {
  return {
    count,
    rank: rank.slice(),
    x: x.slice(),
    y: y.slice(),
    vx: vx.slice(),
    vy: vy.slice(),
    radius: radius.slice(),
    mass: mass.slice(),
  };
}

/** A column in slot order, brought into the order of ids. */
export function byRank({ count, rank }: Bodies, column: Int32Array): Int32Array {
  const ordered = new Int32Array(count);
  for (let slot = 0; slot < count; slot++) ordered[rank[slot]] = column[slot];
  return ordered;
}
