// What theory needs to know of a run, and whether its formulas apply.
import type { Settings, Simulation } from '../../node.js';
import { resultsOf, type ResultFlags, type Results } from '../results.js';

const MOST_MASSES = 500;

export interface Gas {
  settings: Settings;
  /** Of an even sample of the discs. */
  masses: number[];
  /** Where all discs are alike. */
  disc?: { diameter: number; mass: number };
  /** Whether they also fill the box evenly, with hard contacts that exclude each other. */
  isUniform: boolean;
}

async function gasOf(simulation: Simulation, only?: number): Promise<Gas> {
  const { settings, method } = simulation;
  const { mass: all, type } = await simulation.read();
  const mass = only === undefined ? all : all.filter((_, i) => type[i] === only);
  const length = Math.min(mass.length, MOST_MASSES);
  const masses = Array.from({ length }, (_, k) => mass[Math.floor((k * mass.length) / length)]);
  const { smallest, largest } = settings.radii;
  const areAlike = length > 0 && smallest === largest && all.every((own) => own === mass[0]);
  const isFree = !settings.gravity.some(Boolean) && settings.obstacles.length + settings.forces.length === 0;
  return {
    settings,
    masses,
    disc: areAlike ? { diameter: 2 * largest, mass: mass[0] } : undefined,
    isUniform: areAlike && isFree && method !== 'stochastic',
  };
}

/** The gas, and its measurement at each frame. */
export interface Observed extends Gas {
  states: Results[];
}

/** Gathers what a plot needs besides its table. */
export class Observer {
  observed?: Observed;

  constructor(private readonly flags: ResultFlags) {}

  async add(simulation: Simulation): Promise<void> {
    const { states = [], masses = [] } = this.observed ?? {};
    // A box may start empty.
    if (masses.length === 0) this.observed = { ...(await gasOf(simulation, this.flags.type)), states };
    states.push(await resultsOf(simulation, this.flags, states.at(-1)));
  }
}

/** Over time: the frames lie equally many steps apart, which may differ in length. */
export const meanOf = ({ states }: Observed, value: (state: Results) => number): number =>
  states.reduce((sum, state) => sum + state.dt * value(state), 0) /
  states.reduce((sum, { dt }) => sum + dt, 0);
