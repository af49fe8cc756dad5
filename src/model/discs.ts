/** What the rules know of each disc, in whole numbers. */
interface Matter {
  count: number;
  x: Int32Array;
  y: Int32Array;
  vx: Int32Array;
  vy: Int32Array;
  radius: Int32Array;
  mass: Int32Array;
}

/** Every disc, in the order of their ids. */
export interface Discs extends Matter {
  id: Uint32Array;
  type: Uint32Array;
}

export const DISC_COLUMNS = ['id', 'x', 'y', 'vx', 'vy', 'radius', 'mass', 'type'] as const;

export function allocateDiscs(count: number): Discs {
  const column = (): Int32Array => new Int32Array(count);
  return {
    count,
    id: new Uint32Array(count),
    x: column(),
    y: column(),
    vx: column(),
    vy: column(),
    radius: column(),
    mass: column(),
    type: new Uint32Array(count),
  };
}

/**
 * The discs as a step sees them: in slots of any order. `rank` is a disc's place in the order of ids,
 * and stands for its id wherever the rules compare ids or key random numbers.
 */
export interface Bodies extends Matter {
  rank: Int32Array;
}

/** What never changes about the discs, in whole-number units. */
export interface Census {
  count: number;
  smallestRadius: number;
  largestRadius: number;
  meanRadius: number;
  lightest: number;
  totalMass: number;
  area: number;
}

export function takeCensus({ count, radius, mass }: Discs): Census {
  let [smallestRadius, largestRadius, lightest] = [Infinity, 0, Infinity];
  let [radii, squares, totalMass] = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    smallestRadius = Math.min(smallestRadius, radius[i]);
    largestRadius = Math.max(largestRadius, radius[i]);
    lightest = Math.min(lightest, mass[i]);
    radii += radius[i];
    squares += radius[i] * radius[i];
    totalMass += mass[i];
  }
  const meanRadius = radii / count;
  return { count, smallestRadius, largestRadius, meanRadius, lightest, totalMass, area: Math.PI * squares };
}
