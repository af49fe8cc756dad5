// Random scenes with every feature, for the property tests and the soak.
import fc from 'fast-check';

const between = (low, high) => fc.integer({ min: 0, max: 1000 }).map((k) => low + ((high - low) * k) / 1000);
const oneOf = (...values) => fc.constantFrom(...values);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const boundary = oneOf('wall', 'periodic');
const place = fc.tuple(between(0, 1), between(0, 1));

const listedDisc = fc.record({
  place,
  velocity: fc.tuple(between(-3, 3), between(-3, 3)),
  radius: fc.oneof(fc.constant(0.5), between(0.05, 0.5)),
  mass: oneOf(1, 1, 0.37, 10, 1e4),
});

/** Each gives `{ width, height, discs?, fill? }` in diameters. Listed discs overlap at random. */
const LAYOUTS = {
  // Down to one cell a side.
  tiny: fc.record({
    width: between(2, 5),
    height: between(2, 5),
    discs: fc.array(listedDisc, { minLength: 1, maxLength: 14, size: 'max' }),
  }),
  slit: fc.record({
    width: between(20, 90),
    height: between(1.01, 2),
    y: fc.constant('wall'),
    discs: fc.array(listedDisc, { minLength: 10, maxLength: 80, size: 'max' }),
  }),
  fluid: fc
    .tuple(between(14, 30), between(14, 30), between(0.02, 0.7), oneOf(0.5, [0.4, 0.6], [0.1, 0.6]))
    .map(([width, height, packing, radius]) => {
      const [a, b] = Array.isArray(radius) ? radius : [radius, radius];
      const count = Math.ceil((packing * width * height) / ((Math.PI * (a * a + a * b + b * b)) / 3));
      return { width, height, fill: [{ count, radius, density: 1.3 }], crowded: packing > 0.35 };
    }),
  solid: between(0.8, 0.88).map((packing) => {
    const area = (Math.PI / 4 / packing) * 400;
    const [width, height] = [Math.sqrt(area / 0.866), Math.sqrt(area * 0.866)];
    return { width, height, x: 'periodic', y: 'periodic', fill: [{ count: 400 }], crowded: true };
  }),
  // Several levels of cells.
  mixed: fc.tuple(between(30, 40), between(1.5, 5)).map(([side, radius]) => ({
    width: side,
    height: 30,
    fill: [
      { count: 2, radius, mass: 50 },
      { count: 150, type: 1 },
      { count: 200, radius: [0.08, 0.15], mass: 0.5, type: 2 },
    ],
  })),
  // Folded cells.
  sparse: fc.tuple(between(300, 30_000), between(300, 3000)).map(([width, height]) => ({
    width,
    height,
    fill: [
      { count: 150, region: [0, 0, 20, 20] },
      { count: 100, region: [width - 15, height - 15, width, height] },
      { count: 50 },
    ],
  })),
};

/** Too slow for the tests. A disc with over 512 contacts, and at the largest `cellSize` cells as full. */
const blanket = fc.array(listedDisc, { minLength: 2400, maxLength: 3200, size: 'max' }).map((discs) => ({
  width: 24,
  height: 24,
  discs: discs.map((disc, k) =>
    k === 1000 ? { ...disc, place: [0.5, 0.5], radius: 5.9 } : { ...disc, radius: 0.2 },
  ),
}));

const wall = maybe(
  fc.record(
    {
      restitution: between(0, 1),
      temperature: between(0, 3),
      velocity: between(-0.5, 0.5),
      oscillate: fc.record({ amplitude: between(0, 0.3), period: between(1, 4) }),
    },
    { requiredKeys: [] },
  ),
);

const surroundings = fc.record({
  dt: maybe(oneOf(0.005, 0.02, 0.05, 0.1)),
  gravity: maybe(fc.tuple(oneOf(0, 0, 0.3, -1e-4), between(-2, 0.5))),
  restitution: maybe(fc.oneof(between(0, 1), oneOf(0, 0.9))),
});

const extras = fc.record({
  walls: fc.record({ left: wall, right: wall, bottom: wall, top: wall }),
  obstacles: maybe(
    fc.array(fc.record({ from: place, to: maybe(place), radius: between(0.01, 0.6) }), { maxLength: 3 }),
  ),
  forces: maybe(
    fc.array(fc.record({ place, radius: between(0.5, 12), strength: between(-5, 5) }), { maxLength: 2 }),
  ),
});

const some = (parts) => fc.record(parts, { requiredKeys: [] });
const few = (item, maxLength) => maybe(fc.array(item, { minLength: 1, maxLength }));
const velocity = fc.tuple(between(-2, 2), between(-2, 2));
const type = oneOf(0, 1, 2);
const newGas = { velocity, temperature: between(0, 2), radius: oneOf(0.5, 0.3, [0.2, 0.45]), type };

/** What an open system adds. Obstacles and walls take these on top of their own settings. */
const openings = fc.record({
  damping: maybe(between(0, 1)),
  openWalls: fc.array(
    fc.oneof(
      fc.constant({}),
      some({ open: fc.boolean(), slide: between(-1, 1) }),
      fc.record({ inflow: fc.record({ density: between(0, 0.3), ...newGas }) }),
    ),
    { minLength: 4, maxLength: 4 },
  ),
  emitters: few(fc.record({ place, rate: oneOf(0.3, 20, 400), limit: maybe(fc.nat(200)), ...newGas }), 2),
  sinks: few(fc.tuple(place, oneOf(0, 0.001, 0.3)), 2),
  interactions: maybe(
    fc.uniqueArray(
      fc.record(
        { types: fc.tuple(type, type), collide: fc.boolean(), restitution: between(0, 1) },
        { requiredKeys: ['types'] },
      ),
      { selector: ({ types }) => types.toSorted().join(), maxLength: 3 },
    ),
  ),
  bodies: few(
    fc.tuple(
      fc.array(place, { minLength: 1, maxLength: 4 }),
      fc.boolean(),
      some({
        velocity,
        spin: between(-1, 1),
        pivot: place,
        swing: between(0, 0.5),
        restitution: between(0, 1),
        temperature: between(0, 2),
      }),
    ),
    2,
  ),
});

const merged = (...parts) => fc.tuple(...parts).map((parts) => Object.assign({}, ...parts));
const change = merged(surroundings, extras);
const openChange = merged(surroundings, extras, openings);

const edits = some({
  add: fc.array(listedDisc, { maxLength: 4 }),
  remove: fc.uniqueArray(fc.nat(30), { maxLength: 4 }),
  update: fc.uniqueArray(fc.record({ id: fc.nat(30), type, place, velocity }), {
    selector: ({ id }) => id,
    maxLength: 3,
  }),
});

/** Writes a scene in units where a diameter is `length` and a unit of time `time`. */
function assemble({ layout, x, y, origin, length, time, start, events, isAuto, ...settings }) {
  const { seed, skin, coefficient, cellSize } = settings;
  const box = {
    width: layout.width * length,
    height: layout.height * length,
    x,
    y,
    ...(layout.x && { x: layout.x }),
    ...(layout.y && { y: layout.y }),
  };
  box.origin = origin.map((at) => at * length);
  const speed = length / time;
  const times = (value, unit) =>
    Array.isArray(value) ? value.map((item) => item * unit) : value === undefined ? value : value * unit;
  const at = ([u, v]) => [box.origin[0] + u * box.width, box.origin[1] + v * box.height];
  const wallOf = (settings, axis) =>
    settings && axis === 'wall'
      ? {
          ...settings,
          temperature: times(settings.temperature, speed * speed),
          velocity: times(settings.velocity, speed),
          oscillate: settings.oscillate && {
            amplitude: settings.oscillate.amplitude * length,
            period: settings.oscillate.period * time,
          },
        }
      : undefined;
  const discOf = ({ place, velocity, radius, ...rest }) => {
    const [[x, y], [vx, vy]] = [at(place), times(velocity, speed)];
    return { x, y, vx, vy, radius: times(radius, length), ...rest };
  };
  const gasOf = ({ velocity, temperature, radius, ...rest }) => ({
    ...rest,
    velocity: times(velocity, speed),
    temperature: times(temperature, speed * speed),
    radius: times(radius, length),
  });
  // Of a few diameters, as the rates and speeds suit those in a box of any size.
  const near = (place) =>
    at(place.map((share, k) => share * Math.min(1, 30 / (k ? layout.height : layout.width))));
  const regionAt = ([u, v], width = 0.3) => [
    ...near([0.7 * u, 0.7 * v]),
    ...near([0.7 * u + width, 0.7 * v + 0.3]),
  ];
  const bodyOf = ([places, inside, { velocity, spin, pivot, swing, ...material }]) => ({
    ...(places.length > 1
      ? { polyline: places.flatMap(near), radius: inside ? 0.3 * length : 0 }
      : {
          circle: near(places[0]),
          inside,
          radius: Math.min(box.width, box.height, 30 * length) / (inside ? 2.2 : 9),
        }),
    restitution: material.restitution,
    temperature: times(material.temperature, speed * speed),
    velocity: times(velocity, speed),
    spin: times(spin, 0.1 / time),
    pivot: pivot && near(pivot),
    oscillate: (swing && { amplitude: [swing * length, -swing * length], period: 3 * time }) || undefined,
  });
  const opened = (closed, { damping, openWalls, emitters, sinks, interactions, bodies }, isCrowded) => ({
    ...closed,
    damping: times(damping, 1 / time),
    walls: Object.fromEntries(
      Object.entries(closed.walls).map(([side, wall], k) => {
        const { open, slide, inflow } = openWalls[k];
        const density = inflow?.density * Math.min(1, 30 / (k < 2 ? layout.height : layout.width));
        const gas = inflow && { ...gasOf(inflow), density: density / length / length };
        return [
          side,
          (k < 2 ? box.x : box.y) === 'wall'
            ? { ...wall, open: open ?? null, slide: times(slide, speed), inflow: gas ?? null }
            : undefined,
        ];
      }),
    ),
    emitters: emitters?.map(({ place, rate, ...rest }) => ({
      region: regionAt(place),
      rate: rate / time,
      ...gasOf(rest),
    })),
    sinks: sinks?.map(([place, width]) => ({ region: regionAt(place, width) })),
    interactions,
    obstacles: bodies && !isCrowded ? [...(closed.obstacles ?? []), ...bodies.map(bodyOf)] : closed.obstacles,
  });
  const conditions = (set, isCrowded) => (set.openWalls ? opened(closed(set), set, isCrowded) : closed(set));
  const closed = ({ dt, gravity, restitution, walls, obstacles, forces }) => ({
    dt: times(dt, time),
    gravity: times(gravity, speed / time),
    restitution,
    walls: walls && {
      left: wallOf(walls.left, box.x),
      right: wallOf(walls.right, box.x),
      bottom: wallOf(walls.bottom, box.y),
      top: wallOf(walls.top, box.y),
    },
    obstacles: obstacles?.map(({ from, to, radius }) => ({
      ...(to ? { segment: [...at(from), ...at(to)] } : { circle: at(from) }),
      radius: radius * length,
    })),
    forces: forces?.map(({ place, radius, strength }) => ({
      at: at(place),
      radius: radius * length,
      strength: (strength * speed) / time,
    })),
  });
  // Obstacles would leave a dense fill no room, so there they come with an event.
  const first = conditions(
    { ...start, obstacles: layout.crowded ? undefined : start.obstacles },
    Boolean(layout.fill),
  );
  const scene = {
    box,
    seed,
    ...first,
    ...(isAuto && { dt: 'auto' }),
    discs: layout.discs?.map(discOf),
    fill: layout.fill?.map(({ radius = 0.5, region, density, ...fill }) => ({
      ...fill,
      radius: times(radius, length),
      region: region?.map((edge, k) => box.origin[k % 2] + edge * length),
      density: times(density, 1 / (length * length)),
      temperature: speed * speed,
    })),
    events: events?.map(({ step, isTimed, set, edits }) => ({
      ...{ add: edits?.add?.map(discOf), remove: edits?.remove, update: edits?.update?.map(discOf) },
      ...(isTimed ? { time: 0.013 * step * time } : { step }),
      set: conditions({ ...set, dt: isAuto ? undefined : set.dt }),
    })),
    neighbors: { skin: times(skin, length) },
    stochastic: { coefficient, cellSize: times(cellSize, length) },
  };
  return JSON.parse(JSON.stringify(scene));
}

const roughness = some({ friction: oneOf(0, 0.1, 0.5, 4), rollingFriction: oneOf(0, 0.05, 1) });
const grains = fc.record({
  soft: oneOf(true, true, false),
  steps: maybe(oneOf(8, 13, 40)),
  roughness: fc.array(roughness, { minLength: 5, maxLength: 5 }),
  traits: fc.array(some({ spin: between(-4, 4), angle: between(-9, 9), pinned: fc.boolean() }), {
    minLength: 1,
    maxLength: 5,
  }),
});

/** Gives discs spins and pins some. Where contacts turn soft, surfaces lose their heat and gain friction. */
function withGrains([scene, { soft, steps, roughness, traits }]) {
  let count = 0;
  const rough = (one) => one && { ...one, temperature: undefined, ...roughness[count++ % roughness.length] };
  const turning = (disc) => {
    const { spin, ...rest } = traits[count++ % traits.length];
    return { ...disc, ...rest, spin: spin && (spin * disc.vx) / (disc.radius ?? scene.box.width) };
  };
  const softened = (set) => ({
    ...set,
    ...roughness[count++ % roughness.length],
    walls:
      set.walls && Object.fromEntries(Object.entries(set.walls).map(([side, wall]) => [side, rough(wall)])),
    obstacles: set.obstacles?.map(rough),
    interactions: set.interactions?.map(rough),
  });
  const events = scene.events?.map(({ set, add, update, ...event }) => ({
    ...{ ...event, add: add?.map(turning), update: update?.map(turning) },
    set: soft ? softened(set) : set,
  }));
  const contactTime = steps && typeof scene.dt === 'number' ? steps * scene.dt : undefined;
  const head = soft ? { ...softened(scene), contact: 'soft', contactTime } : scene;
  return JSON.parse(JSON.stringify({ ...head, discs: scene.discs?.map(turning), events }));
}

/** The same with spins and pinned discs, and in two of three with soft contacts. */
export const randomGrains = (options) => fc.tuple(randomScenes(options), grains).map(withGrains);

/** Some random scenes ask more of a wall, a force or a contact than their dt allows, and are rightly refused. */
export const isTooStrong = (error) =>
  /is too large for this dt|is unstable at dt|round the periodic box|times the lightest|is too light for the soft discs/.test(
    error.message,
  );

export const LAYOUT_NAMES = Object.keys(LAYOUTS);

/** With `everything`, also moving and heated walls, obstacles, forces and events. `open` adds all of open systems to that.
 * With `tellsUnits` a scene has a key `units` too, for a caller that adds to it and takes that key out. */
export const randomScenes = ({
  layouts = LAYOUT_NAMES,
  everything = true,
  open = false,
  tellsUnits = false,
} = {}) =>
  fc
    .record({
      layout: fc.oneof(...layouts.map((name) => ({ ...LAYOUTS, blanket })[name])),
      x: boundary,
      y: boundary,
      origin: oneOf([0, 0], [-7.25, 100]),
      length: oneOf(1, 1, 3.4e-10, 6e5),
      time: oneOf(1, 1, 1e-12, 3600),
      seed: fc.nat(),
      isAuto: oneOf(false, false, false, everything),
      start: open ? openChange : everything ? change : surroundings,
      events: everything
        ? maybe(
            fc.array(
              fc.record({
                step: fc.nat(30),
                isTimed: fc.boolean(),
                ...(open ? { set: openChange, edits } : { set: change }),
              }),
              { maxLength: 2 },
            ),
          )
        : fc.constant(undefined),
      skin: maybe(oneOf(0, 0.05, 0.4, 3)),
      coefficient: maybe(oneOf(0, 2, 300, 'kinetic')),
      cellSize: maybe(oneOf(1, 2.5, 12)),
    })
    .map((choices) => ({
      ...assemble(choices),
      ...(tellsUnits && { units: { length: choices.length, time: choices.time } }),
    }));
