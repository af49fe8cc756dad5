// The forces between grains, as lines from centre to centre.
import type { Simulation } from '../../index.js';

export interface Chains {
  /** For each contact, x and y of both ends and then the force. */
  lines: Float64Array;
  /** Few contacts carry more. */
  strong: number;
}

export const CHAIN_WORDS = 5;
/** Beyond so many discs a line is shorter than a pixel or two, and reading them all holds up the run. */
export const MOST_CHAINED = 100_000;

export async function chainsOf(simulation: Simulation): Promise<Chains> {
  const [{ i, j, normal }, { id, x, y }] = [await simulation.contacts(), await simulation.read()];
  const { box } = simulation.settings;
  const indexOf = new Map(Array.from(id, (one, index) => [one, index]));
  const nearest = (way: number, size: number, boundary: string): number =>
    boundary === 'periodic' ? way - size * Math.round(way / size) : way;
  const lines = new Float64Array(CHAIN_WORDS * normal.length);
  normal.forEach((force, k) => {
    const [a, b] = [indexOf.get(i[k])!, indexOf.get(j[k])!];
    const [dx, dy] = [nearest(x[b] - x[a], box.width, box.x), nearest(y[b] - y[a], box.height, box.y)];
    lines.set([x[a], y[a], x[a] + dx, y[a] + dy, force], CHAIN_WORDS * k);
  });
  return { lines, strong: normal.toSorted()[Math.floor(0.98 * normal.length)] ?? 0 };
}
