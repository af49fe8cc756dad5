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
  'energy',
  'momentumX',
  'momentumY',
  'hashLow',
  'hashHigh',
] as const;
export type SumName = (typeof SUMS)[number];

/** `energy` is the sum of m v^2. `fastest` is the highest speed noted. */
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

  /** 0 <= a < 2^53, 0 <= b < 2^32. */
  addProduct(a: number, b: number): void {
    const { limbs } = this;
    const upper = Math.floor(a / LIMB);
    const top = Math.floor(upper / LIMB);
    limbs[1] += (upper - top * LIMB) * b;
    limbs[2] += top * b;
    this.add((a - upper * LIMB) * b);
    if (limbs[1] >= 2 ** 52 || limbs[2] >= 2 ** 52) this.carry();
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

export type Tally = Record<SumName, Sum> & { fastest: number };

export const bySum = <T>(value: (name: SumName) => T): Record<SumName, T> =>
  Object.fromEntries(SUMS.map((name) => [name, value(name)])) as Record<SumName, T>;

export const emptyTally = (): Tally => ({ ...bySum(() => new Sum()), fastest: 0 });

export const totalsOf = (tally: Tally): Totals => ({
  ...bySum((name) => tally[name].total),
  fastest: tally.fastest,
});

export type MotionSums = Pick<Tally, 'energy' | 'momentumX' | 'momentumY'>;

export function addMotion(sums: MotionSums, mass: number, vx: number, vy: number): void {
  sums.energy.addProduct(mass * Math.abs(vx), Math.abs(vx));
  sums.energy.addProduct(mass * Math.abs(vy), Math.abs(vy));
  sums.momentumX.add(mass * vx);
  sums.momentumY.add(mass * vy);
}
