import { simulateOn } from '../../validation/lab.mjs';

export * from '../../validation/lab.mjs';

/** Runs the built library, since Vitest's wrapping of modules makes the CPU loops several times slower. */
export const simulate = simulateOn('cpu');

export const after = (scene, steps, method?) =>
  simulate(
    scene,
    async (simulation) => {
      await simulation.step(steps);
      return { ...(await simulation.measure()), ...(await simulation.read()), ...simulation.settings };
    },
    method,
  );

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

export const relativeError = (value, right) => Math.abs(value / right - 1);
