// Which plots suit a run.
import type { PresetName } from '../../index.js';
import type { Run } from '../run/run.js';
import type { Wants } from '../run/simulation-proxy.js';
import {
  contactsPlot,
  countPlot,
  displacementPlot,
  dragPlot,
  effusionPlot,
  energyPlot,
  orderPlot,
  pressurePlot,
  ratePlot,
} from './over-time.js';
import type { Plot } from './plot.js';
import { heatPlot, heightPlot, lengthPlot, mixingPlot, shearPlot } from './profiles.js';
import { speedsPlot } from './speeds.js';

type Maker = () => Plot;

const OF_PRESET: Partial<Record<PresetName, Maker[]>> = {
  mixing: [mixingPlot, speedsPlot, pressurePlot],
  brownian: [displacementPlot, speedsPlot, energyPlot],
  crystal: [orderPlot, pressurePlot, energyPlot],
  'shock-tube': [lengthPlot, speedsPlot, energyPlot],
  'heat-flow': [heatPlot, speedsPlot, energyPlot],
  galton: [lengthPlot, speedsPlot, energyPlot],
  couette: [shearPlot, speedsPlot, energyPlot],
  heap: [lengthPlot, contactsPlot, energyPlot],
  effusion: [effusionPlot, ratePlot, energyPlot],
};

/** These look at every disc in each measurement, which would hold up a run of more discs than this. */
const COSTLY: Maker[] = [displacementPlot, orderPlot];
const MOST_FOR_COSTLY = 100_000;

/** Z is the pressure of a fluid that fills its box evenly, and says nothing about discs that have fallen. */
function makersFor({ recipe: { preset }, settings, initial }: Run): Maker[] {
  const { gravity, walls, obstacles, emitters, sinks } = settings;
  const evenness = gravity[1] ? heightPlot : gravity[0] ? lengthPlot : pressurePlot;
  const own = preset && OF_PRESET[preset];
  if (own)
    return own
      .filter((maker) => initial.count <= MOST_FOR_COSTLY || !COSTLY.includes(maker))
      .map((maker) => (maker === pressurePlot ? evenness : maker));
  const hasWind = Object.values(walls).some(({ inflow }) => inflow);
  if (hasWind && obstacles.length > 0) return [dragPlot, lengthPlot, ratePlot];
  if (hasWind || emitters.length + sinks.length > 0 || Object.values(walls).some(({ open }) => open))
    return [ratePlot, countPlot, energyPlot];
  return [settings.contact === 'soft' ? contactsPlot : speedsPlot, energyPlot, evenness];
}

export class Plots {
  private shown = new Map<Maker, Plot>();

  constructor(private readonly root: HTMLElement) {}

  clear(): void {
    for (const { figure } of this.shown.values()) figure.destroy();
    this.shown.clear();
  }

  get wants(): Wants {
    return Object.assign({}, ...[...this.shown.values()].map((plot) => plot.wants));
  }

  /** A change to the run may call for other plots. */
  choose(run: Run): void {
    const [makers, before] = [makersFor(run), this.shown];
    if (makers.length === before.size && makers.every((maker) => before.has(maker))) return;
    for (const [maker, { figure }] of before) if (!makers.includes(maker)) figure.destroy();
    this.shown = new Map(makers.map((maker) => [maker, before.get(maker) ?? maker()]));
    this.root.replaceChildren(...[...this.shown.values()].map(({ figure }) => figure.root));
  }

  add(run: Run): void {
    for (const plot of this.shown.values()) plot.add(run);
  }
}
