// A run's sums in the user's units. A back end adds whole numbers, whose worth changes when the run is rescaled, and it
// samples the discs every so many steps, whose length changes too. So each stretch of a run is converted by itself.
// The products are kept exactly, so that the sum between two steps does not depend on where the run was resumed.
import { SIDES } from '../core/box.js';
import {
  bySum,
  emptyTally,
  totalsOf,
  type ObstacleImpulses,
  type SumName,
  type Totals,
} from '../core/tally.js';
import { FORCE_STEPS, wholeForceMass, type Units } from '../scene/units.js';

/** Every double is a whole multiple of two to the minus this. */
const FRACTION_BITS = 1074;

function exactly(value: number): bigint {
  const [bits] = new BigUint64Array(Float64Array.of(value).buffer);
  const [exponent, fraction] = [bits >> 52n, BigInt.asUintN(52, bits)];
  return exponent === 0n ? fraction : (fraction + (1n << 52n)) << (exponent - 1n);
}

/** Of a difference between amounts. */
export function toNumber(amount: bigint): number {
  const shift = Math.max(0, 4 * amount.toString(16).length - 128);
  return Number(amount >> BigInt(shift)) * 2 ** (shift - FRACTION_BITS);
}

const MOMENTA = ['momentumX', 'momentumY', ...SIDES.flatMap((side) => [`${side}Impulse`, `${side}Shear`])];
const MOMENTS = ['virial', 'momentX', 'momentY', 'crossX', 'crossY'];
const TWICE_ENERGIES = ['energy', 'spinEnergy', ...SIDES.map((side) => `${side}Heat`)];
/** A sample stands for the time until the next. */
const SAMPLED: SumName[] = ['count', 'mass', 'energy', 'momentumX', 'momentumY'];

/** What one of a sum's whole units is in the user's. */
export function worthOf(name: SumName, units: Units): number {
  const { perLength, perMass, perSpeed, wholeDt } = units;
  const momentum = 1 / perMass / perSpeed;
  if (MOMENTA.includes(name)) return momentum;
  if (MOMENTS.includes(name)) return momentum / perLength;
  if (name === 'rangedVirial')
    return ((momentum / perLength) * wholeForceMass(units)) / FORCE_STEPS / wholeDt;
  if (TWICE_ENERGIES.includes(name)) return momentum / perSpeed / 2;
  return name === 'mass' ? 1 / perMass : 1;
}

/** Since the run was opened. Only differences mean anything: see `toNumber`. */
export interface Accrued {
  sums: Record<SumName, bigint>;
  /** The time that all samples stand for. */
  sampledTime: bigint;
  impulses: ObstacleImpulses;
}

/** A back end's sums at one step. Impulses that are left out count in a later stretch, so the units must stay. */
interface Summed {
  step: number;
  run: Totals;
  impulses?: ObstacleImpulses;
}

export class Amounts {
  private settled: Accrued = { sums: bySum(() => 0n), sampledTime: 0n, impulses: new Map() };
  private since: Required<Summed>;

  constructor(step: number) {
    this.since = { step, run: totalsOf(emptyTally()), impulses: new Map() };
  }

  /** The units, the `dt` and the steps between samples are those since the last call of `settle`. */
  at({ step, run, impulses: pushes = new Map() }: Summed, units: Units, dt: number, every: number): Accrued {
    const { settled, since } = this;
    const samples = Math.ceil(step / every) - Math.ceil(since.step / every);
    const worth = (name: SumName): bigint =>
      exactly(worthOf(name, units) * (SAMPLED.includes(name) ? every * dt : 1));
    const impulses = new Map(settled.impulses);
    const worths = [worth('leftImpulse'), worth('leftImpulse'), worth('virial')];
    for (const [obstacle, now] of pushes) {
      const [had, then] = [impulses, since.impulses].map((map) => map.get(obstacle) ?? [0n, 0n, 0n]);
      impulses.set(
        obstacle,
        worths.map((each, k) => had[k] + (now[k] - then[k]) * each),
      );
    }
    return {
      sums: bySum((name) => settled.sums[name] + (run[name] - since.run[name]) * worth(name)),
      sampledTime: settled.sampledTime + BigInt(samples) * exactly(every * dt),
      impulses,
    };
  }

  /** Ends a stretch that had these. */
  settle(summed: Summed, units: Units, dt: number, every: number): void {
    this.settled = this.at(summed, units, dt, every);
    this.since = { ...summed, impulses: summed.impulses ?? this.since.impulses };
  }
}
