// Plots of how far discs stray, and of the order that keeps them in place.
import { theory } from '../../index.js';
import type { Session } from '../run/session.js';
import { Figure, expected, measured, second, type Plot } from './figure.js';
import { overTime } from './over-time.js';

const BINS = 24;
/** Of the cosines that add up to a step. Any further one has died away before the border is a bin wide. */
const MODES = 200;

/** Enskog's coefficient of self-diffusion. */
function diffusionIn({ settings, lanes, census }: Session): number {
  const { packing, temperature } = lanes[0].report.measurement;
  const rate = theory.collisionRate(packing, temperature, 2 * settings.radii.mean, census.meanMass);
  return temperature / census.meanMass / rate;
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

export function mixingPlot(): Plot {
  const figure = new Figure('Share of the left gas, from left to right', [
    measured('measured'),
    expected('diffusion'),
  ]);
  return {
    figure,
    wants: () => ({ profile: [BINS, 1], profileOfFirst: [BINS, 1] }),
    add(session) {
      const { profile, profileOfFirst, measurement } = session.lanes[0].report;
      if (!profile || !profileOfFirst) return;
      const { box, restitution, gravity, obstacles } = session.settings;
      const age = (diffusionIn(session) * measurement.time) / box.width ** 2;
      const isPlain = restitution === 1 && !gravity.some(Boolean) && obstacles.length === 0;
      const applies = isPlain && session.lanes[0].method !== 'stochastic' && age >= 0;
      figure.show([
        profile.x,
        Array.from(profile.density, (all, bin) => (all > 0 ? profileOfFirst.density[bin] / all : null)),
        Array.from(profile.x, (x) => (applies ? diffusedStep(x / box.width, age) : null)),
      ]);
    },
  };
}

export const displacementPlot = (): Plot =>
  overTime(
    'Mean squared displacement',
    [measured('small discs', 'smallStray'), second('large', 'largeStray')],
    ({ lanes }) => [0, 1].map((type) => lanes[0].report.strays?.get(type) ?? null),
    { strays: true },
  );

export const orderPlot = (): Plot =>
  overTime(
    'Bond order ψ6, over time',
    [measured('of each disc', 'localOrder'), second('of the whole', 'globalOrder')],
    ({ lanes }) => lanes[0].report.crystallinity ?? [null, null],
    { crystallinity: true },
  );
