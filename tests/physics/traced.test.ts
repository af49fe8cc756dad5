// Scenes that engines commonly get wrong. Each runs at the default step, under "auto" frame by frame, and at 1/60.
import { describe, expect, test } from 'vitest';
import { codesOf, largest, relativeError, simulate, times } from './support.js';

const FRAME = 1 / 60;
const box = { width: 40, height: 40 };
const degrees = (vx, vy) => (180 / Math.PI) * Math.atan2(vy, vx);
const expectNear = (value, right) => expect(relativeError(value, right)).toBeLessThan(0.01);

describe.each([
  ['the default step', undefined],
  ['"auto"', 'auto'],
  ['a step of 1/60', FRAME],
])('with %s', (_, dt) => {
  async function advance(simulation, time) {
    if (dt === undefined) await simulation.advance(time);
    else for (let frame = 0; frame < Math.round(time / FRAME); frame++) await simulation.advance(FRAME);
    return { ...(await simulation.measure()), ...(await simulation.read()), ...simulation.settings };
  }
  const after = (scene, time) => simulate({ box, dt, ...scene }, (run) => advance(run, time), 'grid');
  /** The same, where the result must be right with no warning. */
  async function quietlyAfter(scene, time) {
    const end = await after(scene, time);
    expect(codesOf(end)).toEqual([]);
    return end;
  }

  test('a half-ball cut leaves at 30 degrees', async () => {
    const discs = [
      { x: 17.03, y: 20, vx: 10 },
      { x: 20, y: 20.5 },
    ];
    const { vx, vy } = await quietlyAfter({ discs }, 0.5);
    expect(degrees(vx[1], vy[1])).toBeCloseTo(30, 3);
  });

  test('two segments in a line are one floor', async () => {
    const obstacles = [{ segment: [0, 5, 20, 5] }, { segment: [20, 5, 40, 5] }];
    const { vx, vy } = await quietlyAfter({ obstacles, discs: [{ x: 20.2, y: 7.51, vy: -5 }] }, 1);
    expect([vx[0], vy[0]]).toEqual([expect.closeTo(0, 4), expect.closeTo(5, 4)]);
  });

  test.each([1, 0.5])('a disc slides over many joints, at restitution %s', async (restitution) => {
    const obstacles = times(40, (k) => ({ segment: [k, 5, k + 1, 5] }));
    const scene = { obstacles, restitution, gravity: [0, -9.81], discs: [{ x: 2, y: 5.5, vx: 5 }] };
    const { vx, y } = await quietlyAfter(scene, 6);
    expectNear(vx[0], 5);
    expect(y[0]).toBeCloseTo(5.5, 1);
  });

  test.each([-0.3, 0.1, 0.25])('an outer corner mirrors a disc that aims %s beside it', async (aside) => {
    const obstacles = [{ segment: [10, 20, 20, 20] }, { segment: [20, 20, 20, 10] }];
    const [way, across] = [3.03 * Math.SQRT1_2, aside * Math.SQRT1_2];
    const discs = [{ x: 20 + way - across, y: 20 + way + across, vx: -5, vy: -5 }];
    const { vx, vy } = await quietlyAfter({ obstacles, discs }, 1);
    expect(degrees(vx[0], vy[0])).toBeCloseTo(45 + (360 / Math.PI) * Math.asin(aside / 0.5), 2);
  });

  test('a far, light disc does not change a bounce', async () => {
    const ball = { x: 10, y: 2.5 };
    const scene = { gravity: [0, -9.81], restitution: 0.8 };
    const { y, vy } = await after({ ...scene, discs: [ball, { x: 30, y: 0.5, mass: 0.1 }] }, 1);
    expectNear((y[0] - 0.5 + vy[0] ** 2 / 2 / 9.81) / 2, 0.8 ** 2);
  });

  test.each([1, 0.99])("Galileo's cannon fires the light disc, at restitution %s", async (e) => {
    const [mass, g] = [100, 9.81];
    const discs = [
      { x: 20, y: 2.5, mass },
      { x: 20, y: 3.52 },
    ];
    const { y, vy } = await after({ gravity: [0, -g], restitution: e, discs }, 1);
    const gain = (mass / (mass + 1)) * (1 + e) ** 2 - 1;
    expectNear(Math.sqrt((y[1] - 1.5 + vy[1] ** 2 / 2 / g) / 2), gain);
  });

  test('a side wall does not rest under gravity', async () => {
    const scene = { gravity: [0, -9.81], restitution: 0.9, discs: [{ x: 39.4, y: 30, vx: 0.3 }] };
    expectNear((await quietlyAfter(scene, 1)).vx[0], -0.27);
  });

  test.each([3, 10, 1000])('a disc of mass %s stays on a light one, or there is a warning', async (mass) => {
    const discs = [
      { x: 20, y: 0.5 },
      { x: 20, y: 1.5, mass },
    ];
    const end = await after({ gravity: [0, -9.81], restitution: 0.5, discs }, 3);
    // The warning's own bound is a sixteenth of a diameter.
    expect(codesOf(end).includes('deep-overlap')).toBe(end.y[1] < 1.5 - 1 / 16);
  });

  test('a piston stops before it presses discs through a segment', async () => {
    const scene = {
      box: { width: 30, height: 10 },
      obstacles: [{ segment: [10, 0, 10, 10] }],
      walls: { right: { velocity: -1 } },
      fill: [{ count: 60, region: [10, 0, 30, 10] }],
    };
    const end = await after(scene, 15.5);
    expect(Math.min(...end.x)).toBeGreaterThan(10);
    expect(end.faces[2]).toBeGreaterThan(13);
    expect(codesOf(end)).toContain('wall-stopped');
  });

  test('a pile stays at rest when an event halves dt', () => {
    const fill = [{ count: 60, radius: [0.45, 0.55], region: [0, 0, 8, 12], temperature: 0 }];
    const scene = { box: { width: 8, height: 12 }, dt, gravity: [0, -1], restitution: 0.3, fill };
    return simulate(scene, async (simulation) => {
      await simulation.advance(200);
      const before = await simulation.read();
      await simulation.set({ dt: simulation.settings.dt / 2 });
      for (let look = 0; look < 10; look++) {
        const { y } = await advance(simulation, 0.2);
        expect(largest(y.map((at, i) => Math.abs(at - before.y[i])))).toBeLessThan(0.01);
      }
    });
  });
});
