// A free piston, a membrane and a reaction, each in a gas of hard discs at temperature 1.
import { film, gas, mean } from '../lab.mjs';
import { near } from '../rows.mjs';

/** Henderson's Z. */
const compressibility = (packing) => (1 + (packing * packing) / 8) / (1 - packing) ** 2;

/** The floor keeps the temperature. Centres keep a radius from floor and piston, which adds that much to the height. */
async function pistonHeight(simulate, { count, steps }) {
  // A low, wide box: the piston then swings quickly, and a short run holds many swings.
  const [packing, height] = [0.1, 20];
  const density = packing / (Math.PI / 4);
  const width = count / density / height;
  const scene = {
    box: { width, height: 1.6 * height, x: 'periodic' },
    walls: { top: { pressure: compressibility(packing) * density }, bottom: { temperature: 1 } },
    thermostat: { temperature: 1, rate: 0.2 },
    fill: [{ count }],
  };
  const heights = await simulate(scene, async (simulation) => {
    await simulation.step(steps / 4);
    return film(simulation, 200, steps / 200, () => simulation.settings.faces[3]);
  });
  return near("A free piston's mean height", mean(heights) - 1, height, 0.03);
}

/** The solvent passes the membrane, and so presses on neither side of it. */
async function osmoticPressure(simulate, { count, steps }) {
  const side = 12 * Math.sqrt(count);
  const scene = {
    box: { width: 2 * side, height: side, y: 'periodic' },
    obstacles: [{ segment: [side, -1, side, side + 1], passes: [0] }],
    fill: [{ count }, { count, type: 1, region: [0, 0, side, side] }],
  };
  const [{ obstacleForces }, solute] = await simulate(scene, async (simulation) => {
    await simulation.step(5 * steps);
    return [await simulation.measure(), await simulation.measure({ type: 1 })];
  });
  return near(
    'Osmotic pressure of a thin solute, nT',
    obstacleForces[0][0] / side,
    solute.count / side / side,
    0.03,
  );
}

/** Any two discs can react, and one of them then changes its type. So the changes in a step count its reactions. */
async function reactingShare(simulate, { count, steps }, minEnergy) {
  const scene = {
    ...gas(4 * count, 0.2),
    dt: 'auto',
    interactions: [
      [0, 0],
      [0, 1],
      [1, 1],
    ].map((types) => ({ types, become: [types[0], 1 - types[1]], minEnergy })),
  };
  return simulate(scene, async (simulation) => {
    await simulation.step(200);
    await simulation.resetAverages();
    let before = (await simulation.read()).type;
    const changes = await film(simulation, steps / 10, 1, async () => {
      const { type } = await simulation.read();
      const changed = type.filter((now, i) => now !== before[i]).length;
      before = type;
      return changed;
    });
    const { collisions } = await simulation.measure();
    return near(
      `Share of collisions that react, at a threshold of ${minEnergy} T`,
      (mean(changes) * changes.length) / collisions,
      Math.exp(-minEnergy),
      0.03,
    );
  });
}

export const chemistry = {
  quick: { count: 200, steps: 12_000 },
  full: { count: 1000, steps: 60_000 },
  run: async (simulate, size) => ({
    rows: [
      await pistonHeight(simulate, size),
      await osmoticPressure(simulate, size),
      await reactingShare(simulate, size, 1),
      await reactingShare(simulate, size, 2),
    ],
  }),
};
