// Plots of attraction, chains, swimmers, membranes, pistons and reactions, each beside its theory.
import { theory, type Settings } from '../../index.js';
import type { Run } from '../run/run.js';
import { Figure, expected, measured, second, type Value } from '../ui/figure.js';
import { overTime, ratesOverTime } from './over-time.js';
import { follows, type Plot } from './plot.js';
import { hasGravity, isPlainFluid } from './traits.js';

/** Of Lennard-Jones discs at rest in a hexagonal crystal, with the usual cutoff, over epsilon. */
const CRYSTAL_ENERGY = -3.17;
/** Of grains that have settled. */
const BED_PACKING = 0.8;
/** Of a new measurement in a mean. */
const WEIGHT = 0.05;

export const attractionOf = ({ interactions }: Settings): number =>
  interactions.find(({ lennardJones }) => lennardJones)?.lennardJones!.epsilon ?? 0;

export function potentialPlot(): Plot {
  const curves = [measured('measured', 'potential'), expected('perfect crystal', 'potentialInTheory')];
  return overTime(
    'Potential energy a disc',
    curves,
    ({ measurement: { potentialEnergy, count }, settings }) => [
      count > 0 ? potentialEnergy / count : null,
      CRYSTAL_ENERGY * attractionOf(settings) || null,
    ],
  );
}

/** Of a dry column of type 0 and a wet one of type 1. */
export function columnsPlot(): Plot {
  const curves = [measured('dry', 'dryHeight'), second('wet', 'wetHeight'), expected('with upright sides')];
  function heights({ report, initial, settings }: Run): Value[] {
    const { count, leftmost, rightmost } = initial.groups.get(1)!;
    const { mean } = settings.radii;
    const upright = (count * Math.PI * mean * mean) / BED_PACKING / (rightmost - leftmost + 2 * mean);
    return [...(report.heights ?? [null, null]), upright / 2];
  }
  return overTime('Mean height of the grains', curves, heights, { heights: [0, 1] });
}

export function coilPlot(): Plot {
  const curves = [measured('measured'), expected("Flory's law"), second('if it could cross itself')];
  const figure = new Figure('Squared distance against bonds between', curves);
  let [means, shownStep] = [[] as number[], 0];
  function add({ report: { coils = [], measurement } }: Run): void {
    if (coils.length === 0) return;
    const before = follows(measurement, shownStep) ? means : [];
    means = coils.map((now, k) => now + (1 - WEIGHT) * ((before[k] ?? now) - now));
    shownStep = measurement.step;
    const bonds = means.map((_, k) => k + 1);
    figure.show(bonds, means, ...[1.5, 1].map((power) => bonds.map((n) => means[0] * n ** power)));
  }
  return { figure, wants: { coils: true }, add };
}

/** Where the drag is strong enough for a swimmer to move the way it faces. */
function loneSwimmer({ settings, measurement: { time }, initial, log }: Run): Value {
  const [{ thermostat }, [{ force, rotationalDiffusion: turning }]] = [settings, settings.propulsion];
  if (!thermostat?.rate || !turning || log.past.length > 0) return null;
  const drag = initial.meanMass * thermostat.rate;
  const [run, age] = [force / drag / turning, turning * time];
  return (4 * thermostat.temperature * time) / drag + 2 * run * run * (age + Math.expm1(-age));
}

export function swimPlot(): Plot {
  const curves = [measured('measured', 'swimMsd'), expected('a lone swimmer', 'swimMsdInTheory')];
  const sample = (run: Run): Value[] => [
    run.report.displacements?.get(run.settings.propulsion[0].type) ?? null,
    loneSwimmer(run),
  ];
  return overTime('Mean squared displacement', curves, sample, { displacements: true });
}

/** The place among the obstacles of an upright membrane that keeps type 1 on its left, or -1. */
export const membraneIn = ({ settings: { obstacles }, initial }: Run): number =>
  obstacles.findIndex(
    (one) =>
      'segment' in one &&
      String(one.passes) === '0' &&
      one.segment[0] === one.segment[2] &&
      one.segment[0] > (initial.groups.get(1)?.rightmost ?? Infinity),
  );

export function osmosisPlot(): Plot {
  const curves = [measured('on the membrane', 'osmotic'), expected("van 't Hoff's law", 'osmoticInTheory')];
  return ratesOverTime('Osmotic pressure', curves, (measurement, duration, run) => {
    const [[left, bottom, , top], index] = [run.settings.faces, membraneIn(run)];
    const [x] = (run.settings.obstacles[index] as { segment: number[] }).segment;
    const ideal = (run.initial.groups.get(1)!.count * measurement.temperature) / (x - left);
    const forces = [measurement.obstacleForces[index]?.[0] ?? 0, ideal];
    return {
      events: measurement.wallCollisions / 50,
      amounts: forces.map((force) => (force * duration) / (top - bottom)),
    };
  });
}

/** At which a fluid of hard discs has the lid's pressure, at its present temperature. */
function restingHeight(run: Run): Value {
  const [{ faces, walls, radii }, { count, temperature }] = [run.settings, run.measurement];
  if (!isPlainFluid(run) || hasGravity(run) || attractionOf(run.settings)) return null;
  const area = Math.PI * radii.mean ** 2;
  let [low, high] = [0, 1];
  while (high - low > 1e-6) {
    const packing = (low + high) / 2;
    const pressure = (theory.compressibility(packing) * packing * temperature) / area;
    [low, high] = pressure < walls.top!.pressure! ? [packing, high] : [low, packing];
  }
  return (count * area) / high / (faces[2] - faces[0]);
}

export function lidPlot(): Plot {
  const curves = [measured('measured', 'lid'), expected('hard-disc fluid', 'lidInTheory')];
  return overTime('Height of the lid', curves, (run) => [
    run.settings.faces[3] - run.settings.faces[1],
    restingHeight(run),
  ]);
}

export function loadPlot(): Plot {
  const curves = [measured('pressure', 'floorPressure'), second('shear', 'floorShear'), expected('load')];
  return ratesOverTime(
    'Stress on the floor',
    curves,
    ({ wallPressure, wallShear }, duration, { settings }) => ({
      events: 0,
      amounts: [wallPressure.bottom, wallShear.bottom, settings.walls.top!.pressure].map(
        (stress) => (stress ?? 0) * duration,
      ),
    }),
  );
}

/** Of a gas in which pairs of type 0 become other types. */
export function reactionPlot(): Plot {
  const curves = [measured('measured', 'unreacted'), expected("Arrhenius's law", 'unreactedInTheory')];
  // For each moment, how often a disc that met only its own kind would have reacted by then.
  let chances = [{ time: 0, sum: 0 }];
  function sample(run: Run): Value[] {
    const [{ time, packing, temperature, count }, { interactions, radii }] = [run.measurement, run.settings];
    const { minEnergy = 0, probability = 1 } = interactions.find(({ become }) => become) ?? {};
    const meetings = theory.collisionRate(packing, temperature, 2 * radii.mean, run.initial.meanMass);
    if (time < chances.at(-1)!.time) chances = chances.filter((one) => one.time <= time);
    const last = chances.at(-1)!;
    const sum =
      last.sum + (meetings * probability * Math.exp(-minEnergy / temperature) || 0) * (time - last.time);
    if (time > last.time) chances.push({ time, sum });
    const left = run.report.counts?.[0];
    return [
      left === undefined || count === 0 ? null : left / count,
      isPlainFluid(run) ? 1 / (1 + sum) : null,
    ];
  }
  return overTime('Share that has not reacted', curves, sample, { counts: [0, 1] });
}
