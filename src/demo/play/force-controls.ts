// The live settings of attraction, cohesion and the thermostat.
import type { Change, Settings } from '../../index.js';
import { attractionOf } from '../plots/forces.js';
import type { Run } from '../run/run.js';
import { rounded } from '../ui/format.js';
import { checkbox, number, type Control } from '../ui/pane.js';

type Interaction = Settings['interactions'][number];

/** Each pair of types needs an interaction of its own. */
const MOST_TYPES = 4;

/** Between all discs of these types. Pairs that collided go on doing so. */
export function withAttraction(interactions: Interaction[], types: number[], epsilon: number): Interaction[] {
  const isListed = (pair: number[]): boolean =>
    interactions.some((one) => String(one.types.toSorted((a, b) => a - b)) === String(pair));
  const pairs = types.flatMap((a, k) => types.slice(k).map((b): Interaction => ({ types: [a, b] })));
  return [...interactions, ...pairs.filter((one) => !isListed(one.types))]
    .map((one): Interaction => {
      const { lennardJones, collide, ...rest } = one;
      if (one.force || (collide === false && !lennardJones)) return one;
      if (epsilon === 0) return rest;
      return {
        ...(lennardJones ? one : { ...rest, collide: true }),
        lennardJones: { ...lennardJones, epsilon },
      };
    })
    .filter((one) => Object.keys(one).length > 1);
}

const cohesionOf = ({ cohesion, interactions }: Settings): number =>
  (interactions.find((one) => one.cohesion)?.cohesion ?? cohesion)?.force ?? 0;

/** Where only some types stick, it stays with them. */
function withCohesion({ cohesion, interactions }: Settings, force: number): Change {
  if (!interactions.some((one) => one.cohesion))
    return { cohesion: force > 0 ? { ...cohesion, force } : null };
  const wetted = (one: Interaction): Interaction => ({ ...one, cohesion: { ...one.cohesion, force } });
  return { interactions: interactions.map((one) => (one.cohesion ? wetted(one) : one)) };
}

const usualTemperature = ({ initial }: Run): number => rounded(initial.temperature || 1, 1);

/** The stochastic method has no forces between discs. */
const seesPairs = ({ lanes }: Run): boolean => lanes.every(({ method }) => method !== 'stochastic');

export function forceControls(
  drive: (change: (settings: Settings, run: Run) => Change, act?: object) => void,
): Control<Run>[] {
  const slides = { least: 0, live: true };
  const canAttract = (run: Run): boolean =>
    attractionOf(run.settings) > 0 ||
    (run.settings.contact === 'hard' && seesPairs(run) && run.initial.types.length <= MOST_TYPES);
  return [
    number({
      ...{ label: 'attraction', ...slides, slider: (run: Run) => [0, 4 * usualTemperature(run)] },
      value: (run) => (canAttract(run) ? attractionOf(run.settings) : undefined),
      take: (epsilon, act) =>
        drive(
          ({ interactions }, { initial }) => ({
            interactions: withAttraction(interactions, initial.types, epsilon),
          }),
          act,
        ),
    }),
    number({
      ...{ label: 'cohesion', ...slides },
      slider: ({ settings, initial }) => [
        0,
        rounded(40 * initial.usual.mass * (Math.hypot(...settings.gravity) || 1), 1),
      ],
      value: ({ settings }) => (settings.contact === 'soft' ? cohesionOf(settings) : undefined),
      take: (force, act) => drive((settings) => withCohesion(settings, force), act),
    }),
    checkbox({
      label: 'thermostat',
      value: ({ settings }) => !!settings.thermostat,
      take: (on) => drive((_, run) => ({ thermostat: on ? { temperature: usualTemperature(run) } : null })),
    }),
    number({
      ...{ label: 'set to', ...slides, slider: (run: Run) => [0, 3 * usualTemperature(run)] },
      value: ({ settings }) => settings.thermostat?.temperature,
      take: (temperature, act) =>
        drive(({ thermostat }) => ({ thermostat: { ...thermostat, temperature } }), act),
    }),
  ];
}
