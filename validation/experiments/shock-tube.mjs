// Sod's problem for an ideal gas with gamma 2, a density ratio of 4 and one temperature, read in x / t.
import { film, mean, meanOfLists, times } from '../lab.mjs';
import { near } from '../rows.mjs';

const [LENGTH, JUMP, DURATION, PACKING, RATIO] = [4200, 1500, 1000, 0.03, 4];
const [FRAMES, BINS] = [20, 420];

/** The exact solution. Densities are over that on the left. */
const [FLOW, SHOCK, EXPANDED, SHOCKED] = [0.485046, 1.824037, 0.686429, 0.340562];
const SOUND = Math.SQRT2;
/** Where the rarefaction ends. */
const TAIL = 1.5 * FLOW - SOUND;

function exactDensity(speed) {
  if (speed < TAIL) return Math.min(1, (2 / 3 - speed / 3 / SOUND) ** 2);
  return speed < FLOW ? EXPANDED : speed < SHOCK ? SHOCKED : 1 / RATIO;
}

const SPEEDS = times(205, (k) => (k - 74.5) / 50);

/** Where the flow has half its height: the place of a sharp front with the same area under it. */
function frontOf(flow, plateau) {
  const [from, to] = [1.4, 2.3];
  return from + ((to - from) * meanBetween(flow, from, to)) / plateau;
}

const meanBetween = (profile, from, to) => mean(profile.filter((_, k) => SPEEDS[k] > from && SPEEDS[k] < to));
const middleThird = (profile, from, to) => meanBetween(profile, (2 * from + to) / 3, (from + 2 * to) / 3);

export const shockTube = {
  quick: { count: 20_000, dt: 0.1, within: 0.08 },
  full: { count: 100_000, dt: 0.05, within: 0.05 },
  async run(simulate, { count, dt, within }) {
    const left = Math.round((count * JUMP) / (JUMP + (LENGTH - JUMP) / RATIO));
    const leftDensity = (4 * PACKING) / Math.PI;
    const height = left / leftDensity / JUMP;
    const scene = {
      box: { width: LENGTH, height, y: 'periodic' },
      dt,
      neighbors: { skin: 1 + 20 * dt },
      fill: [
        { count: left, region: [0, 0, JUMP, height] },
        { count: count - left, region: [JUMP, 0, LENGTH, height] },
      ],
    };
    const frames = await simulate(scene, async (simulation) => {
      await simulation.step(Math.round(DURATION / 2 / dt));
      return film(simulation, FRAMES, Math.round(DURATION / 2 / FRAMES / dt), async () => {
        const { density, vx } = await simulation.fields({ bins: [BINS, 1] });
        const bins = SPEEDS.map((speed) =>
          Math.floor(((JUMP + speed * simulation.settings.time) / LENGTH) * BINS),
        );
        return { density: bins.map((bin) => density[bin] / leftDensity), flow: bins.map((bin) => vx[bin]) };
      });
    });
    const [density, flow] = ['density', 'flow'].map((key) => meanOfLists(frames.map((frame) => frame[key])));
    return {
      rows: [
        near('Shock tube: shock speed', frontOf(flow, middleThird(flow, TAIL, SHOCK)), SHOCK, within),
        near(
          'Shock tube: density behind the rarefaction',
          middleThird(density, TAIL, FLOW),
          EXPANDED,
          within,
        ),
        near('Shock tube: density behind the shock', middleThird(density, FLOW, SHOCK), SHOCKED, within),
      ],
      plot: {
        title: 'Shock tube',
        axes: ['x / t', 'density'],
        curve: exactDensity,
        points: times(41, (k) => [SPEEDS, density].map((list) => mean(list.slice(5 * k, 5 * k + 5)))),
      },
    };
  },
};
