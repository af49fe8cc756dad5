// Races on the CPU at default settings: two runs take turns, so that a machine whose speed drifts treats both alike.
import { createSimulation, presets } from '../dist/node.js';
import { runCommands } from '../validation/lammps.mjs';
import { summarise } from './pace.js';
import { ballPitInBox2d } from './peers/box2d.js';
import { pile } from './scenes/pile.js';
import { flowingSilo, siloInLammps } from './silo.js';

const DISC_STEPS_A_TURN = 4e6;
const FRAME = 1 / 60;
const FRAMES = 300;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const open = (source, options) => createSimulation(source, { backend: 'cpu', threads: 1, ...options });

/** A runner is a function that takes one turn, and gives its milliseconds for a step, or for a unit of simulated time. */
async function stepping(source, options = {}) {
  const { perTime, ...rest } = options;
  const simulation = await open(source, rest);
  const steps = Math.max(32, Math.ceil(DISC_STEPS_A_TURN / simulation.count));
  return async () => {
    const { time } = simulation.settings;
    const ms = await timed(() => simulation.step(steps));
    return ms / (perTime ? simulation.settings.time - time : steps);
  };
}

async function after(steps, scene) {
  const simulation = await open(scene, { threads: undefined });
  await simulation.step(steps);
  return simulation.save().finally(() => simulation.destroy());
}

const gas = (count, options) => presets.gas({ count, ...options });
const galton = (count) => after(15_000, presets.galton({ count }));

/** Balls of 10 to 30 pixels fall into a box that has the same shape for any count. */
const ballPit = (count) => ({
  box: { width: 800 * Math.sqrt(count / 1000), height: 1000 * Math.sqrt(count / 1000) },
  ...{ gravity: [0, -980], restitution: 0.2, friction: 0.3 },
  fill: [{ count, radius: [5, 15], density: 0.01, temperature: 0 }],
});

/** The mean of those that overlap, in their mean diameters. */
async function overlapOf(discs) {
  const simulation = await open({ box: { width: 1e5, height: 1e5, origin: [-1e3, -1e3] }, discs });
  const [{ i, j }, { x, y, radius }] = [await simulation.pairs(), discs];
  const shares = Array.from(
    i,
    (a, k) => 1 - Math.hypot(x[a] - x[j[k]], y[a] - y[j[k]]) / (radius[a] + radius[j[k]]),
  );
  return `${((100 * shares.reduce((sum, share) => sum + share, 0)) / shares.length).toFixed(2)}%`;
}

async function ballPits(count, notes) {
  const scene = ballPit(count);
  const start = await (await open(scene)).read();
  async function ours() {
    const simulation = await open(scene);
    const ms = await timed(async () => {
      for (let frame = 0; frame < FRAMES; frame++) await simulation.advance(FRAME);
    });
    const { x, y, radius } = await simulation.read();
    notes[0] = `overlap ${await overlapOf({ x, y, radius })}`;
    return ms / FRAMES;
  }
  async function theirs() {
    const { ms, discs } = await ballPitInBox2d(scene, start, FRAME, FRAMES);
    notes[1] = await overlapOf(discs);
    return ms / FRAMES;
  }
  return [ours, theirs];
}

const LIQUID = { density: 0.7, dt: 0.005, steps: 100 };

async function liquids(count) {
  const { density, dt, steps } = LIQUID;
  const [rows, side] = [Math.round(Math.sqrt(count)), Math.sqrt(count / density)];
  const scene = {
    ...{ box: { width: side, height: side, x: 'periodic', y: 'periodic' }, dt },
    interactions: [{ types: [0, 0], lennardJones: { epsilon: 1 } }],
    fill: [{ count, temperature: 1 }],
  };
  const commands = (skin) => [
    ...['units lj', 'dimension 2', `lattice sq ${density}`, `region box block 0 ${rows} 0 ${rows} -0.1 0.1`],
    ...['create_box 1 box', 'create_atoms 1 box', 'mass 1 1', 'velocity all create 1.4 1'],
    ...['pair_style lj/cut/opt 2.5', 'pair_coeff * * 1 1', `neighbor ${skin} bin`, 'neigh_modify delay 0'],
    ...[`timestep ${dt}`, 'fix 1 all nve', 'fix 2 all enforce2d', `run ${2 * steps}`, `run ${steps}`],
  ];
  const theirs = () =>
    (1000 * [...runCommands(commands(0.5)).stdout.matchAll(/^Loop time of (\S+)/gm)][1][1]) / steps;
  return [await stepping(await after(2 * steps, scene)), theirs];
}

const againstGas = (source) => async (count) => [
  await stepping(await source(count)),
  await stepping(gas(count)),
];

const onThreads = (source) => async (count) => {
  const start = await source(count);
  return [await stepping(start, { threads: 2 }), await stepping(start)];
};

const sampled = (packing) => (count) =>
  Promise.all(
    ['stochastic', 'grid'].map((method) =>
      stepping(gas(count, { packing, dt: 'auto' }), { method, perTime: true }),
    ),
  );

async function silos(count) {
  const scene = await flowingSilo(count);
  return [await stepping(scene), () => siloInLammps(scene, Math.ceil(DISC_STEPS_A_TURN / count))];
}

/** Each has its title, its counts, the most that the first runner's time may be over the second's, and its two runners. */
export const RACES = {
  silo: ['a flowing silo, against LAMMPS', [10_000, 100_000], 1 / 2, silos],
  liquid: ['Lennard-Jones, against LAMMPS', [100_000], 1 / 1.5, liquids],
  pit: ['a frame of a ball pit, against Box2D', [1000, 10_000], 1, ballPits],
  galton: ['`galton` after 15,000 steps, against `gas`', [1000, 20_000], 4, againstGas(galton)],
  pile: ['a resting pile, against `gas`', [1000, 20_000], 4, againstGas(pile)],
  dense: ['`stochastic` at packing 0.3, against `grid`', [100_000], 1, sampled(0.3)],
  thin: ['`stochastic` at packing 0.01, against `grid`', [100_000], 1 / 10, sampled(0.01)],
  large: [
    '`gas`, against a tenth of the discs',
    [500_000],
    12,
    (count) => Promise.all([count, count / 10].map((discs) => stepping(gas(discs)))),
  ],
  'gas-threads': ['`gas`, two threads against one', [100_000], 1 / 1.8, onThreads(gas)],
  'silo-threads': ['the silo, likewise', [100_000], 1 / 1.8, onThreads(flowingSilo)],
  'galton-threads': [
    '`galton` after 3,000 steps, likewise',
    [100_000],
    1 / 1.8,
    onThreads((count) => after(3000, presets.galton({ count }))),
  ],
};

/** A race whose peer is not installed is left out. */
export async function* runRaces({ races, repeats }) {
  for (const [what, sizes, most, runnersFor] of races.map((name) => RACES[name])) {
    for (const size of sizes) {
      const [notes, times] = [[], [[], []]];
      try {
        const runners = await runnersFor(size, notes);
        for (let turn = 0; turn <= repeats; turn++)
          for (const [k, run] of runners.entries()) times[k].push(await run());
      } catch (error) {
        if (error.cause?.code === 'ENOENT') continue;
        throw error;
      }
      const [ms, otherMs] = times.map((all) => summarise(all.slice(1)).msPerStep);
      yield { what, size, most, ms, otherMs, note: notes.join(' against ') };
    }
  }
}
