// The discs that a run starts with, or that it is about to get, in a few figures.
import type { Expectation, Particles, Settings, Simulation, Vector } from '../../index.js';
import { rounded } from '../ui/format.js';

/** The discs of one type, with the mass and the radius of its first. */
export interface Group {
  count: number;
  mass: number;
  radius: number;
  leftmost: number;
  rightmost: number;
}

export interface InitialDiscs {
  count: number;
  meanMass: number;
  temperature: number;
  /** Each mass, to two digits, with its share of the discs. */
  masses: [mass: number, share: number][];
  types: number[];
  /** Those that are there, by type. */
  groups: Map<number, Group>;
  /** Whether they are about as dense on the left, in the middle and on the right. */
  isEven: boolean;
  /** Whether they move as a whole. */
  drifts: boolean;
  hasBonds: boolean;
  /** How many obstacles stand among them. */
  obstacles: number;
  /** What a tool gives a new disc: the range of the commoner radii, and the middle mass. */
  usual: { radius: Vector; mass: number };
  /** Where some discs of each type start, by id. */
  origins: Map<number, Vector>;
}

/** The kinetic energy over that of the heat, from which a gas counts as flowing. */
export const DRIFTING = 1.05;
const SAMPLES = 10_000;
const ORIGINS_A_TYPE = 500;

/** In rising order. */
function sampleOf(values: ArrayLike<number>): number[] {
  const length = Math.min(SAMPLES, values.length);
  return Array.from({ length }, (_, k) => values[Math.floor((k * values.length) / length)]).sort(
    (a, b) => a - b,
  );
}

function byType({ id, type, x, y, mass, radius }: Particles): Pick<InitialDiscs, 'groups' | 'origins'> {
  const [groups, origins] = [new Map<number, Group>(), new Map<number, Vector>()];
  for (let i = 0; i < id.length; i++) {
    if (!groups.has(type[i]))
      groups.set(type[i], { count: 0, mass: mass[i], radius: radius[i], leftmost: x[i], rightmost: x[i] });
    const group = groups.get(type[i])!;
    group.leftmost = Math.min(group.leftmost, x[i]);
    group.rightmost = Math.max(group.rightmost, x[i]);
    if (group.count++ < ORIGINS_A_TYPE && origins.size < SAMPLES) origins.set(id[i], [x[i], y[i]]);
  }
  return { groups, origins };
}

/** No third of the box is off by over a quarter, and by more than chance explains. */
function isEven({ x }: Particles, { origin, width }: Settings['box']): boolean {
  const [thirds, mean] = [[0, 0, 0], x.length / 3];
  for (const at of x) thirds[Math.min(2, Math.floor((3 * (at - origin[0])) / width))]++;
  return thirds.every((count) => Math.abs(count - mean) <= Math.max(mean / 4, 3 * Math.sqrt(mean)));
}

/** `expected` stands for the discs of a box that has neither any nor a source of them. */
export async function describeDiscs(
  simulation: Simulation,
  expected: Expectation = {},
): Promise<InitialDiscs> {
  const { count, settings } = simulation;
  const { smallest, largest } = settings.radii;
  const sources = [
    ...settings.emitters,
    ...Object.values(settings.walls).flatMap((wall) => wall.inflow ?? []),
  ];
  const coming = sources.length > 0 ? sources : [{ mass: [expected.mass].flat()[0], type: 0 }];
  const { temperature, kineticEnergy } = await simulation.measure();
  const present = await simulation.read({ unwrap: true });
  const discs =
    count > 0
      ? present
      : {
          radius: [expected.radius ?? [smallest, largest]].flat(),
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
    temperature,
    isEven: isEven(present, settings.box),
    drifts: kineticEnergy > DRIFTING * count * temperature,
    hasBonds: (await simulation.bonds()).i.length > 0,
    obstacles: settings.obstacles.length,
    masses: [...shares],
    types: [...new Set(discs.type)].sort((a, b) => a - b),
    usual: { radius: [at(radii, 0.1), at(radii, 0.9)], mass: at(masses, 0.5) },
    ...byType(present),
  };
}
