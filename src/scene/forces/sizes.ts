// The sizes of the types, from which Lennard-Jones takes its default.
import type { Change, Interaction } from '../schema.js';
import { suppliesOf } from '../sources.js';
import { withSigmas } from './potentials.js';

type Typed = Record<'type' | 'radius', ArrayLike<number>>;

function meanRadius({ type, radius }: Typed, wanted?: number): number {
  // About the first, so that equal radii give just that radius.
  let [first, excess, count] = [0, 0, 0];
  for (let i = 0; i < radius.length; i++) {
    if (wanted !== undefined && type[i] !== wanted) continue;
    first ||= radius[i];
    excess += radius[i] - first;
    count++;
  }
  return count && first + excess / count;
}

/** A type that has no discs yet takes the size of a source's, or else that of all discs, or else `otherwise`. */
export function sizedInteractions(
  interactions: Interaction[],
  discs: Typed,
  sources: Change,
  otherwise: number,
): Interaction[] {
  const supplies = suppliesOf(sources);
  const supplied = {
    type: supplies.map(({ type }) => type),
    radius: supplies.map(({ radius }) => (radius[0] + radius[1]) / 2),
  };
  return withSigmas(
    interactions,
    (type) =>
      2 *
      (meanRadius(discs, type) ||
        meanRadius(supplied, type) ||
        meanRadius(discs) ||
        meanRadius(supplied) ||
        otherwise),
  );
}
