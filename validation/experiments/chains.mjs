// Bonds, and what a thermostat and propulsion do to discs that do not collide.
import { film, mean, times } from '../lab.mjs';
import { near } from '../rows.mjs';

const ghosts = {
  box: { width: 100, height: 100, x: 'periodic', y: 'periodic' },
  interactions: [{ types: [0, 0], collide: false }],
};

/** From the times at which the bond passes its length on the way out. */
function bondPeriod(simulate, stiffness, mass) {
  const scene = {
    box: { width: 10, height: 10, x: 'periodic' },
    discs: [
      { x: 9, y: 5 },
      { x: 1.5, y: 5, mass },
    ],
    bonds: [{ ids: [0, 1], stiffness, length: 2 }],
  };
  return simulate(scene, async (simulation) => {
    const passes = [];
    for (let before; passes.length < 3;) {
      await simulation.step(4);
      const now = { time: simulation.settings.time, force: (await simulation.bonds()).force[0] };
      if (before?.force < 0 && now.force >= 0)
        passes.push(now.time - ((now.time - before.time) * now.force) / (now.force - before.force));
      before = now;
    }
    return (passes[2] - passes[0]) / 2;
  });
}

function squaredLength(simulate, { chains, discs, frames }, stiffness) {
  const fill = [{ count: chains * discs, radius: 0.25, chain: { discs, stiffness, length: 0 } }];
  return simulate({ ...ghosts, fill, thermostat: { temperature: 1 } }, async (simulation) => {
    await simulation.advance(40);
    const squares = await film(simulation, frames, 100, async () => {
      const { x, y } = await simulation.read();
      const along = (at, first) =>
        times(discs - 1, (k) => at[first + k + 1] - at[first + k]).reduce(
          (sum, d) => sum + d - 100 * Math.round(d / 100),
          0,
        );
      return mean(times(chains, (k) => along(x, k * discs) ** 2 + along(y, k * discs) ** 2));
    });
    return mean(squares);
  });
}

export const bonds = {
  quick: { chains: 60, discs: 5, frames: 80 },
  full: { chains: 100, discs: 20, frames: 600 },
  run: async (simulate, size) => ({
    rows: [
      near(
        'Period of a bond across a periodic edge, masses 1 and 3',
        await bondPeriod(simulate, 100, 3),
        2 * Math.PI * Math.sqrt(0.75 / 100),
        0.01,
      ),
      near(
        `Mean squared length of a chain of ${size.discs - 1} bonds`,
        await squaredLength(simulate, size, 3),
        (2 * (size.discs - 1)) / 3,
        0.05,
      ),
    ],
  }),
};

/** The mean temperature, and the mean squared displacement over `lag`, from so many such stretches. */
const wander = (simulate, scene, lag, stretches) =>
  simulate({ ...ghosts, ...scene }, async (simulation) => {
    await simulation.advance(4 / simulation.settings.thermostat.rate);
    const frames = [];
    for (let before = await simulation.read({ unwrap: true }); frames.length < stretches;) {
      await simulation.advance(lag);
      const [after, { temperature }] = [await simulation.read({ unwrap: true }), await simulation.measure()];
      frames.push({
        temperature,
        square: mean(after.x.map((x, i) => (x - before.x[i]) ** 2 + (after.y[i] - before.y[i]) ** 2)),
      });
      before = after;
    }
    return {
      temperature: mean(frames.map((one) => one.temperature)),
      square: mean(frames.map((one) => one.square)),
    };
  });

/** Twice the double integral of exp(-rate t) up to a time. */
const spreadOf = (rate, time) => (2 * (rate * time - 1 + Math.exp(-rate * time))) / rate / rate;

export const langevin = {
  quick: { count: 500, stretches: 6, slack: 3 },
  full: { count: 2000, stretches: 30, slack: 1 },
  async run(simulate, { count, stretches, slack }) {
    const [temperature, mass, rate] = [2, 3, 0.5];
    const fill = [{ count, mass, temperature: 0 }];
    const bath = await wander(simulate, { fill, thermostat: { temperature, rate } }, 10, stretches);

    const [force, drag, turning, lag] = [6, 4, 0.4, 6];
    const propulsion = [{ type: 0, force, rotationalDiffusion: turning }];
    const swim = await wander(
      simulate,
      { fill, propulsion, thermostat: { temperature: 0, rate: drag } },
      lag,
      stretches,
    );
    // With inertia, the velocity forgets at both rates.
    const speed = force / mass / drag;
    const square =
      (speed ** 2 * drag * (drag * spreadOf(turning, lag) - turning * spreadOf(drag, lag))) /
      (drag ** 2 - turning ** 2);
    return {
      rows: [
        near('Temperature under a thermostat', bath.temperature, temperature, 0.02 * slack),
        near(
          'Diffusion under it, T / m rate',
          bath.square / 2 / spreadOf(rate, 10) / rate,
          temperature / mass / rate,
          0.02 * slack,
        ),
        near("A swimmer's mean squared displacement", swim.square, square, 0.03 * slack),
      ],
    };
  },
};
