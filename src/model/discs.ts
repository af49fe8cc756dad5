// A disc goes by four numbers: see "Ids, indices, slots and priorities" in docs/architecture.md.
import type { Columns, NamesWith } from './columns.js';

/** Every disc in whole numbers, by index: that is, in the order of their ids. `count` is the live count. */
export type Discs = Columns<Int32Array> & { count: number };

/** The discs as a step sees them: by slot, which is mostly the order of their cells. */
export type Slots = Columns<Int32Array, NamesWith<{ use: 'changed' | 'read' }>> & {
  count: number;
  index: Uint32Array;
  priority: Uint32Array;
};

/** What never changes about the discs, in whole-number units. */
export interface Census {
  count: number;
  smallestRadius: number;
  largestRadius: number;
  meanRadius: number;
  lightest: number;
  heaviest: number;
  /** A mass that a tenth of the discs, and at least eight, do not exceed. Of many discs, some are asked. */
  lightMass: number;
  totalMass: number;
  area: number;
}

export function takeCensus({ count, radius, mass }: Discs): Census {
  let [smallestRadius, largestRadius, lightest, heaviest] = [Infinity, 0, Infinity, 0];
  let [radii, squares, totalMass] = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    smallestRadius = Math.min(smallestRadius, radius[i]);
    largestRadius = Math.max(largestRadius, radius[i]);
    lightest = Math.min(lightest, mass[i]);
    heaviest = Math.max(heaviest, mass[i]);
    radii += radius[i];
    squares += radius[i] * radius[i];
    totalMass += mass[i];
  }
  const meanRadius = radii / count;
  const asked = Math.min(count, 1024);
  const masses = Int32Array.from({ length: asked }, (_, k) => mass[Math.floor((k * count) / asked)]).sort();
  const lightMass = masses[Math.min(asked, Math.max(8, Math.floor(asked / 10))) - 1];
  return {
    count,
    smallestRadius,
    largestRadius,
    meanRadius,
    lightest,
    heaviest,
    lightMass,
    totalMass,
    area: Math.PI * squares,
  };
}
