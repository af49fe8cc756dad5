// The discs that a run starts with, or that it is about to get, in a few figures.
import type { Particles, Simulation, Vector } from '../../index.js';
import { rounded } from '../ui/format.js';

export interface InitialDiscs {
  count: number;
  meanMass: number;
  temperature: number;
  /** Each mass, to two digits, with its share of the discs. */
  masses: [mass: number, share: number][];
  types: number[];
  /** Of each type. */
  counts: Map<number, number>;
  /** What a tool gives a new disc: the range of the commoner radii, and the middle mass. */
  usual: { radius: Vector; mass: number };
  /** Where some discs of each type start, by id. */
  origins: Map<number, Vector>;
}

const SAMPLES = 10_000;
const ORIGINS_A_TYPE = 500;

/** In rising order. */
function sampleOf(values: ArrayLike<number>): number[] {
  const length = Math.min(SAMPLES, values.length);
  return Array.from({ length }, (_, k) => values[Math.floor((k * values.length) / length)]).sort(
    (a, b) => a - b,
  );
}

function byType({ id, type, x, y }: Particles): Pick<InitialDiscs, 'counts' | 'origins'> {
  const [counts, origins] = [new Map<number, number>(), new Map<number, Vector>()];
  for (let i = 0; i < id.length; i++) {
    const before = counts.get(type[i]) ?? 0;
    counts.set(type[i], before + 1);
    if (before < ORIGINS_A_TYPE && origins.size < SAMPLES) origins.set(id[i], [x[i], y[i]]);
  }
  return { counts, origins };
}

/** `expectedMass` stands for the discs of a box that has neither any nor a source of them. */
export async function describeDiscs(simulation: Simulation, expectedMass = 1): Promise<InitialDiscs> {
  const { count, settings } = simulation;
  const { smallest, largest } = settings.radii;
  const sources = [
    ...settings.emitters,
    ...Object.values(settings.walls).flatMap((wall) => wall.inflow ?? []),
  ];
  const coming = sources.length > 0 ? sources : [{ mass: expectedMass, type: 0 }];
  const present = await simulation.read({ unwrap: true });
  const discs =
    count > 0
      ? present
      : {
          radius: [smallest, largest],
          mass: coming.map(({ mass = 1 }) => mass),
          type: coming.map(({ type = 0 }) => type),
        };
  const [radii, masses] = [sampleOf(discs.radius), sampleOf(discs.mass)];
  const at = (values: number[], share: number): number =>
    rounded(values[Math.floor(share * values.length)], 2);
  const shares = new Map<number, number>();
  for (const mass of masses)
    shares.set(rounded(mass, 2), (shares.get(rounded(mass, 2)) ?? 0) + 1 / masses.length);
  return {
    count,
    meanMass: masses.reduce((sum, mass) => sum + mass) / masses.length,
    temperature: (await simulation.measure()).temperature,
    masses: [...shares],
    types: [...new Set(discs.type)].sort((a, b) => a - b),
    usual: { radius: [at(radii, 0.1), at(radii, 0.9)], mass: at(masses, 0.5) },
    ...byType(present),
  };
}
