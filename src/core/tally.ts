// Sums that are exact at any size, and so do not depend on the order of adding.

/** shaders/lib/tally.wgsl has a constant for each, such as WALL_COLLISIONS. */
export const SUMS = [
  'checks',
  'contacts',
  'collisions',
  'wallCollisions',
  'rebuilds',
  'deepContacts',
  'crushed',
  'fastMoves',
  'clampedMoves',
  'virial',
  'leftImpulse',
  'rightImpulse',
  'bottomImpulse',
  'topImpulse',
  'leftShear',
  'rightShear',
  'bottomShear',
  'topShear',
  'leftHeat',
  'rightHeat',
  'bottomHeat',
  'topHeat',
  'removed',
  'count',
  'forgotten',
  'mass',
  'squaredRadii',
  'pinnedDiscs',
  'pairsHeld',
  'spinEnergy',
  'energy',
  'momentumX',
  'momentumY',
  'hashLow',
  'hashHigh',
  'momentX',
  'momentY',
  'crossX',
  'crossY',
  'rangedVirial',
] as const;
export type SumName = (typeof SUMS)[number];

/**
 * `energy` is the sum of m v^2, and a wall's heat its change of that. `momentX` is the sum of m vx (x >> 15),
 * and `crossX` that of m vx (y >> 15). `fastest` is the highest speed noted.
 */
export type Totals = Record<SumName, bigint> & { fastest: number };

const LIMB = 2 ** 18;

export class Sum {
  private whole = 0n;
  // Doubles take the additions, and are emptied into the BigInt before they could round.
  private readonly limbs = new Float64Array(3);

  /** |value| <= 2^52. */
  add(value: number): void {
    if (Math.abs((this.limbs[0] += value)) >= 2 ** 52) this.carry();
  }

  /** 0 <= a < 2^53, |b| < 2^32. */
  addProduct(a: number, b: number): void {
    const { limbs } = this;
    const upper = Math.floor(a / LIMB);
    const top = Math.floor(upper / LIMB);
    limbs[1] += (upper - top * LIMB) * b;
    limbs[2] += top * b;
    this.add((a - upper * LIMB) * b);
    if (Math.abs(limbs[1]) >= 2 ** 52 || Math.abs(limbs[2]) >= 2 ** 52) this.carry();
  }

  /** |a| < 2^53, |b| < 2^32. */
  addSigned(a: number, b: number): void {
    this.addProduct(Math.abs(a), a < 0 ? -b : b);
  }

  get total(): bigint {
    this.carry();
    return this.whole;
  }

  private carry(): void {
    const [low, middle, top] = this.limbs;
    this.whole += BigInt(low) + (BigInt(middle) << 18n) + (BigInt(top) << 36n);
    this.limbs.fill(0);
  }
}

/** By an obstacle's index, the momentum that discs have given it along x and y, and the angular momentum about its pivot. Those never hit are left out. */
export type ObstacleImpulses = Map<number, bigint[]>;

export type Tally = Record<SumName, Sum> & { fastest: number; obstacles: Map<number, Sum[]> };

export const bySum = <T>(value: (name: SumName) => T): Record<SumName, T> =>
  Object.fromEntries(SUMS.map((name) => [name, value(name)])) as Record<SumName, T>;

export const emptyTally = (): Tally => ({ ...bySum(() => new Sum()), fastest: 0, obstacles: new Map() });

export const totalsOf = (tally: Tally): Totals => ({
  ...bySum((name) => tally[name].total),
  fastest: tally.fastest,
});

export const addTotals = (a: Totals, b: Totals): Totals => ({
  ...bySum((name) => a[name] + b[name]),
  fastest: Math.max(a.fastest, b.fastest),
});

/** The momentum (x, y) acts at (armX, armY) from the obstacle's pivot. Returns the sum of its angular momentum. */
export function pushObstacle(
  { obstacles }: Tally,
  obstacle: number,
  x: number,
  y: number,
  armX: number,
  armY: number,
): Sum {
  if (!obstacles.has(obstacle)) obstacles.set(obstacle, [new Sum(), new Sum(), new Sum()]);
  const [alongX, alongY, turning] = obstacles.get(obstacle)!;
  alongX.add(x);
  alongY.add(y);
  turning.addSigned(y, armX);
  turning.addSigned(-x, armY);
  return turning;
}

export const impulsesOf = ({ obstacles }: Tally): ObstacleImpulses =>
  new Map([...obstacles].map(([obstacle, sums]) => [obstacle, sums.map(({ total }) => total)]));

export type MotionSums = Pick<Tally, 'count' | 'mass' | 'energy' | 'momentumX' | 'momentumY'>;

export function addMotion(sums: MotionSums, mass: number, vx: number, vy: number): void {
  sums.count.add(1);
  sums.mass.add(mass);
  sums.energy.addProduct(mass * Math.abs(vx), Math.abs(vx));
  sums.energy.addProduct(mass * Math.abs(vy), Math.abs(vy));
  sums.momentumX.add(mass * vx);
  sums.momentumY.add(mass * vy);
}
