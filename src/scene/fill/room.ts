// The room that a filled disc takes. With forces at a distance that is not its radius, but where its energy is moderate.
import { SMALLEST_RADIUS } from '../../core/limits.js';
import { approach, collides, potentialsOf } from '../forces/potentials.js';
import type { State } from '../state.js';

/** A radius for each disc, such that no two that keep clear of each other have over `crowding` times the usual energy. */
export function roomRadii(
  { discs, units, census, conditions, activity }: State,
  crowding: number,
): Int32Array {
  const { interactions = [] } = conditions;
  const potentials = potentialsOf(interactions);
  if (!potentials.some(Boolean)) return discs.radius;
  const temperature = (census.lightest / units.perMass) * activity.agitation * activity.agitation;
  const cores = interactions.flatMap(({ types }, k) => {
    const potential = potentials[k];
    const energy = crowding * temperature + (crowding - 1) * (potential?.depth ?? 0);
    return potential ? [{ types, core: approach(potential, energy).nearest * units.perLength }] : [];
  });
  const types = [...new Set(discs.type)];
  const collidesWith = (a: number, b: number): boolean => {
    const own = interactions.find(
      ({ types }) => (types[0] === a && types[1] === b) || (types[0] === b && types[1] === a),
    );
    return !own || collides(own);
  };
  const hard = new Set(types.filter((a) => types.some((b) => collidesWith(a, b))));
  const rooms = new Map<number, number>();
  // Each type takes half of its own core first, and then two types share what their core still lacks.
  for (const {
    types: [a, b],
    core,
  } of cores.sort((p, q) => Number(p.types[0] !== p.types[1]) - Number(q.types[0] !== q.types[1]))) {
    const [roomA, roomB] = [rooms.get(a) ?? 0, rooms.get(b) ?? 0];
    const lacking = Math.max(0, core - roomA - roomB) / 2;
    rooms.set(a, roomA + lacking).set(b, roomB + lacking);
  }
  return discs.radius.map((radius, i) => {
    const room = rooms.get(discs.type[i]);
    return room === undefined
      ? radius
      : Math.max(Math.ceil(room), hard.has(discs.type[i]) ? radius : SMALLEST_RADIUS);
  });
}
