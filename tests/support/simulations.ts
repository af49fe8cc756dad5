import { expect, onTestFinished } from 'vitest';
import { dawn } from '../../src/dawn.js';
import { createSimulation } from '../../src/node.js';

export const BACKENDS = ['cpu', 'gpu'] as const;
export const EXACT_METHODS = ['brute', 'grid', 'neighbors'] as const;

const backendOf = ({ backend, device }) => backend ?? (device ? 'gpu' : 'cpu');

/** A simulation that is destroyed when the test ends. */
export async function open(source, options = {}) {
  const simulation = await createSimulation(source, { backend: backendOf(options), ...options });
  onTestFinished(() => simulation.destroy());
  return simulation;
}

export async function measureAfter(source, steps, options = {}) {
  const simulation = await open(source, options);
  const end = simulation.settings.step + steps;
  await simulation.step(steps);
  const measurement = await simulation.measure();
  simulation.destroy();
  // Two runs that took no step, or ran in the same place, would be equal whatever is wrong.
  expect(measurement).toMatchObject({ step: end, backend: backendOf(options) });
  return measurement;
}

/** All of a measurement that must be equal on both back ends. */
export function outcomeOf(measurement) {
  const warnings = measurement.warnings.filter(({ code }) => code !== 'long-chains');
  return {
    ...measurement,
    warnings,
    backend: undefined,
    threads: undefined,
    adapter: undefined,
    msPerStep: undefined,
  };
}

/** Returns the CPU's measurement. */
export async function expectGpuEqualsCpu(source, steps, options = {}) {
  const onCpu = await measureAfter(source, steps, { method: options.method });
  expect(outcomeOf(await measureAfter(source, steps, { backend: 'gpu', ...options }))).toEqual(
    outcomeOf(onCpu),
  );
  return onCpu;
}

/** A device of the test's own, with WebGPU's default limits unless others are given. */
export async function ownDevice(descriptor = {}) {
  const adapter = await (await dawn(undefined)).requestAdapter();
  const device = await adapter.requestDevice(descriptor);
  onTestFinished(() => device.destroy());
  return device;
}

/** A device that compiles every shader with one piece of its text replaced, as a wrong driver might. */
export async function wrongDevice(right, wrong) {
  const device = await ownDevice();
  const createShaderModule = device.createShaderModule.bind(device);
  device.createShaderModule = ({ code, ...rest }) =>
    createShaderModule({ ...rest, code: code.replace(right, wrong) });
  return device;
}

/** The overlapping pairs of ids by the definition, in floats and with no code of the library's. */
export function pairsByDefinition({ id, x, y, radius }, box) {
  const shortest = (d, length, boundary) =>
    boundary === 'periodic' ? d - length * Math.round(d / length) : d;
  const pairs = [];
  for (let a = 0; a < id.length; a++) {
    for (let b = a + 1; b < id.length; b++) {
      const distance = Math.hypot(
        shortest(x[b] - x[a], box.width, box.x),
        shortest(y[b] - y[a], box.height, box.y),
      );
      // Floats blur discs that exactly touch.
      if (distance < (radius[a] + radius[b]) * (1 - 1e-12)) pairs.push([id[a], id[b]]);
    }
  }
  return pairs;
}

export const pairsOf = async (simulation) => {
  const { i, j } = await simulation.pairs();
  return Array.from(i, (first, k) => [first, j[k]]);
};

/** Discs in a triangular lattice that overlap a little, numbered row by row. */
export function orderedLattice(columns, rows) {
  const [across, up] = [0.98, 0.98 * Math.sqrt(0.75)];
  const discs = Array.from({ length: columns * rows }, (_, k) => {
    const row = Math.floor(k / columns);
    return { x: ((k % columns) + (row % 2) / 2) * across, y: row * up, vx: (k % 7) / 70, vy: (k % 5) / 50 };
  });
  return {
    box: { width: columns * across, height: rows * up, x: 'periodic', y: 'periodic' },
    dt: 0.02,
    discs,
  };
}
