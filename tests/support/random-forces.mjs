// Random scenes with forces at a distance, bonds, a thermostat, propulsion, reactions, membranes and pistons.
import fc from 'fast-check';
import { randomGrains, randomScenes } from './random-scenes.mjs';

const between = (low, high) => fc.integer({ min: 0, max: 1000 }).map((k) => low + ((high - low) * k) / 1000);
const oneOf = (...values) => fc.constantFrom(...values);
const some = (parts) => fc.record(parts, { requiredKeys: [] });
const type = oneOf(0, 0, 1, 2);
const spring = {
  stiffness: between(0.01, 3),
  length: oneOf(undefined, 0, 0.9),
  maxForce: oneOf(undefined, 1),
};
const bonds = fc.array(fc.record({ from: fc.nat(9), apart: oneOf(1, 1, 2), ...spring }), {
  minLength: 1,
  maxLength: 8,
});

/** In diameters, and in the scene's own time. */
const settings = some({
  pairs: fc.uniqueArray(
    fc.record({
      types: fc.tuple(type, type),
      law: oneOf('lennardJones', 'force', 'become', 'become'),
      strength: between(0.01, 0.5),
      reach: between(0.6, 3),
      collide: oneOf(undefined, true),
      become: fc.tuple(type, type),
    }),
    { selector: ({ types }) => types.toSorted().join(), minLength: 1, maxLength: 3 },
  ),
  cohesion: fc.record({ force: between(0, 0.05), range: oneOf(undefined, 0.08) }),
  bonds,
  thermostat: fc.record({ temperature: between(0, 2), rate: oneOf(undefined, 0.01, 30) }),
  propulsion: fc.record({ type, force: between(-1, 1), rotationalDiffusion: oneOf(0, 0.3, 50) }),
  piston: fc.record({
    side: oneOf('left', 'right', 'bottom', 'top'),
    pressure: between(0, 3),
    mass: oneOf(undefined, 3e4),
  }),
  membrane: some({ passes: fc.array(type, { maxLength: 2 }), kick: between(0, 2) }),
});

function withForces([scene, first, later, chain]) {
  const { box, contact, fill, units } = scene;
  const [length, speed, time] = [units.length, units.length / units.time, units.time];
  const [energy, force] = [speed * speed, speed / time];
  const half =
    Math.min(box.x === 'wall' ? Infinity : box.width, box.y === 'wall' ? Infinity : box.height) / 2;
  const count = scene.discs?.length ?? fill.reduce((sum, one) => sum + one.count, 0);
  const springOf = ({ stiffness, length: rest, maxForce }) => ({
    stiffness: stiffness / time / time,
    length: rest === undefined && half > 6 * length ? undefined : (rest ?? 0.5) * length,
    maxForce: maxForce && maxForce * force,
  });
  const bondsOf = (list) =>
    list
      ?.filter(({ from, apart }) => from + apart < count)
      .map((one) => ({ ids: [one.from, one.from + one.apart], ...springOf(one) }));
  const pairOf = ({ types, law, strength, reach, collide, become }) => {
    const cutoff = Math.min(reach * length, half);
    if (law === 'become')
      return { types, become, probability: 2 * strength, minEnergy: (reach * energy) / 9 };
    if (law === 'lennardJones')
      return { types, collide, lennardJones: { epsilon: strength * energy, sigma: cutoff / 3, cutoff } };
    return {
      types,
      collide,
      force: { distance: [0, cutoff / 3, cutoff], value: [9, 0, -1].map((one) => one * strength * force) },
    };
  };
  const changes = [scene, ...(scene.events ?? []).map(({ set }) => set)];
  const isClosed = changes.every(
    ({ emitters, walls = {} }) =>
      !emitters && Object.values(walls).every((wall) => !wall.inflow && !wall.open),
  );
  const pushed = [first.piston?.side, later.piston?.side];
  const changed = (set, { pairs, cohesion, bonds, thermostat, propulsion, piston, membrane }) => {
    const walls = { ...set.walls };
    for (const side of pushed.filter((side) => walls[side]))
      walls[side] = { ...walls[side], velocity: undefined, oscillate: undefined };
    if (piston && isClosed && box[/left|right/.test(piston.side) ? 'x' : 'y'] === 'wall')
      walls[piston.side] = {
        ...walls[piston.side],
        pressure: (piston.pressure * force) / length,
        mass: piston.mass,
      };
    return {
      ...set,
      walls,
      interactions: pairs?.map(pairOf) ?? set.interactions,
      cohesion: contact &&
        cohesion && { force: cohesion.force * force, range: cohesion.range && cohesion.range * length },
      bonds: bondsOf(bonds),
      thermostat: thermostat && {
        temperature: thermostat.temperature * energy,
        rate: thermostat.rate && thermostat.rate / time,
      },
      propulsion: propulsion && [
        {
          ...propulsion,
          force: propulsion.force * force,
          rotationalDiffusion: propulsion.rotationalDiffusion / time,
        },
      ],
      obstacles: set.obstacles?.map((one) => ({
        ...one,
        passes: membrane?.passes,
        kick: membrane?.kick && membrane.kick * speed,
      })),
    };
  };
  const fills = fill?.map((one) =>
    chain && one.count === 150 ? { ...one, chain: { discs: 7, ...springOf(chain) } } : one,
  );
  const events = scene.events?.map((event, k) =>
    k === 0
      ? { ...event, set: changed(event.set, later) }
      : { ...event, set: changed(event.set, {}), bond: bondsOf(later.bonds) },
  );
  return JSON.parse(JSON.stringify({ ...changed(scene, first), fill: fills, events, units: undefined }));
}

/** Half of them have what `randomGrains` adds too. */
export const randomForces = (options) =>
  fc
    .tuple(
      fc.oneof(
        randomScenes({ ...options, tellsUnits: true }),
        randomGrains({ ...options, tellsUnits: true }),
      ),
      settings,
      settings,
      fc.option(fc.record(spring)),
    )
    .map(withForces);
