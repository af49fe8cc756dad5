// Scenes as people write them, with no setting for the step, the stiffness or the scales.
import fc from 'fast-check';

const oneOf = (...values) => fc.constantFrom(...values);
const sometimes = (...values) => oneOf(...values.map(() => undefined), ...values);
const seldom = (...values) => oneOf(...values.flatMap(() => [undefined, undefined, undefined]), ...values);

/** A diameter, a unit of time and a mass: reduced units, atoms, sand, billiard balls and pixels. */
const UNITS = [
  [1, 1, 1],
  [3.4e-10, 2e-12, 6.6e-26],
  [1e-3, 0.01, 1.4e-6],
  [0.057, 0.1, 0.17],
  [20, 0.15, 3],
];

const choices = fc.record({
  units: oneOf(...UNITS),
  count: oneOf(3, 10, 40, 70, 70, 140),
  packing: oneOf(0.03, 0.1, 0.25, 0.4, 0.55),
  aspect: oneOf(1, 1, 3, 1 / 3),
  periodic: oneOf('', '', 'x', 'xy'),
  sizes: oneOf('equal', 'equal', 'range', 'mixture', 'intruder'),
  start: oneOf('even', 'even', 'half', 'flow', 'hot and cold', 'rest'),
  temperature: oneOf(0.1, 1, 1, 10),
  restitution: oneOf(1, 1, 1, 0.99, 0.9, 0.6, 0.2),
  contact: oneOf('hard', 'hard', 'hard', 'stochastic', 'soft', 'rough'),
  gravity: sometimes(0.05, 1),
  damping: seldom(0.1),
  force: seldom(-2, 3),
  floor: seldom('hot', 'shaking', 'piston', 'sliding'),
  obstacle: seldom('pegs', 'ramp', 'paddle', 'plunger'),
  source: seldom('emitter', 'inflow'),
  event: seldom('gravity', 'bullet', 'heat', 'inelastic'),
});

/**
 * The scene of this number, its `duration`, and what is to hold of it: whether it `keepsEnergy`, and whether its
 * collisions `areCounted`. Contacts that rest have no rate of their own.
 */
export function ordinaryScene(number) {
  const [choice] = fc.sample(choices, { seed: number, numRuns: 1, unbiased: true });
  const { count, aspect, periodic, sizes, start, contact, floor, obstacle, source, event } = choice;
  const [length, time, mass] = choice.units;
  const [speed, isSoft] = [length / time, contact === 'soft' || contact === 'rough'];
  const [energy, acceleration] = [mass * speed ** 2, speed / time];
  // Long enough to meet and to fall. Soft contacts and few discs take far more steps for that.
  const lasting = isSoft ? 3 : count <= 10 ? 5 : 12;
  const duration = (lasting * time) / Math.sqrt(Math.max(choice.temperature, start === 'flow' ? 2 : 0.5));
  const isRoomy = obstacle || source || floor === 'piston' || start === 'half' || sizes === 'intruder';
  const area = (count * Math.PI) / 4 / Math.min(choice.packing, isRoomy ? 0.2 : 1);
  const [width, height] = [aspect, 1 / aspect].map(
    (share) => (Math.sqrt(area * share) + (isRoomy ? 6 : 2)) * length,
  );
  const at = (u, v) => [u * width, v * height];
  const hasFloor = periodic !== 'xy';

  const temperature = choice.temperature * energy;
  const gas = { count, radius: length / 2, mass, temperature };
  const half = { ...gas, count: Math.ceil(count / 2) };
  const fills = {
    equal: [gas],
    range: [{ ...gas, radius: [0.3 * length, 0.55 * length], mass: undefined, density: mass / length ** 2 }],
    mixture: [half, { ...half, radius: 0.3 * length, mass: mass / 8, type: 1 }],
    intruder: [{ ...gas, count: 1, radius: 1.3 * length, mass: 30 * mass, type: 1 }, gas],
  }[sizes];
  const begun = (fill, k) =>
    ({
      even: fill,
      half: { ...fill, region: [...at(0, 0.5), ...at(1, 1)] },
      flow: { ...fill, velocity: [4 * speed, 0] },
      'hot and cold': { ...fill, temperature: k ? temperature / 30 : 3 * temperature },
      rest: choice.gravity && hasFloor ? { ...fill, temperature: 0 } : fill,
    })[start];

  const hot = isSoft ? undefined : { temperature: 5 * energy };
  const bottom = {
    hot,
    shaking: { oscillate: { amplitude: 0.2 * length, period: 1.5 * time } },
    piston: { velocity: (0.4 * height) / duration },
    sliding: { slide: 3 * speed, ...hot },
  }[floor];
  const smaller = Math.min(width, height);
  const obstacles = {
    pegs: [0.25, 0.5, 0.75].map((u) => ({ circle: at(u, 0.3), radius: 0.4 * length })),
    ramp: [{ polyline: [...at(0, 0.45), ...at(0.3, 0.3), ...at(0.6, 0.25)] }],
    paddle: [
      {
        segment: [width / 2 - smaller / 5, height / 2, width / 2 + smaller / 5, height / 2],
        spin: 0.6 / time,
      },
    ],
    plunger: [
      { circle: at(0.5, 0.4), radius: length, oscillate: { amplitude: [width / 10, 0], period: 8 * time } },
    ],
  }[obstacle];
  const newcomers = { radius: length / 2, mass, temperature: energy / 2 };
  const isOpen = source === 'inflow' && periodic === '';
  const inflow = { ...newcomers, density: 0.1 / length ** 2, velocity: [2 * speed, 0] };
  const set = {
    gravity: hasFloor ? { gravity: [0, -2 * acceleration] } : undefined,
    heat: hasFloor && hot ? { walls: { top: { temperature: 20 * energy } } } : undefined,
    inelastic: { restitution: 0.7 },
  }[event];
  const [x, y] = at(0.5, 0.9);
  const add =
    event === 'bullet' ? [{ x, y, vx: 7 * speed, vy: -20 * speed, radius: 0.25 * length, mass }] : undefined;

  const scene = {
    box: { width, height, x: periodic ? 'periodic' : 'wall', y: hasFloor ? 'wall' : 'periodic' },
    ...{ stochastic: { method: 'stochastic' }, soft: { contact: 'soft' }, rough: { friction: 0.4 } }[contact],
    restitution: choice.restitution,
    gravity: hasFloor && choice.gravity ? [0, -choice.gravity * acceleration] : undefined,
    damping: choice.damping && choice.damping / time,
    forces: choice.force && [
      { at: at(0.5, 0.5), radius: smaller / 2, strength: choice.force * acceleration },
    ],
    fill: fills.map(begun),
    walls: {
      bottom: hasFloor ? bottom : undefined,
      ...(isOpen && { left: { inflow }, right: { open: true } }),
    },
    obstacles,
    ...(source === 'emitter' && {
      emitters: [
        { ...newcomers, region: [...at(0.2, 0.7), ...at(0.8, 1)], rate: 1 / time, velocity: [0, -speed] },
      ],
      sinks: [{ region: [...at(0, 0), ...at(0.2, 0.2)] }],
    }),
    events: set || add ? [{ time: duration / 4, set, add }] : undefined,
  };
  const isElastic =
    choice.restitution === 1 && contact !== 'rough' && !scene.damping && event !== 'inelastic';
  const isDriven =
    scene.walls.bottom ||
    scene.events ||
    scene.emitters ||
    isOpen ||
    obstacle === 'paddle' ||
    obstacle === 'plunger';
  const isPressed = scene.gravity || scene.forces || event === 'gravity';
  return {
    scene: JSON.parse(JSON.stringify(scene)),
    duration,
    keepsEnergy: isElastic && !isDriven,
    areCounted: isElastic || (choice.restitution >= 0.9 && event !== 'inelastic' && !isPressed),
  };
}
