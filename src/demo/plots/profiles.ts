// Quantities along one axis of the box, averaged over the last second or two.
import { theory, type Fields } from '../../index.js';
import type { Session } from '../run/session.js';
import { Figure, expected, measured, type Plot, type Value } from './figure.js';

const BINS = 32;
/** Of a new measurement in the mean. */
const WEIGHT = 0.2;
/** Over this packing the discs crowd each other, and a dilute gas's law fails. */
const DILUTE = 0.25;

interface Profile {
  title: string;
  axis: 'x' | 'y';
  field: 'density' | 'temperature' | 'vx';
  weight?: number;
  theory?: { name: string; along(places: number[], values: Value[], session: Session): Value[] | undefined };
}

export function profilePlot({ title, axis, field, weight = WEIGHT, theory }: Profile): Plot {
  const figure = new Figure(title, [measured('measured'), ...(theory ? [expected(theory.name)] : [])]);
  let means: Value[] = [];
  let shownStep = 0;
  const valueIn = (profile: Fields, bin: number): Value =>
    field === 'density' || profile.density[bin] > 0 ? profile[field][bin] : null;
  return {
    figure,
    wants: () => ({ profile: axis === 'x' ? [BINS, 1] : [1, BINS] }),
    add(session) {
      const { profile, measurement } = session.lanes[0].report;
      if (!profile) return;
      // What was measured long ago, as before a replay or an Undo, says nothing about now.
      const isNear = measurement.step - measurement.steps === shownStep && measurement.steps < 500;
      const places = Array.from(profile[axis]);
      means = places.map((_, bin) => {
        const [before, now] = [isNear ? means[bin] : null, valueIn(profile, bin)];
        return before == null || now === null ? now : before + weight * (now - before);
      });
      shownStep = measurement.step;
      const curve = theory && (theory.along(places, means, session) ?? places.map(() => null));
      figure.show([places, means, ...(curve ? [curve] : [])]);
    },
  };
}

const total = (values: Value[]): number => values.reduce<number>((sum, value) => sum + (value ?? 0), 0);

/** For an elastic gas of equal masses, with as many discs as were counted. */
function barometric(
  places: number[],
  densities: Value[],
  { settings, census, lanes }: Session,
): Value[] | undefined {
  const { gravity, restitution, obstacles, box } = settings;
  const { temperature, packing } = lanes[0].report.measurement;
  const applies =
    restitution === 1 && obstacles.length === 0 && census.masses.length === 1 && box.y === 'wall';
  if (!applies || packing > DILUTE || !(temperature > 0)) return undefined;
  const low = gravity[1] < 0 ? places[0] : places.at(-1)!;
  const shares = places.map((y) => theory.barometric(y - low, temperature, -gravity[1], census.meanMass));
  return shares.map((share) => (share * total(densities)) / total(shares));
}

export const heightPlot = (): Plot =>
  profilePlot({
    title: 'Density against height',
    axis: 'y',
    field: 'density',
    theory: { name: 'barometric law', along: barometric },
  });

export const lengthPlot = (): Plot =>
  profilePlot({ title: 'Density from left to right', axis: 'x', field: 'density', weight: 0.6 });

/** A gas conducts heat as √T, so T^1.5 is linear between the walls. */
export const heatPlot = (): Plot =>
  profilePlot({
    title: 'Temperature against height',
    axis: 'y',
    field: 'temperature',
    theory: {
      name: 'steady conduction',
      along(places, _, { settings: { walls, faces } }) {
        const [low, high] = [walls.bottom?.temperature, walls.top?.temperature];
        if (low == null || high == null) return undefined;
        const shares = places.map((y) => (y - faces[1]) / (faces[3] - faces[1]));
        return shares.map((share) => ((1 - share) * low ** 1.5 + share * high ** 1.5) ** (2 / 3));
      },
    },
  });

export const shearPlot = (): Plot =>
  profilePlot({
    title: 'Flow against height',
    axis: 'y',
    field: 'vx',
    weight: 0.1,
    theory: {
      name: 'linear, with no slip',
      along(places, _, { settings: { walls, faces } }) {
        const [low, high] = [walls.bottom?.slide ?? 0, walls.top?.slide ?? 0];
        return places.map((y) => low + ((high - low) * (y - faces[1])) / (faces[3] - faces[1]));
      },
    },
  });
