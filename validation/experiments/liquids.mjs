// Lennard-Jones discs, cut and shifted at 2.5, with epsilon, sigma and the mass all 1.
import { film, inTurn, largest, mean } from '../lab.mjs';
import { meansInLammps } from '../lammps.mjs';
import { atMost, near } from '../rows.mjs';

/** From LAMMPS, with 1,024 discs and 100,000 steps of 0.005. */
const STATES = [
  { density: 0.7, temperature: 1, pressure: 1.81, energy: -1.763 },
  { density: 0.3, temperature: 0.8, pressure: 0.187, energy: -0.869 },
];

export function lennardJones(count, { density, temperature }) {
  const side = Math.sqrt(count / density);
  return {
    box: { width: side, height: side, x: 'periodic', y: 'periodic' },
    interactions: [{ types: [0, 0], lennardJones: { epsilon: 1 } }],
    thermostat: { temperature },
    fill: [{ count, temperature }],
  };
}

const measureState = (simulate, state, { count, steps }) =>
  simulate(lennardJones(count, state), async (simulation) => {
    await simulation.advance(60);
    await simulation.resetAverages();
    const frames = await film(simulation, steps / 250, 250, () => simulation.measure());
    const temperature = mean(frames.map((frame) => frame.temperature));
    return {
      pressure: frames.at(-1).compressibility * state.density * temperature,
      energy: mean(frames.map(({ potentialEnergy }) => potentialEnergy / count)),
    };
  });

const rowsOf = ({ density, temperature }, found, right, within, source = '') =>
  [
    ['pressure', 'pressure'],
    ['energy', 'potential energy a disc'],
  ].map(([key, name]) =>
    near(
      `Lennard-Jones ${name}, density ${density}, T ${temperature}${source}`,
      found[key],
      right[key],
      within,
    ),
  );

export const liquid = {
  quick: { count: 196, steps: 10_000, states: 1, within: 0.05 },
  full: { count: 1024, steps: 400_000, states: 2, within: 0.02 },
  run: async (simulate, size) => ({
    rows: (
      await inTurn(STATES.slice(0, size.states), async (state) =>
        rowsOf(state, await measureState(simulate, state, size), state, size.within),
      )
    ).flat(),
  }),
};

function stateInLammps({ density, temperature }, { count, steps }) {
  const side = Math.sqrt(count);
  const commands = [
    ...[
      'dimension 2',
      `lattice sq ${density}`,
      `region box block 0 ${side} 0 ${side} -0.1 0.1`,
      'create_box 1 box',
    ],
    ...['create_atoms 1 box', 'mass 1 1', `velocity all create ${temperature} 1`, 'pair_style lj/cut 2.5'],
    ...['pair_coeff 1 1 1 1', 'pair_modify shift yes', 'neigh_modify delay 0', 'timestep 0.005'],
    ...[`fix 1 all nvt temp ${temperature} ${temperature} 0.5`, 'fix 2 all enforce2d', 'run 12000'],
  ];
  const [pressure, energy] = meansInLammps(commands, {}, ['c_thermo_press', 'c_thermo_pe'], steps);
  return { pressure, energy: energy / count };
}

export const liquidInLammps = {
  full: { count: 1024, steps: 300_000 },
  run: async (simulate, size) => ({
    rows: (
      await inTurn(STATES, async (state) =>
        rowsOf(
          state,
          await measureState(simulate, state, size),
          stateInLammps(state, size),
          0.02,
          ', against LAMMPS',
        ),
      )
    ).flat(),
  }),
};

export const liquidEnergy = {
  quick: { count: 256, steps: 5000 },
  full: { count: 1024, steps: 100_000 },
  run: (simulate, { count, steps }) =>
    simulate({ ...lennardJones(count, STATES[0]), thermostat: null }, async (simulation) => {
      const frames = [
        await simulation.measure(),
        ...(await film(simulation, 20, steps / 20, () => simulation.measure())),
      ];
      const totals = frames.map(({ kineticEnergy, potentialEnergy }) => kineticEnergy + potentialEnergy);
      const kinetic = mean(frames.map(({ kineticEnergy }) => kineticEnergy));
      const flows = frames.map(({ momentum }) => Math.hypot(...momentum) / count);
      const over = `over ${steps.toLocaleString('en')} steps`;
      return {
        rows: [
          atMost(
            `Lennard-Jones total energy ${over}: its greatest change, as a share of the kinetic`,
            largest(totals.map((total) => Math.abs(total - totals[0]))) / kinetic,
            0.001,
          ),
          atMost(`Its mean flow ${over}, in thermal speeds`, largest(flows), 1e-4),
        ],
      };
    }),
};
