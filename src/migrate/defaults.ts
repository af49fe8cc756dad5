// A scene of an earlier release takes today's defaults, and its run names those that are not what they were.
import { brief, type Warning } from '../core/errors.js';
import { SCENE_VERSION } from './scene.js';

interface StoredScene {
  version?: number;
  dt?: number | 'auto';
  contactTime?: number;
  fill?: { count: number }[];
  stochastic?: { coefficient?: number | 'kinetic'; cellSize?: number };
}

/** What today's defaults come to in one scene. */
export interface Defaults {
  isSoft: boolean;
  /** By the key of each fill and source that gives none. */
  temperatures: [key: string, temperature: number][];
  /** For the stochastic method: the packing of its densest part, and in mean diameters its cell under a coefficient. */
  cells?: { packing: number; sizeAt(coefficient: number | 'kinetic'): number };
}

const OLD_TEMPERATURE = 1;
const OLD_COEFFICIENT = 7.5;
/** The cell of version 1, and that of version 2 above this packing. */
const [OLD_CELL, CROWDED] = [4, 0.3];

function stepChanges({ dt, contactTime }: StoredScene, { isSoft }: Defaults): string[] {
  // A given contact time sets the step as it did, and the other way round.
  if (typeof dt === 'number' || contactTime !== undefined) return [];
  return [
    ...(dt === undefined ? ['dt follows the run'] : []),
    ...(isSoft ? ['contactTime follows the load'] : []),
  ];
}

function stochasticChanges({ version, stochastic = {} }: StoredScene, { cells }: Defaults): string[] {
  if (!cells) return [];
  const { coefficient, cellSize } = stochastic;
  const now = cells.sizeAt(coefficient ?? 'kinetic');
  const then =
    version === 1 || cells.packing > CROWDED ? OLD_CELL : cells.sizeAt(coefficient ?? OLD_COEFFICIENT);
  const hasOtherCell = cellSize === undefined && brief(now) !== brief(then);
  return [
    ...(coefficient === undefined ? [`stochastic.coefficient is "kinetic", not ${OLD_COEFFICIENT}`] : []),
    ...(hasOtherCell ? [`stochastic.cellSize is ${brief(now)} mean diameters, not ${brief(then)}`] : []),
  ];
}

function discChanges({ fill = [] }: StoredScene, { temperatures }: Defaults): string[] {
  const [first, ...others] = temperatures.filter(([, temperature]) => temperature !== OLD_TEMPERATURE);
  const more = others.length > 0 ? `, and likewise ${others.length} more` : '';
  return [
    ...(first ? [`${first[0]}.temperature is ${brief(first[1])}, not ${OLD_TEMPERATURE}${more}`] : []),
    ...(fill.some(({ count }) => count > 0) ? ['a fill places its discs elsewhere'] : []),
  ];
}

/** One warning at most. A scene with no `version` is taken to be of today. */
export function changedDefaults(scene: StoredScene, findDefaults: () => Defaults): Warning[] {
  if ((scene.version ?? SCENE_VERSION) === SCENE_VERSION) return [];
  const defaults = findDefaults();
  const changes = [stepChanges, stochasticChanges, discChanges].flatMap((list) => list(scene, defaults));
  if (changes.length === 0) return [];
  const message = `This scene of version ${scene.version} takes defaults that have changed since: ${changes.join('; ')}.`;
  return [{ code: 'changed-defaults', message, key: 'version', fix: { version: SCENE_VERSION } }];
}
