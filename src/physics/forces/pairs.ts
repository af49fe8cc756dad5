// The forces between two discs that are near each other; shaders/forces/pairs.wgsl and kernels/forces/pairs.ts are the twins.
import { Direction, ONE, scale, shorter } from '../../core/arithmetic.js';
import { nearest } from '../../core/box.js';
import { fractionOf } from '../hard/trace.js';
import { PASSING, interactionOf, type Face } from '../parameters.js';
import type { World } from '../world.js';
import { addForce } from './kicks.js';
import { TableForce, unitOf } from './table.js';

const line = new Direction();
const tabled = new TableForce();

/** The pull of a surface across a gap, which is negative where the bodies overlap. */
export const cohesionAt = ({ cohesion, cohesionRange }: Face, gap: number): number =>
  gap <= 0 ? cohesion : scale(cohesion, ONE - fractionOf(gap, cohesionRange));

/** Draws two slots together along the `line` from i to j. */
export function attract(
  world: World,
  i: number,
  j: number,
  { x, y, length }: Direction,
  force: number,
): void {
  // Discs on one point have no line between them.
  if (length === 0) return;
  addForce(world, j, i, scale(force, x), scale(force, y));
  world.tally.rangedVirial.addSigned(-force * world.params.dt, length);
}

/** For two slots in either order, however far apart. */
export function addPairForces(world: World, i: number, j: number): void {
  const { discs, params, carried } = world;
  const dx = nearest(params.box.x, discs.x[j] - discs.x[i]);
  const dy = nearest(params.box.y, discs.y[j] - discs.y[i]);
  const own =
    params.interactions[interactionOf(params, carried.type[discs.index[i]], carried.type[discs.index[j]])];
  if (own?.cutoff > 0 && tabled.between(params.ranged!.tables, own, dx, dy)) {
    addForce(world, i, j, tabled.x, tabled.y);
    world.tally.rangedVirial.addSigned(tabled.virial * params.dt, unitOf(own));
  }
  if (own?.surface === PASSING) return;
  const [surface, reach] = [params.surfaces[own?.surface ?? 0], discs.radius[i] + discs.radius[j]];
  if (surface.cohesion > 0 && shorter(dx, dy, reach + surface.cohesionRange))
    attract(world, i, j, line.along(dx, dy), cohesionAt(surface, line.length - reach));
}
