// Bonds in files, which list each kind of spring once.
import { placeOfId } from '../core/discs.js';
import { badInput } from '../core/errors.js';
import type { Bond, Spring } from '../scene/forces/schema.js';
import type { Scene } from '../scene/schema.js';
import type { Particles } from '../scene/units.js';
import type { Report } from './report.js';
import type { Written } from './snapshot.js';

/** For a file that does not say. */
const USUAL_STIFFNESS = 100;

/** Its spring is left out where the file does not say. */
export interface FileBond {
  ids: [number, number];
  spring?: Spring;
}

export interface SortedBonds {
  kinds: Required<Spring>[];
  /** For each bond, its place in `kinds`. */
  kind: Uint32Array;
  /** For each bond, the places of its two discs. */
  ends: Uint32Array;
}

/** Undefined if there are none. */
export function sortBonds({ id, bonds }: Written): SortedBonds | undefined {
  if (!bonds) return undefined;
  const { i, j, stiffness, length, maxForce } = bonds;
  if (!i || [j, stiffness, length, maxForce].some((column) => column?.length !== i.length))
    throw badInput("The particles' bonds must be as bonds() gives them.");
  const [places, kinds] = [new Map<string, number>(), [] as SortedBonds['kinds']];
  const kind = Uint32Array.from(i, (_, k) => {
    const key = `${stiffness[k]} ${length[k]} ${maxForce[k]}`;
    if (!places.has(key))
      places.set(key, kinds.push({ stiffness: stiffness[k], length: length[k], maxForce: maxForce[k] }) - 1);
    return places.get(key)!;
  });
  const ends = new Uint32Array(2 * i.length).map((_, at) => {
    const own = (at % 2 ? j : i)[at >> 1];
    if (placeOfId(id, own) < 0)
      throw badInput(`A bond names the disc ${own}, which is not among the particles.`);
    return placeOfId(id, own);
  });
  return i.length > 0 ? { kinds, kind, ends } : undefined;
}

/** Undefined unless the numbers make a spring. */
export const springOf = (stiffness: number, length: number, maxForce: number): Spring | undefined =>
  stiffness > 0 && length >= 0 && stiffness + length < Infinity
    ? { stiffness, length, ...(maxForce > 0 && maxForce < Infinity && { maxForce }) }
    : undefined;

/** As a scene takes them. */
export function sceneBonds(
  bonds: FileBond[],
  { id, x, y }: Particles,
  box: Scene['box'],
  report: Report,
): Bond[] {
  if (bonds.some(({ spring }) => !spring))
    report.assume(
      `has bonds with no harmonic spring, so each gets stiffness ${USUAL_STIFFNESS} and keeps its present length`,
    );
  const shortest = (apart: number, size: number, boundary?: string): number =>
    boundary === 'periodic' ? apart - size * Math.round(apart / size) : apart;
  return bonds.map(({ ids, spring }) => {
    if (spring) return { ids, ...spring };
    const [a, b] = ids.map((own) => placeOfId(id, own));
    const [dx, dy] = [shortest(x[b] - x[a], box.width, box.x), shortest(y[b] - y[a], box.height, box.y)];
    return { ids, stiffness: USUAL_STIFFNESS, length: Math.sqrt(dx * dx + dy * dy) };
  });
}
