// Cohesion, and grains that are sheared under a load.
import { film, inTurn, mean, sum, times } from '../lab.mjs';
import { frictionInLammps } from '../lammps.mjs';
import { atLeast, near } from '../rows.mjs';

const COHESION = 2;

/** The weight at which a grain falls from what holds it. Gravity rises slowly, by a two-hundredth at a time. */
const partingForce = (simulate, holder) =>
  simulate(
    { box: { width: 10, height: 10 }, cohesion: { force: COHESION }, restitution: 0.2, ...holder },
    async (simulation) => {
      const start = (await simulation.read()).y[0];
      for (let weight = 0.9 * COHESION; ; weight += COHESION / 200) {
        await simulation.set({ gravity: [0, -weight], damping: 3 });
        await simulation.advance(2);
        if ((await simulation.read()).y[0] < start - 0.05) return weight - COHESION / 400;
      }
    },
  );

/** Of a column that has fallen apart on a rough floor: its mean height over its mean distance from the middle. */
function heapSlope(simulate, count, force) {
  const [side, width] = [Math.sqrt(count), 10 * Math.sqrt(count)];
  const region = [width / 2 - side / 2, 0, width / 2 + side / 2, 1.6 * side];
  const scene = {
    box: { width, height: 2 * side },
    ...{ gravity: [0, -1], restitution: 0.2, friction: 0.5, rollingFriction: 0.1, cohesion: { force } },
    fill: [{ count, region, radius: [0.4, 0.6], temperature: 0 }],
  };
  return simulate(scene, async (simulation) => {
    await simulation.advance(8 * Math.sqrt(side));
    const { x, y } = await simulation.read();
    return mean(y) / mean(x.map((at) => Math.abs(at - width / 2)));
  });
}

export const cohesion = {
  quick: { count: 60 },
  full: { count: 1000 },
  async run(simulate, { count }) {
    const holders = {
      'two cohesive grains': {
        discs: [
          { x: 5, y: 7 },
          { x: 5, y: 8, pinned: true },
        ],
      },
      'a grain from a wall': { discs: [{ x: 5, y: 9.5 }] },
      'a grain from the joint of two segments': {
        discs: [{ x: 5, y: 7.5 }],
        obstacles: [{ polyline: [2, 8, 5, 8, 8, 8] }],
      },
      'a grain from an obstacle that moves': {
        discs: [{ x: 5, y: 7.5 }],
        obstacles: [{ segment: [2, 8, 8, 8], velocity: [0.01, 0] }],
      },
    };
    const rows = await inTurn(Object.entries(holders), async ([name, holder]) =>
      near(`The force that parts ${name}`, await partingForce(simulate, holder), COHESION, 0.02),
    );
    const [dry, wet] = await inTurn([0, 5], (force) => heapSlope(simulate, count, force));
    return { rows: [...rows, atLeast("A wet heap's slope over a dry one's", wet / dry, 1.3)] };
  },
};

const GRAINS = { restitution: 0.5, friction: 0.5 };

/** At pressure 1. Returns the cell as it ends, at its mean height, and its measurement. */
function shear(simulate, { count, steps }, slide) {
  const side = Math.sqrt(count);
  const scene = {
    box: { width: 1.4 * side, height: 1.3 * side, x: 'periodic' },
    ...GRAINS,
    walls: { top: { pressure: 1, slide } },
    fill: [{ count, radius: [0.4, 0.6], temperature: 0.01 }],
  };
  return simulate(scene, async (simulation) => {
    await simulation.step(steps / 5);
    await simulation.resetAverages();
    const heights = await film(simulation, 200, steps / 200, () => simulation.settings.faces[3]);
    const [{ x, y, vx, vy, spin, radius }, { dt, contactTime, faces }] = [
      await simulation.read(),
      simulation.settings,
    ];
    const height = sum(heights) / heights.length;
    const discs = times(count, (i) => ({
      x: x[i],
      y: (y[i] * height) / faces[3],
      vx: vx[i],
      vy: vy[i],
      spin: spin[i],
      radius: radius[i],
    }));
    return {
      cell: { box: { ...scene.box, height }, ...GRAINS, dt, contactTime, discs },
      ...(await simulation.measure()),
    };
  });
}

export const shearCell = {
  // The lid bobs, and its momentum at the two ends of the mean is worth 2% over 10,000 steps.
  quick: { count: 64, steps: 40_000 },
  full: { count: 400, steps: 100_000 },
  run: async (simulate, size) => ({
    rows: [
      near(
        "A shear cell's pressure on its floor, against its load",
        (await shear(simulate, size, 2)).wallPressure.bottom,
        1,
        0.02,
      ),
    ],
  }),
};

export const shearInLammps = {
  full: { count: 400, steps: 200_000 },
  run: async (simulate, size) => ({
    rows: await inTurn([2, 6], async (slide) => {
      const { cell, wallShear, wallPressure } = await shear(simulate, size, slide);
      return near(
        `Its friction at a speed of ${slide}, against LAMMPS at its mean height`,
        wallShear.bottom / wallPressure.bottom,
        frictionInLammps(cell, slide, size.steps),
        0.05,
      );
    }),
  }),
};
