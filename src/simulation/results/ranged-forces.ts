// The forces at a distance, one by one. They are worked out on the host from all discs, in the user's units.
import type { Discs } from '../../core/discs.js';
import { LAWS } from '../../physics/law.js';
import { PASSING, interactionOf } from '../../physics/parameters.js';
import { potentialsOf } from '../../scene/forces/potentials.js';
import { perForce } from '../../scene/units.js';
import { forSprings, lineBetween, type Standing, type Visit } from './bonds.js';
import { nearPairs } from './near-pairs.js';

async function forPairs(standing: Standing, reach: number, visit: Visit): Promise<void> {
  const { tuning, params, discs } = standing;
  const { units, conditions } = tuning;
  const pairs = await nearPairs(discs, reach, params.box);
  const potentials = potentialsOf(conditions.interactions);
  pairs.i.forEach((i, k) => {
    const j = pairs.j[k];
    const [line, place] = [lineBetween(standing, i, j), interactionOf(params, discs.type[i], discs.type[j])];
    const [potential, surface] = [potentials[place], params.interactions[place]?.surface ?? 0];
    if (potential && line.length < potential.cutoff) {
      // A whole unit, since Lennard-Jones has no value at 0.
      const distance = line.length || 1 / units.perLength;
      visit(i, j, line, potential.force(distance), potential.energy(distance));
    }
    if (surface === PASSING || params.surfaces[surface].cohesion === 0) return;
    const [force, range] = [
      params.surfaces[surface].cohesion / perForce(units),
      params.surfaces[surface].cohesionRange / units.perLength,
    ];
    const gap = line.length - (discs.radius[i] + discs.radius[j]) / units.perLength;
    const share = Math.min(1, 1 - gap / range);
    if (share > 0)
      visit(i, j, line, -force * share, force * (Math.min(0, gap) - (range * share * share) / 2));
  });
}

export async function forRangedForces(standing: Standing, visit: Visit): Promise<void> {
  const reach = standing.params.ranged?.reach;
  if (reach !== undefined && standing.discs.count > 1) await forPairs(standing, reach, visit);
  forSprings(standing, visit);
}

export async function potentialEnergyOf(standing: Standing): Promise<number> {
  let total = 0;
  await forRangedForces(standing, (_i, _j, _line, _force, energy) => (total += energy));
  return total;
}

/** The discs with the forces that a step before would have left, half of which acts before the first move. */
export async function withFirstForces(standing: Standing): Promise<Discs> {
  const { tuning, discs } = standing;
  if (!LAWS[tuning.setup.contact].isInstant) return discs;
  const [forceX, forceY, per] = [
    new Int32Array(discs.count),
    new Int32Array(discs.count),
    perForce(tuning.units),
  ];
  await forRangedForces(standing, (i, j, { x, y, length }, force) => {
    const each = length && (Math.sign(force) * Math.min(Math.abs(force) * per, 2 ** 27)) / length;
    const [alongX, alongY] = [Math.round(each * x), Math.round(each * y)];
    [forceX[i], forceY[i]] = [forceX[i] - alongX, forceY[i] - alongY];
    [forceX[j], forceY[j]] = [forceX[j] + alongX, forceY[j] + alongY];
  });
  return { ...discs, forceX, forceY };
}
