// A silo with a floor of pinned discs. The validation and the benchmark share it.

/** Grains are removed this far below the floor. */
const DROP = 6;
const WIDTH = 24;
/** Of the lattice that the grains start on. */
const PITCH = 1.2;
const ACROSS = Math.round(WIDTH / PITCH);

/** It is periodic across. `gap` is between the centres of the floor's discs, less a diameter. */
export function silo({ count, gap, friction = 0.5, seed = 1, dt = 0.001 }) {
  let state = seed * 7919;
  const random = () => (state = (48271 * state) % 2147483647) / 2147483647;
  const grains = Array.from({ length: count }, (_, k) => {
    const row = Math.floor(k / ACROSS);
    return {
      x: (((k % ACROSS) + 0.25 + (row % 2) / 2) * WIDTH) / ACROSS + 0.02 * (random() - 0.5),
      y: DROP + PITCH * (1 + 0.87 * row),
      radius: 0.42 + 0.16 * random(),
    };
  });
  const floor = Array.from({ length: WIDTH - gap }, (_, k) => ({ x: k + 0.5, y: DROP, pinned: true }));
  return {
    box: { width: WIDTH, height: Math.ceil(grains.at(-1).y) + 2, x: 'periodic' },
    ...{ dt, gravity: [0, -1], restitution: 0.5, friction, walls: { bottom: { open: true } } },
    discs: [...grains, ...floor],
  };
}

/** The same between two walls, with its gap in the middle. Without rolling friction, grains would roll down them. */
export function walledSilo(options) {
  const { box, discs, ...settings } = silo(options);
  const margin = PITCH / 4;
  const place = ({ x, pinned }) => margin + (pinned && x > (WIDTH - options.gap) / 2 ? x + options.gap : x);
  return {
    ...settings,
    rollingFriction: 0.1,
    box: { width: WIDTH + 2 * margin, height: box.height },
    discs: discs.map((disc) => ({ ...disc, x: place(disc) })),
  };
}
