// Scenes that give no dt, held against mechanics or against the same scene at a far shorter step.
import { expect, test } from 'vitest';
import { codesOf, inTurn, mean, relativeError, simulate, times } from '../physics/support.js';

const at = (time, scene) =>
  simulate(
    scene,
    async (simulation) => {
      await simulation.advance(time);
      return { ...(await simulation.measure()), ...(await simulation.read()) };
    },
    'grid',
  );
const gas = (width, height, count) => ({ box: { width, height }, fill: [{ count }] });

test('the step follows a gas that a piston heats 250 times', async () => {
  const walls = (velocity) => ({ right: { velocity } });
  const events = [{ time: 1900, set: { walls: walls(0) } }];
  const { temperature, warnings } = await at(1900, { ...gas(400, 20, 300), walls: walls(-0.2), events });
  expect(relativeError(temperature, 258)).toBeLessThan(0.05);
  expect(warnings).toEqual([]);
});

test('a closing wall stops before the discs jam, and the step is then that of the gas', async () => {
  await simulate({ ...gas(15, 8, 40), walls: { right: { velocity: -0.5 } } }, async (simulation) => {
    while (codesOf(await simulation.measure()).length === 0) await simulation.advance(1);
    await simulation.resetAverages();
    await simulation.step(2000);
    const { collisionRate, dt, warnings } = await simulation.measure();
    expect(warnings.map(({ code }) => code)).toEqual(['wall-stopped']);
    expect(collisionRate * dt).toBeGreaterThan(0.1);
  });
});

test('the step recovers once a wall has stopped', async () => {
  const walls = { right: { velocity: -40 } };
  await simulate({ ...gas(100, 10, 70), restitution: 0.5, walls }, async (simulation) => {
    await simulation.advance(1);
    const whileMoving = simulation.settings.dt;
    await simulation.advance(6);
    expect(simulation.settings.dt).toBeGreaterThan(5 * whileMoving);
  });
});

test('gravity that an event switches on builds a pile of the right height', async () => {
  const events = [{ time: 5, set: { gravity: [0, -1] } }];
  const { y, warnings } = await at(100, { ...gas(40, 40, 400), restitution: 0.5, events });
  expect(relativeError(mean(y), 4.5)).toBeLessThan(0.02);
  expect(warnings).toEqual([]);
});

test('a stirrer heats a gas as it does at a far shorter step', async () => {
  const scene = { ...gas(40, 40, 300), obstacles: [{ segment: [10, 20, 30, 20], spin: 0.5 }] };
  const runs = await inTurn([1, 2, 3], (seed) => at(300, { ...scene, seed }));
  expect(relativeError(mean(runs.map(({ temperature }) => temperature)), 870)).toBeLessThan(0.12);
  expect(runs.flatMap(codesOf)).toEqual([]);
});

test('the step suits a dense corner of a box that is nearly empty', async () => {
  const dtOf = (scene) => simulate(scene, async ({ settings }) => settings.dt);
  const { x, y, vx, vy } = await at(0, gas(40, 40, 1200));
  const [dense, inCorner] = await inTurn([40, 160], (side) =>
    dtOf({ box: { width: side, height: side }, discs: { x, y, vx, vy } }),
  );
  expect(inCorner).toBeLessThan(2 * dense);
  expect(await dtOf(gas(160, 160, 1200))).toBeGreaterThan(4 * dense);
});

test('events to come change nothing before they do', async () => {
  const events = [
    { step: 101, set: { gravity: [0, -1e4] }, add: [{ x: 9, y: 9, radius: 0.01, vx: 1e5, mass: 1e3 }] },
  ];
  const [plain, waiting] = await inTurn([[], events], (events) =>
    simulate({ ...gas(20, 20, 100), events }, (simulation) =>
      simulation.step(100).then(() => simulation.measure()),
    ),
  );
  expect({ ...waiting, msPerStep: 0 }).toEqual({ ...plain, msPerStep: 0 });
});

test('a mean counts each step for the time that it lasts', async () => {
  await simulate(
    { box: { width: 50, height: 50, x: 'periodic', y: 'periodic' }, fill: [{ count: 950 }] },
    async (simulation) => {
      const { id, vx, vy } = await simulation.read();
      await simulation.advance(50);
      await simulation.update({ id, vx: vx.map((v) => 5 * v), vy: vy.map((v) => 5 * v) });
      await simulation.advance(50);
      // Z does not depend on the temperature. With each step counted alike, it would be 1.65.
      expect(relativeError((await simulation.measure()).compressibility, 2.057)).toBeLessThan(0.02);
    },
  );
});

async function meanOverlap(simulation) {
  const [{ i, j }, { x, y, radius }, { box }] = [
    await simulation.pairs(),
    await simulation.read(),
    simulation.settings,
  ];
  const across = (d) => (box.x === 'periodic' ? d - box.width * Math.round(d / box.width) : d);
  return mean(
    times(
      i.length,
      (k) => 1 - Math.hypot(across(x[i[k]] - x[j[k]]), y[i[k]] - y[j[k]]) / (radius[i[k]] + radius[j[k]]),
    ),
  );
}

test('a ball pit in pixels comes to rest at an overlap of about 1%, in some tens of steps a frame', async () => {
  const fill = [{ count: 1000, radius: [5, 15], density: 0.01, temperature: 0 }];
  const scene = {
    box: { width: 800, height: 1000 },
    gravity: [0, -980],
    restitution: 0.2,
    friction: 0.3,
    fill,
  };
  await simulate(scene, async (simulation) => {
    const steps = await inTurn(times(300, Number), () => simulation.advance(1 / 60));
    expect(mean(steps)).toBeLessThan(70);
    expect(await meanOverlap(simulation)).toBeGreaterThan(0.005);
    expect(await meanOverlap(simulation)).toBeLessThan(0.015);
    expect((await simulation.measure()).warnings).toEqual([]);
  });
});

test('a sheared layer of soft discs overlaps by about 1%', async () => {
  const walls = { bottom: { slide: -1 }, top: { slide: 1 } };
  const fill = [{ count: 150, radius: [0.4, 0.6], temperature: 0.01 }];
  await simulate(
    { box: { width: 16, height: 10, x: 'periodic' }, friction: 0.5, restitution: 0.5, walls, fill },
    async (simulation) => {
      const overlaps = await inTurn(times(10, Number), () =>
        simulation.advance(3).then(() => meanOverlap(simulation)),
      );
      expect(mean(overlaps.slice(3))).toBeLessThan(0.02);
    },
  );
});

test('contacts stiffen under a stronger gravity without throwing the pile apart', async () => {
  const scene = { ...gas(12, 20, 100), gravity: [0, -1], restitution: 0.3, friction: 0.3 };
  await simulate(scene, async (simulation) => {
    const top = async () => Math.max(...(await simulation.read()).y);
    await simulation.advance(30);
    const before = await top();
    await simulation.set({ gravity: [0, -20] });
    const tops = await inTurn(times(20, Number), () => simulation.advance(0.2).then(top));
    expect(Math.max(...tops)).toBeLessThan(before + 0.3);
    expect(await meanOverlap(simulation)).toBeLessThan(0.02);
  });
});
