// How far chains of bonds reach.
import type { Simulation } from '../../index.js';

/** Longer chains count in pieces. */
const MOST_BONDS = 50;

/** The mean squared distance of discs that are 1, 2 and more bonds apart. A chain's bonds follow each other in the list. */
export async function coilsOf(simulation: Simulation): Promise<number[]> {
  const [{ i, j }, { id, x, y }] = [await simulation.bonds(), await simulation.read()];
  const { box } = simulation.settings;
  const places = new Map(Array.from(id, (own, place) => [own, place]));
  const shortest = (apart: number, size: number, boundary: string): number =>
    boundary === 'periodic' ? apart - size * Math.round(apart / size) : apart;
  const [sums, counts]: number[][] = [[], []];
  // From each earlier disc of the chain to its latest, the nearest first.
  let spans: number[][] = [];
  for (let k = 0; k < i.length; k++) {
    const [a, b] = [places.get(i[k])!, places.get(j[k])!];
    const [dx, dy] = [shortest(x[b] - x[a], box.width, box.x), shortest(y[b] - y[a], box.height, box.y)];
    if (i[k] !== j[k - 1] || spans.length === MOST_BONDS) spans = [];
    spans = [[0, 0], ...spans].map(([across, up]) => [across + dx, up + dy]);
    spans.forEach(([across, up], n) => {
      sums[n] = (sums[n] ?? 0) + across * across + up * up;
      counts[n] = (counts[n] ?? 0) + 1;
    });
  }
  return sums.map((sum, n) => sum / counts[n]);
}
