// Quantities along one axis of the box, averaged over the last second or two, beside what theory expects.
import { theory } from '../../index.js';
import type { Run } from '../run/run.js';
import { Figure, expected, measured, type Value } from '../ui/figure.js';
import { follows, type Plot } from './plot.js';
import { canSettle, hasGravity, isPlainFluid, isSheared, isSimpleGas } from './traits.js';

/** Over this packing the discs crowd each other, and a dilute gas's law fails. */
const DILUTE = 0.25;
/** Of the cosines that add up to a step. Any further one has died away before the border is a bin wide. */
const MODES = 200;

interface Profile {
  axis: 'x' | 'y';
  /** The `share` is that of type 0. */
  field: 'density' | 'temperature' | 'vx' | 'share';
  /** Of a new measurement in the mean. */
  weight?: number;
  /** Its name, and its values at the places, unless it does not apply to the run. */
  law?: [string, (places: number[], run: Run, measured: Value[]) => Value[] | undefined];
}

function profilePlot(title: string, { axis, field, weight = 0.2, law }: Profile): Plot {
  const figure = new Figure(title, [measured('measured'), ...(law ? [expected(law[0])] : [])]);
  const along = axis === 'x' ? 'alongX' : 'alongY';
  let means: Value[] = [];
  let shownStep = 0;
  function add(run: Run): void {
    const { [along]: profile, firstAlongX, measurement } = run.report;
    const values = field === 'share' ? firstAlongX?.density : profile?.[field];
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
  return { figure, wants: { [along]: true, ...(field === 'share' && { firstAlongX: true }) }, add };
}

const total = (values: Value[]): number => values.reduce<number>((sum, value) => sum + (value ?? 0), 0);

/** For an elastic gas of equal masses, with as many discs as were counted. */
function barometric(places: number[], run: Run, densities: Value[]): Value[] | undefined {
  const { gravity, obstacles } = run.settings;
  const [{ temperature, packing }, { masses, meanMass }] = [run.measurement, run.initial];
  const applies = canSettle(run) && obstacles.length === 0 && masses.length === 1;
  if (!applies || packing > DILUTE || !(temperature > 0)) return undefined;
  const low = gravity[1] < 0 ? places[0] : places.at(-1)!;
  const shares = places.map((y) => theory.barometric(y - low, temperature, -gravity[1], meanMass));
  return shares.map((share) => (share * total(densities)) / total(shares));
}

/** The straight line from `low` at the floor to `high` at the ceiling. */
const betweenWalls = (places: number[], { settings: { faces } }: Run, low: number, high: number): number[] =>
  places.map((y) => low + ((high - low) * (y - faces[1])) / (faces[3] - faces[1]));

/** What passes between floor and ceiling meets nothing but an even gas. */
const isChannel = (run: Run): boolean =>
  isSimpleGas(run) &&
  !hasGravity(run) &&
  run.settings.obstacles.length === 0 &&
  run.measurement.packing <= DILUTE;

/** A gas conducts heat as √T, so T^1.5 is linear between the walls. */
function conduction(places: number[], run: Run): Value[] | undefined {
  const [low, high] = [run.settings.walls.bottom?.temperature, run.settings.walls.top?.temperature];
  const hasSideBaths = (['left', 'right'] as const).some(
    (side) => run.settings.walls[side]?.temperature != null,
  );
  if (low == null || high == null || hasSideBaths || !isChannel(run) || isSheared(run)) return undefined;
  return betweenWalls(places, run, low ** 1.5, high ** 1.5).map((power) => power ** (2 / 3));
}

/** A wall drags the gas along only if it has a temperature. */
function shear(places: number[], run: Run): Value[] | undefined {
  const { bottom, top } = run.settings.walls;
  const holds = isChannel(run) && run.settings.box.x === 'periodic' && bottom?.temperature != null;
  if (holds && bottom.temperature === top?.temperature)
    return betweenWalls(places, run, bottom.slide ?? 0, top?.slide ?? 0);
}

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

/** With Enskog's coefficient of self-diffusion, for equal halves of one gas that nothing has stirred or heated. */
function diffusion(places: number[], run: Run): Value[] | undefined {
  const {
    settings: { box, radii, walls },
    initial,
    log,
  } = run;
  const { packing, temperature, time } = run.measurement;
  const rate = theory.collisionRate(packing, temperature, 2 * radii.mean, initial.meanMass);
  const age = ((temperature / initial.meanMass / rate) * time) / box.width ** 2;
  const areHalves =
    Math.abs(initial.groups.get(0)!.count / initial.count - 0.5) < 0.02 && initial.masses.length === 1;
  const isLeftAlone = log.past.length === 0 && !hasGravity(run) && Object.keys(walls).length === 0;
  if (canSettle(run) && isPlainFluid(run) && areHalves && isLeftAlone && age >= 0)
    return places.map((x) => diffusedStep((x - box.origin[0]) / box.width, age));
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
    weight: 1,
    law: ['diffusion', diffusion],
  });
