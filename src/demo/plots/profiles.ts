// Quantities along one axis of the box, averaged over the last second or two, beside what theory expects.
import { theory, type Vector } from '../../index.js';
import type { Run } from '../run/run.js';
import { Figure, expected, measured, type Value } from '../ui/figure.js';
import { follows, type Plot } from './plot.js';

/** Over this packing the discs crowd each other, and a dilute gas's law fails. */
const DILUTE = 0.25;
/** Of the cosines that add up to a step. Any further one has died away before the border is a bin wide. */
const MODES = 200;

interface Profile {
  axis: 'x' | 'y';
  /** The `share` is that of type 0. */
  field: 'density' | 'temperature' | 'vx' | 'share';
  bins?: number;
  /** Of a new measurement in the mean. */
  weight?: number;
  /** Its name, and its values at the places, unless it does not apply to the run. */
  law?: [string, (places: number[], run: Run, measured: Value[]) => Value[] | undefined];
}

function profilePlot(title: string, { axis, field, bins = 32, weight = 0.2, law }: Profile): Plot {
  const figure = new Figure(title, [measured('measured'), ...(law ? [expected(law[0])] : [])]);
  const grid: Vector = axis === 'x' ? [bins, 1] : [1, bins];
  let means: Value[] = [];
  let shownStep = 0;
  function add(run: Run): void {
    const { profile, profileOfFirst, measurement } = run.report;
    const values = field === 'share' ? profileOfFirst?.density : profile?.[field];
    if (!profile || !values) return;
    means = Array.from(profile.density, (density, bin) => {
      if (density === 0 && field !== 'density') return null;
      const now = field === 'share' ? values[bin] / density : values[bin];
      const before = (follows(measurement, shownStep) ? means[bin] : null) ?? now;
      return before + weight * (now - before);
    });
    shownStep = measurement.step;
    const places = Array.from(profile[axis]);
    figure.show(places, means, ...(law ? [law[1](places, run, means) ?? places.map(() => null)] : []));
  }
  return { figure, wants: { profile: grid, profileOfFirst: field === 'share' ? grid : undefined }, add };
}

const total = (values: Value[]): number => values.reduce<number>((sum, value) => sum + (value ?? 0), 0);

/** For an elastic gas of equal masses, with as many discs as were counted. */
function barometric(places: number[], run: Run, densities: Value[]): Value[] | undefined {
  const { gravity, restitution, obstacles, box } = run.settings;
  const [{ temperature, packing }, { masses, meanMass }] = [run.measurement, run.initial];
  const applies = restitution === 1 && obstacles.length === 0 && masses.length === 1 && box.y === 'wall';
  if (!applies || packing > DILUTE || !(temperature > 0)) return undefined;
  const low = gravity[1] < 0 ? places[0] : places.at(-1)!;
  const shares = places.map((y) => theory.barometric(y - low, temperature, -gravity[1], meanMass));
  return shares.map((share) => (share * total(densities)) / total(shares));
}

/** The straight line from `low` at the floor to `high` at the ceiling. */
const betweenWalls = (places: number[], { settings: { faces } }: Run, low: number, high: number): number[] =>
  places.map((y) => low + ((high - low) * (y - faces[1])) / (faces[3] - faces[1]));

/** A gas conducts heat as √T, so T^1.5 is linear between the walls. */
function conduction(places: number[], run: Run): Value[] | undefined {
  const [low, high] = [run.settings.walls.bottom?.temperature, run.settings.walls.top?.temperature];
  if (low == null || high == null) return undefined;
  return betweenWalls(places, run, low ** 1.5, high ** 1.5).map((power) => power ** (2 / 3));
}

const shear = (places: number[], run: Run): Value[] =>
  betweenWalls(places, run, run.settings.walls.bottom?.slide ?? 0, run.settings.walls.top?.slide ?? 0);

/** The share of the left gas at a place from 0 to 1 between the walls. `age` is D t over the square of their distance. */
export function diffusedStep(place: number, age: number): number {
  if (age === 0) return Number(place < 0.5);
  let share = 0.5;
  for (let k = 1; k < 2 * MODES; k += 2) {
    const wave = k * Math.PI;
    share += ((k % 4 === 1 ? 2 : -2) / wave) * Math.cos(wave * place) * Math.exp(-wave * wave * age);
  }
  return share;
}

/** With Enskog's coefficient of self-diffusion. */
function diffusion(places: number[], { settings, measurement, initial }: Run): Value[] | undefined {
  const { box, restitution, gravity, obstacles, radii } = settings;
  const { packing, temperature, time, method } = measurement;
  const rate = theory.collisionRate(packing, temperature, 2 * radii.mean, initial.meanMass);
  const age = ((temperature / initial.meanMass / rate) * time) / box.width ** 2;
  const isPlain = restitution === 1 && !gravity.some(Boolean) && obstacles.length === 0;
  if (isPlain && method !== 'stochastic' && age >= 0)
    return places.map((x) => diffusedStep(x / box.width, age));
}

export const heightPlot = (): Plot =>
  profilePlot('Density against height', { axis: 'y', field: 'density', law: ['barometric law', barometric] });

export const lengthPlot = (): Plot =>
  profilePlot('Density from left to right', { axis: 'x', field: 'density', weight: 0.6 });

export const heatPlot = (): Plot =>
  profilePlot('Temperature against height', {
    axis: 'y',
    field: 'temperature',
    law: ['steady conduction', conduction],
  });

export const shearPlot = (): Plot =>
  profilePlot('Flow against height', {
    axis: 'y',
    field: 'vx',
    weight: 0.1,
    law: ['linear, with no slip', shear],
  });

export const mixingPlot = (): Plot =>
  profilePlot('Share of the left gas, from left to right', {
    axis: 'x',
    field: 'share',
    bins: 24,
    weight: 1,
    law: ['diffusion', diffusion],
  });
