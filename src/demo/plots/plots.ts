// Which plots suit a run.
import type { Run } from '../run/run.js';
import type { Wants } from '../run/simulation-proxy.js';
import {
  attractionOf,
  coilPlot,
  columnsPlot,
  lidPlot,
  loadPlot,
  membraneIn,
  osmosisPlot,
  potentialPlot,
  reactionPlot,
  swimPlot,
} from './forces.js';
import {
  contactsPlot,
  countPlot,
  displacementPlot,
  dragPlot,
  forcesPlot,
  effusionPlot,
  energyPlot,
  orderPlot,
  pressurePlot,
  ratePlot,
} from './over-time.js';
import type { Plot } from './plot.js';
import { heatPlot, heightPlot, lengthPlot, mixingPlot, shearPlot } from './profiles.js';
import { speedsPlot } from './speeds.js';
import { hasBonds, hasGravity, hasSources, hasWind, isOpen, isSheared, obstacleGroups } from './traits.js';

/** Some plots look at every disc in each measurement, which would hold up a run of more discs than this. */
const MOST_FOR_COSTLY = 100_000;
/** From this packing on, discs begin to order. */
const DENSE = 0.5;

/** By their names, the most telling first. */
export function plotsFor(run: Run): Map<string, () => Plot> {
  const { settings, initial, measurement } = run;
  const { gravity, walls, box, contact, interactions, propulsion } = settings;
  const [first, second] = [0, 1].map((type) => initial.groups.get(type));
  const isPair = initial.groups.size === 2 && !!first && !!second;
  const [isClosed, isHard, groups] = [!isOpen(run), contact === 'hard', obstacleGroups(run)];
  const isSmallFluid = isClosed && isHard && !hasGravity(run) && initial.count <= MOST_FOR_COSTLY;
  const [low, high] = [walls.bottom?.temperature, walls.top?.temperature];
  const isSplit = isPair && first.rightmost <= second.leftmost && initial.isEven && box.x === 'wall';
  const isSmall = initial.count <= MOST_FOR_COSTLY;
  const isHalfWet = isPair && interactions.some(({ types, cohesion }) => cohesion && String(types) === '1,1');
  const reacts = interactions.some(({ types, become }) => String(types) === '0,0' && become?.every(Boolean));
  const candidates: [name: string, suits: boolean, make: () => Plot][] = [
    ['potential', attractionOf(settings) > 0, potentialPlot],
    ['columns', isHalfWet && isSmall && gravity[1] < 0, columnsPlot],
    ['coils', hasBonds(run) && isSmall, coilPlot],
    ['swimming', propulsion.length > 0 && isSmall && isClosed, swimPlot],
    ['osmosis', membraneIn(run) >= 0 && isClosed, osmosisPlot],
    ['lid', !!walls.top?.pressure && isHard, lidPlot],
    ['load', !!walls.top?.pressure && !isHard && !hasGravity(run), loadPlot],
    ['reaction', reacts && String(initial.types) === '0' && isClosed, reactionPlot],
    ['effusion', isPair && first.mass !== second.mass && !isClosed && !hasSources(run), effusionPlot],
    ['mixing', isSplit && isHard, mixingPlot],
    ['length', isClosed && (!initial.isEven || gravity[0] !== 0 || membraneIn(run) >= 0), lengthPlot],
    ['drag', groups.length === 1, dragPlot],
    [`force x ${groups.map(([index]) => index)}`, groups.length > 1, () => forcesPlot(groups, 0)],
    [`force y ${groups.map(([index]) => index)}`, groups.length > 1, () => forcesPlot(groups, 1)],
    ['wind', hasWind(run), lengthPlot],
    ['shear', isSheared(run), shearPlot],
    ['heat', low != null && high != null && low !== high, heatPlot],
    ['displacement', isSmallFluid && isPair && second.radius >= 2 * first.radius, displacementPlot],
    ['order', isSmallFluid && measurement.packing >= DENSE, orderPlot],
    ['rate', !isClosed, ratePlot],
    ['count', !isClosed && !hasWind(run), countPlot],
    ['speeds', isClosed && isHard, speedsPlot],
    ['contacts', isClosed && !isHard, contactsPlot],
    ['energy', !hasWind(run), energyPlot],
    ['height', isClosed && gravity[1] !== 0, heightPlot],
    // Z is the pressure of a fluid that fills its box evenly, and says nothing about discs that have fallen.
    ['pressure', isClosed && !hasGravity(run), pressurePlot],
  ];
  return new Map(candidates.filter(([, suits]) => suits).map(([name, , make]) => [name, make]));
}

export class Plots {
  private shown = new Map<string, Plot>();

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
    const [makers, before] = [plotsFor(run), this.shown];
    if (String([...makers.keys()]) === String([...before.keys()])) return;
    for (const [name, { figure }] of before) if (!makers.has(name)) figure.destroy();
    this.shown = new Map([...makers].map(([name, make]) => [name, before.get(name) ?? make()]));
    this.root.replaceChildren(...[...this.shown.values()].map(({ figure }) => figure.root));
  }

  add(run: Run): void {
    for (const plot of this.shown.values()) plot.add(run);
  }
}
