import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSimulation } from 'jostle2d/node';

const [DISC, WALL] = [0, 2];

/** The first collisions of hard discs in a box with walls, by solving for the time of each. */
function eventDriven({ box, discs: given, restitution }, most) {
  const discs = structuredClone(given);
  const collisions = [];
  for (let now = 0; collisions.length < most;) {
    const coming = discs.flatMap((a, i) => [
      {
        wait: (a.vx < 0 ? a.radius - a.x : box.width - a.radius - a.x) / a.vx,
        kind: WALL,
        i,
        j: a.vx < 0 ? 0 : 1,
      },
      {
        wait: (a.vy < 0 ? a.radius - a.y : box.height - a.radius - a.y) / a.vy,
        kind: WALL,
        i,
        j: a.vy < 0 ? 2 : 3,
      },
      ...discs.slice(0, i).map((b, j) => {
        const [x, y, vx, vy] = [a.x - b.x, a.y - b.y, a.vx - b.vx, a.vy - b.vy];
        const [closing, square] = [-(x * vx + y * vy), vx * vx + vy * vy];
        const root = Math.sqrt(closing ** 2 - square * (x * x + y * y - (a.radius + b.radius) ** 2));
        return {
          wait: closing > 0 && root >= 0 ? (closing - root) / square : Infinity,
          kind: DISC,
          i: j,
          j: i,
        };
      }),
    ]);
    const { wait, kind, i, j } = coming.reduce((first, one) => (one.wait < first.wait ? one : first));
    for (const disc of discs) [disc.x, disc.y] = [disc.x + wait * disc.vx, disc.y + wait * disc.vy];
    const [a, b] = [discs[i], discs[j]];
    if (kind === WALL) a[j < 2 ? 'vx' : 'vy'] *= -restitution;
    else {
      const [nx, ny] = [b.x - a.x, b.y - a.y].map((d) => d / (a.radius + b.radius));
      const impulse =
        ((1 + restitution) * ((a.vx - b.vx) * nx + (a.vy - b.vy) * ny)) / (1 / a.mass + 1 / b.mass);
      [a.vx, a.vy] = [a.vx - (impulse * nx) / a.mass, a.vy - (impulse * ny) / a.mass];
      [b.vx, b.vy] = [b.vx + (impulse * nx) / b.mass, b.vy + (impulse * ny) / b.mass];
    }
    collisions.push({ time: (now += wait), kind, i, j, discs: structuredClone(discs) });
  }
  return collisions;
}

const fastestOf = (discs) => Math.max(...discs.map(({ vx, vy }) => Math.hypot(vx, vy)));
const areApart = (a, b, speed) =>
  Math.hypot(a.vx - b.vx, a.vy - b.vy) / speed + Math.hypot(a.x - b.x, a.y - b.y) / a.radius > 1e-3;

/** Each collision magnifies an error several times. These are the first, until a hundred-thousandth has become a thousandth. */
function firstCollisions(scene) {
  const nudge = 1e-5 * fastestOf(scene.discs);
  const nudged = scene.discs.map((disc, k) => ({
    ...disc,
    vx: disc.vx + nudge * Math.cos(k),
    vy: disc.vy + nudge * Math.sin(k),
  }));
  const [right, near] = [scene, { ...scene, discs: nudged }].map((one) => eventDriven(one, 20));
  const end = right.findIndex(({ discs }, k) =>
    discs.some((disc, id) => areApart(disc, near[k].discs[id], fastestOf(discs))),
  );
  return end < 0 ? right : right.slice(0, end + 1);
}

const share = fc.integer({ min: 1, max: 9973 }).map((k) => k / 9973);
const shares = fc.tuple(share, share, share, share, share, share);

/** Each disc has a cell of its own in a table of four by three. */
const scenes = fc
  .tuple(
    fc.array(shares, { minLength: 2, maxLength: 10 }),
    fc.constantFrom(1, 1, 0.8),
    fc.constantFrom(1, 3e-10, 40),
  )
  .map(([discs, restitution, length]) => ({
    box: { width: 8 * length, height: 6 * length },
    restitution,
    discs: discs.map(([u, v, angle, speed, size, mass], k) => ({
      x: (2 * (k % 4) + 0.65 + 0.7 * u) * length,
      y: (2 * Math.floor(k / 4) + 0.65 + 0.7 * v) * length,
      vx: (0.2 + speed) * Math.cos(6.28 * angle) * length,
      vy: (0.2 + speed) * Math.sin(6.28 * angle) * length,
      radius: (0.3 + 0.3 * size) * length,
      mass: 10 ** (2 * mass - 1),
    })),
  }));

test('the first collisions of few discs are those of an event-driven solver', async () => {
  let compared = 0;
  async function matches(scene) {
    const right = firstCollisions(scene);
    compared += right.length - 1;
    const simulation = await createSimulation(scene, { backend: 'cpu', hits: true });
    // Each is looked at half way to the next, so one that came at another time or in another order is missed.
    for (const [k, { time, kind, i, j, discs }] of right.slice(0, -1).entries()) {
      await simulation.advance((time + right[k + 1].time) / 2 - simulation.settings.time);
      const [hits, { x, y, vx, vy }] = [await simulation.hits(), await simulation.read()];
      expect([[...hits.kind], [...hits.i], [...hits.j]]).toEqual([[kind], [i], [j]]);
      const flown = (right[k + 1].time - time) / 2;
      const speed = fastestOf(discs);
      for (const [id, disc] of discs.entries()) {
        expect(Math.hypot(vx[id] - disc.vx, vy[id] - disc.vy) / speed).toBeLessThan(2e-3);
        expect(
          Math.hypot(x[id] - disc.x - flown * disc.vx, y[id] - disc.y - flown * disc.vy) /
            (disc.radius + flown * speed),
        ).toBeLessThan(2e-3);
      }
    }
    simulation.destroy();
  }
  await fc.assert(fc.asyncProperty(scenes, matches), {
    seed: 1,
    numRuns: 40,
    unbiased: true,
    endOnFailure: true,
  });
  expect(compared).toBeGreaterThan(300);
});

test.each([0.3463, 0.35, 0.3217, 0.39, 0.4])(
  'a cradle whose first ball starts at %s sends off the last alone',
  async (x) => {
    const ball = { y: 0.05, radius: 0.01, mass: 0.03 };
    const discs = [{ ...ball, x, vx: 0.5 }, ...[0.42, 0.44, 0.46, 0.48].map((x) => ({ ...ball, x }))];
    const simulation = await createSimulation({ box: { width: 1, height: 0.1 }, discs }, { backend: 'cpu' });
    await simulation.advance(0.4);
    (await simulation.read()).vx.forEach((speed, k) => expect(speed).toBeCloseTo(k === 4 ? 0.5 : 0, 5));
    simulation.destroy();
  },
);

test.each([1, 100, 1e4])("Galperin's blocks count the digits of pi at a mass ratio of %d", async (mass) => {
  const discs = [
    { x: 3, y: 2, mass: 1 },
    { x: 6, y: 2, mass, vx: -1 },
  ];
  const simulation = await createSimulation({ box: { width: 200, height: 4 }, discs }, { backend: 'cpu' });
  await simulation.advance(60);
  const { collisions, wallCollisions, warnings } = await simulation.measure();
  expect([collisions + wallCollisions, warnings]).toEqual([
    Math.ceil(Math.PI / Math.atan(mass ** -0.5)) - 1,
    [],
  ]);
  simulation.destroy();
});
