// Elastic discs keep their energy in a field of force, as they do under gravity.
import { expect, test } from 'vitest';
import { relativeError, simulate, sum, times } from './support.js';

function energyOf({ x, y, vx, vy, mass }, { forces = [], gravity = [0, 0] }) {
  const potential = (i, { at, radius, strength }) => {
    const distance = Math.min(radius, Math.hypot(x[i] - at[0], y[i] - at[1]));
    // Counted from its lowest, so that the energy is never near 0.
    const work = distance - distance ** 2 / 2 / radius;
    return Math.abs(strength) * (strength < 0 ? work : radius / 2 - work);
  };
  const each = (i) =>
    (vx[i] ** 2 + vy[i] ** 2) / 2 - gravity[1] * y[i] + sum(forces.map((force) => potential(i, force)));
  return sum(mass.map((weight, i) => weight * each(i)));
}

const gas = { box: { width: 20, height: 20 }, fill: [{ count: 75 }] };
const pulled = { ...gas, forces: [{ at: [10, 10], radius: 15, strength: -1 }] };
const pushed = { ...gas, forces: [{ at: [10, 10], radius: 30, strength: 2 }] };
const pegs = times(8, (k) => ({ x: 1.5 + 2.4 * k, y: 3, pinned: true }));

test.each([
  ['a gas that is pulled to a point', pulled],
  // The sum leaves out what the springs hold just then.
  ['the same with soft contacts', { ...pulled, contact: 'soft' }, 0.01],
  // Its long steps cross the middle, where the pull turns round at once.
  ['the same with the stochastic method', pulled, 0.01, 'stochastic'],
  ['a gas that is pushed against the walls', pushed],
  ['a gas that is pulled onto an obstacle', { ...pulled, obstacles: [{ circle: [10, 10], radius: 3 }] }],
  ['a gas in a ring', { ...pushed, obstacles: [{ circle: [10, 10], radius: 9, inside: true }] }],
  ['a gas that falls on pinned discs', { ...gas, gravity: [0, -1], discs: pegs }],
  ['one disc in orbit', { ...pulled, fill: [], discs: [{ x: 15, y: 10, vy: 1 }] }],
])('%s keeps its energy', (_, scene, limit = 0.002, method = 'grid') =>
  simulate(
    scene,
    async (simulation) => {
      const start = energyOf(await simulation.read(), scene);
      await simulation.step(20_000);
      expect(relativeError(energyOf(await simulation.read(), scene), start)).toBeLessThan(limit);
    },
    method,
  ),
);
