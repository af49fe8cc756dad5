// What kind of scene a run is as it stands: which plots suit it, and which theories hold in it.
import type { Obstacle, WallSettings } from '../../index.js';
import { DRIFTING } from '../run/initial-discs.js';
import type { Run } from '../run/run.js';

/** So many obstacles have a curve and a colour each. */
const MOST_CURVES = 8;

const wallsOf = ({ settings }: Run): WallSettings[] => Object.values(settings.walls);
const moves = ({ velocity, spin, oscillate }: Obstacle): boolean =>
  !!(velocity?.some(Boolean) || spin || oscillate);

export const hasGravity = ({ settings }: Run): boolean => settings.gravity.some(Boolean);
export const hasWind = (run: Run): boolean => wallsOf(run).some(({ inflow }) => inflow);
export const hasSources = (run: Run): boolean => hasWind(run) || run.settings.emitters.length > 0;
export const isOpen = (run: Run): boolean =>
  hasSources(run) || run.settings.sinks.length > 0 || wallsOf(run).some(({ open }) => open);
export const hasBonds = ({ initial, log }: Run): boolean =>
  initial.hasBonds || log.past.some(({ bond }) => bond);
export const isSheared = (run: Run): boolean => wallsOf(run).some(({ slide }) => slide);

/** Hard discs in a closed box that keep their energy, and that nothing but gravity and the walls' heat or slide drives. */
export function isSimpleGas(run: Run): boolean {
  const { contact, restitution, damping, interactions, forces, obstacles, box, gravity } = run.settings;
  const fallsForEver = [box.x, box.y].some((boundary, k) => boundary === 'periodic' && gravity[k]);
  const isDriven =
    forces.length + run.settings.propulsion.length > 0 ||
    obstacles.some(moves) ||
    wallsOf(run).some((wall) => wall.velocity || wall.oscillate || wall.pressure);
  const isElastic =
    restitution === 1 && [...wallsOf(run), ...obstacles].every((face) => (face.restitution ?? 1) === 1);
  return (
    contact === 'hard' &&
    isElastic &&
    !damping &&
    !hasBonds(run) &&
    !interactions.length &&
    !isDriven &&
    !fallsForEver &&
    !isOpen(run)
  );
}

/** Nothing keeps the gas from coming to rest at one temperature. */
export function canSettle(run: Run): boolean {
  const { kineticEnergy, temperature, count } = run.measurement;
  const baths = new Set(
    [...wallsOf(run), ...run.settings.obstacles]
      .flatMap((face) => face.temperature ?? [])
      .concat(run.settings.thermostat?.temperature ?? []),
  );
  // Between walls, the momentum of a few discs changes by chance.
  const flows = kineticEnergy > DRIFTING * (count + 10) * temperature;
  return isSimpleGas(run) && baths.size <= 1 && !isSheared(run) && !flows;
}

/** Discs of one size that fill a box with nothing else in it. */
export function isPlainFluid(run: Run): boolean {
  const { settings, initial, measurement } = run;
  const isOneSize = settings.radii.largest <= 1.3 * settings.radii.smallest;
  return (
    isOneSize && initial.isEven && settings.obstacles.length === 0 && measurement.method !== 'stochastic'
  );
}

/**
 * The obstacles that something flows past, by their indices, for each curve of force. Where they are too many, the
 * first curve is that of the scene's own and the earliest built, together.
 */
export function obstacleGroups(run: Run): number[][] {
  const { settings, initial } = run;
  const flows =
    hasGravity(run) || isOpen(run) || isSheared(run) || initial.drifts || settings.obstacles.some(moves);
  const all = flows ? [...settings.obstacles.keys()] : [];
  if (all.length <= MOST_CURVES) return all.map((index) => [index]);
  const together = Math.max(
    initial.obstacles > MOST_CURVES ? initial.obstacles : 0,
    all.length - MOST_CURVES + 1,
  );
  return [all.slice(0, together), ...all.slice(together).map((index) => [index])];
}
