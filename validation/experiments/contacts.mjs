// Discs that are pressed together.
import { film, inTurn, largest, mean, times } from '../lab.mjs';
import { atMost } from '../rows.mjs';

const ROWS = 50;
/** How long the pile gets to settle, with gravity 1, and the step for it. */
const [SETTLING, DT] = [300, 0.01];

/** Fifty rows of grains that fall to `floor`. */
function pileScene(columns, floor = 0) {
  const height = floor + 1.3 * ROWS;
  return {
    box: { width: columns, height },
    dt: DT,
    gravity: [0, -1],
    restitution: 0.5,
    // Unequal, or they would form a crystal.
    fill: [
      { count: Math.round(1.1 * columns * ROWS), radius: [0.45, 0.55], region: [0, floor, columns, height] },
    ],
  };
}

/** How many discs have their centre on or beyond a wall's face, or where `isBeyond` says. */
async function countEscaped(simulation, isBeyond = () => false) {
  const { x, y } = await simulation.read();
  const [left, bottom, right, top] = simulation.settings.faces;
  // The step would clamp an escaping centre to the face, so a hair inside it counts too.
  const clearance = (i) => Math.min(x[i] - left, right - x[i], y[i] - bottom, top - y[i]);
  return x.filter((_, i) => clearance(i) < 0.01 || isBeyond(x[i], y[i])).length;
}

export const pile = {
  quick: { columns: 6 },
  full: { columns: 20 },
  run: (simulate, { columns }) =>
    simulate(pileScene(columns), async (simulation) => {
      const escaped = await film(simulation, SETTLING / DT / 100, 100, () => countEscaped(simulation));
      const { x, y, vx, vy, radius } = await simulation.read();
      const { i, j } = await simulation.pairs();
      const overlaps = Array.from(
        i,
        (a, k) => radius[a] + radius[j[k]] - Math.hypot(x[a] - x[j[k]], y[a] - y[j[k]]),
      );
      // Contacts leave a resting disc just the upward speed that gravity takes away before it next moves.
      const speed = Math.sqrt(mean(vx.map((_, k) => vx[k] ** 2 + (vy[k] - DT / 2) ** 2)));
      return {
        rows: [
          atMost('A pile 50 rows deep, restitution 0.5: rms speed at the end, over √(g σ)', speed, 0.01),
          atMost('The pile: mean overlap, in diameters', mean(overlaps), 0.02),
          atMost('The pile: discs that leave the box', largest(escaped), 0),
        ],
      };
    }),
};

export const containment = {
  quick: { width: 5 },
  full: { width: 20 },
  async run(simulate, { width }) {
    const funnel = [0, width].map((x) => ({ segment: [x, 2 + width, width / 2, 2] }));
    const trials = [
      {
        name: 'a pile in a funnel',
        scene: { ...pileScene(width, 2 + width), obstacles: funnel },
        time: 30,
        isBeyond: (x, y) => y < 2 + 2 * Math.abs(x - width / 2),
      },
      {
        name: 'a piston, up to packing 0.8 with `"auto"`',
        scene: {
          box: { width: 45, height: width },
          // The gas ends hundreds of times as hot.
          dt: 'auto',
          walls: { right: { velocity: -0.5 } },
          obstacles: [{ segment: [5, 0, 5, width] }],
          fill: [{ count: 10 * width, region: [5, 0, 45, width], temperature: 0.1 }],
        },
        time: 60,
        isBeyond: (x) => x < 5,
      },
    ];
    const rows = await inTurn(trials, async ({ name, scene, time, isBeyond }) => {
      const escaped = await simulate(scene, (simulation) =>
        inTurn(times(5 * time, Number), () =>
          simulation.advance(0.2).then(() => countEscaped(simulation, isBeyond)),
        ),
      );
      return atMost(`Discs across a wall or a segment without thickness, under ${name}`, largest(escaped), 0);
    });
    return { rows };
  },
};
