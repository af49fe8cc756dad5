// Soft contacts with friction: one or two discs against mechanics, and silos and heaps against LAMMPS and known laws.
import { presets } from 'jostle2d/node';
import { inTurn, largest, mean, measureSettled, sum, times } from '../lab.mjs';
import { runInLammps } from '../lammps.mjs';
import { atLeast, atMost, near } from '../rows.mjs';
import { silo, walledSilo } from '../silo.mjs';

const box = { width: 40, height: 20 };
const after = (simulate, scene, time) =>
  simulate(scene, (simulation) => simulation.advance(time).then(() => simulation.read()));

/** One disc on the floor, under a gravity of 1 that is tilted to a slope of this tangent. */
function onSlope(simulate, tangent, settings, disc, time) {
  const cosine = 1 / Math.hypot(1, tangent);
  const scene = { box, gravity: [tangent * cosine, -cosine], restitution: 0.5, friction: 0.2, ...settings };
  return after(simulate, { ...scene, discs: [{ x: 2, y: 0.5, ...disc }] }, time);
}

async function restitutionRow(simulate, restitution) {
  const errors = await inTurn(
    [1, 50].flatMap((mass) => times(4, (phase) => [mass, phase])),
    async ([mass, phase]) => {
      const discs = [
        { x: 10, y: 10, vx: 1 },
        { x: 11.1 + phase / 4000, y: 10, mass },
      ];
      const { vx } = await after(simulate, { box, contact: 'soft', dt: 0.001, restitution, discs }, 0.3);
      return Math.abs(vx[1] - vx[0] - restitution);
    },
  );
  return atMost(
    `Soft restitution ${restitution}, head on, masses 1 and 50: largest error`,
    largest(errors),
    0.02,
  );
}

const OBLIQUE = {
  box,
  ...{ dt: 0.001, restitution: 0.5 },
  discs: [
    { x: 10, y: 10, vx: 1 },
    { x: 11.2, y: 10.6 },
  ],
};

export const grainMechanics = {
  quick: {},
  full: {},
  async run(simulate) {
    const sliding = await onSlope(simulate, 0, {}, { vx: 1 }, 4);
    const [rolling, slipping] = await inTurn([0.55, 0.65], (tangent) =>
      onSlope(simulate, tangent, {}, {}, 4),
    );
    const [held, loose] = await inTurn([0.09, 0.11], (tangent) =>
      onSlope(simulate, tangent, { rollingFriction: 0.1 }, {}, 10),
    );
    const momentOf = ({ x, y, vx, vy, spin }) =>
      sum(times(2, (i) => (x[i] - 10) * vy[i] - (y[i] - 10.6) * vx[i] + spin[i] / 8));
    const [before, hit] = await inTurn([0, 1], (time) =>
      after(simulate, { ...OBLIQUE, friction: 0.5 }, time),
    );
    return {
      rows: [
        ...(await inTurn([0.5, 0.9, 1], (restitution) => restitutionRow(simulate, restitution))),
        near('A sliding disc ends up rolling: its speed over the first', sliding.vx[0], 2 / 3, 0.02),
        near(
          'It rolls down a slope just below tan θ = 3μ: acceleration over g sin θ',
          rolling.vx[0] / 4 / Math.sin(Math.atan(0.55)),
          2 / 3,
          0.02,
        ),
        near(
          "Just above, it slips: its rim's speed over its centre's",
          -slipping.spin[0] / 2 / slipping.vx[0],
          (2 * 0.2) / (0.65 - 0.2),
          0.02,
        ),
        atMost(
          'Rolling friction 0.1 holds a disc on a slope of 0.09: its move in time 10',
          held.x[0] - 2,
          0.001,
        ),
        near(
          'On a slope of 0.11 it rolls: its speed',
          loose.vx[0],
          ((2 / 3) * 0.01 * 10) / Math.hypot(1, 0.11),
          0.02,
        ),
        atMost(
          'An oblique hit with friction: change of angular momentum, as a share',
          Math.abs(momentOf(hit) / momentOf(before) - 1),
          0.001,
        ),
      ],
    };
  },
};

export const obliqueHit = {
  full: {},
  run: async (simulate) => ({
    rows: (
      await inTurn([0.1, 0.5], async (friction) => {
        const scene = { ...OBLIQUE, friction };
        const [
          ours,
          {
            discs: [, theirs],
          },
        ] = [await after(simulate, scene, 1), runInLammps(scene, [1000])];
        return [
          near(
            `An oblique hit at friction ${friction}, against LAMMPS: the struck disc's spin`,
            ours.spin[1],
            theirs.spin,
            0.03,
          ),
          near(
            'The angle at which it leaves',
            Math.atan2(ours.vy[1], ours.vx[1]),
            Math.atan2(theirs.vy, theirs.vx),
            0.03,
          ),
        ];
      })
    ).flat(),
  }),
};

/** The grains that leave between two times. */
const drained = (simulate, scene, from, to) =>
  simulate(
    scene,
    async (simulation) => (await measureSettled(simulation, from / scene.dt, (to - from) / scene.dt)).removed,
  );

const drainedInLammps = (scene) => scene.discs.length - runInLammps(scene, [40_000]).discs.length;

export const siloDrain = {
  full: {},
  run: async (simulate) => ({
    rows: await inTurn([0.1, 0.5], async (friction) => {
      const scenes = [1, 2, 3].map((seed) => silo({ count: 1000, gap: 8, friction, seed }));
      const theirs = scenes.map(drainedInLammps);
      const ours = await inTurn(scenes, (scene) => drained(simulate, scene, 0, 40));
      return near(
        `A silo of 1,000 grains, gap 8, friction ${friction}, against LAMMPS: drained by time 40, mean of three seeds`,
        mean(ours),
        mean(theirs),
        0.05,
      );
    }),
  }),
};

/** With no walls to carry the load, a taller fill does flow faster. */
async function unwalledRow(simulate) {
  const scenes = [2000, 4000].map((count) => silo({ count, gap: 8 }));
  const [ours, theirs] = [
    await inTurn(scenes, (scene) => drained(simulate, scene, 0, 40)),
    scenes.map(drainedInLammps),
  ];
  return near(
    'With no walls, against LAMMPS: drained by time 40 under 4,000 grains, over that under 2,000',
    ours[1] / ours[0],
    theirs[1] / theirs[0],
    0.05,
  );
}

export const beverloo = {
  full: {},
  async run(simulate) {
    // Walls carry the load only of a fill that is several times as tall as it is wide.
    const rate = async (count, gap) =>
      mean(await inTurn([1, 2, 3], (seed) => drained(simulate, walledSilo({ count, gap, seed }), 25, 50))) /
      25;
    // The law is for steady flow, and these grains jam in a gap of 6.
    const gaps = [8, 11, 14];
    const [rates, deep] = [await inTurn(gaps, (gap) => rate(4000, gap)), await rate(8000, 8)];
    // The flow to the power of 2/3 is linear in the gap, so the outer gaps foretell the middle one.
    const [low, , high] = rates.map((flow) => flow ** (2 / 3));
    const foretold = (low + ((high - low) * (gaps[1] - gaps[0])) / (gaps[2] - gaps[0])) ** 1.5;
    return {
      rows: [
        near(
          'A silo with walls and rolling friction 0.1: flow under 8,000 grains, over that under 4,000',
          deep / rates[0],
          1,
          0.05,
        ),
        near(
          "Its flow at gap 11, against Beverloo's (gap − k d)^1.5 through gaps 8 and 14",
          rates[1],
          foretold,
          0.05,
        ),
        atMost(
          'A gap of 2 diameters jams: grains drained from time 40 to 60',
          await drained(simulate, walledSilo({ count: 1000, gap: 2, dt: 0.002 }), 40, 60),
          0,
        ),
        await unwalledRow(simulate),
      ],
    };
  },
};

/** What carries a column's weight, in grains. Its walls creep upward, which brings their friction to bear. */
async function column(simulate, count) {
  const width = 8;
  const scene = {
    box: { width, height: count / 5 + 2 },
    ...{ dt: 0.002, gravity: [0, -1], restitution: 0.3, friction: 0.5, rollingFriction: 0.1 },
    walls: { left: { slide: 0.02 }, right: { slide: 0.02 } },
    fill: [{ count, radius: [0.42, 0.58], temperature: 0 }],
  };
  const { wallPressure, wallShear } = await simulate(scene, (simulation) =>
    measureSettled(simulation, 40_000, 15_000),
  );
  return {
    floor: wallPressure.bottom * width,
    walls: -(wallShear.left + wallShear.right) * scene.box.height,
  };
}

export const janssen = {
  full: {},
  async run(simulate) {
    const [short, tall] = await inTurn([500, 1000], (count) => column(simulate, count));
    return {
      rows: [
        atMost(
          'A silo 8 wide whose walls creep upward: weight on the floor under 1,000 grains, over that under 500',
          tall.floor / short.floor,
          1.2,
        ),
        near('Floor and walls together carry, in grains', tall.floor + tall.walls, 1000, 0.01),
      ],
    };
  },
};

export const heap = {
  quick: { count: 150, settling: 40 },
  // The bounds are for stiff grains. A tall column of softer ones runs flatter and rings for longer: see docs/grains.md.
  full: { count: 2000, settling: 100, stiffness: { contactTime: 0.011 } },
  run: (simulate, { count, settling, stiffness }) =>
    simulate({ ...presets.heap({ count }), ...stiffness }, async (simulation) => {
      await simulation.advance(settling);
      const settled = await simulation.read();
      await simulation.step(30_000);
      const { x, y } = await simulation.read();
      // In a triangle, the mean height and the mean distance from the middle are a third of the greatest.
      const spread = mean([...x].map((at) => Math.abs(at - mean([...x]))));
      return {
        rows: [
          atLeast('A heap of stiff grains keeps its slope: the tangent', mean([...y]) / spread, 0.3),
          atMost(
            'Its largest creep in 30,000 steps, in diameters',
            largest(times(count, (i) => Math.hypot(x[i] - settled.x[i], y[i] - settled.y[i]))),
            0.01,
          ),
        ],
      };
    }),
};
