// What Rapier and Box2D have in common.
import { summarise } from '../pace.js';

const THICKNESS = 2;
/** A disc on the edge of the periodic box starts clear of the walls. */
const MARGIN = 0.5;
/** The first steps build the engines' trees, and find all contacts anew. */
const SETTLING_STEPS = 10;

/** Four slabs around a box, as neither engine has a periodic one. */
export function wallsAround({ width, height }, margin = MARGIN) {
  const out = margin + THICKNESS / 2;
  const upright = { y: height / 2, halfWidth: THICKNESS / 2, halfHeight: height / 2 + out };
  const level = { x: width / 2, halfWidth: width / 2 + out, halfHeight: THICKNESS / 2 };
  return [
    { ...upright, x: -out },
    { ...upright, x: width + out },
    { ...level, y: -out },
    { ...level, y: height + out },
  ];
}

export function timeEngine(world, { discs, kineticEnergy }, pace) {
  let step = 0;
  function msPerStep(steps) {
    const started = performance.now();
    for (const end = step + steps; step < end; step++) world.step();
    return (performance.now() - started) / steps;
  }
  try {
    msPerStep(SETTLING_STEPS);
    const steps = pace.stepsFor(msPerStep(1));
    msPerStep(steps);
    const times = Array.from({ length: pace.repeats }, () => msPerStep(steps));
    const energy = world
      .velocities()
      .reduce((sum, { x, y }, i) => sum + (discs.mass[i] * (x * x + y * y)) / 2, 0);
    return { ...summarise(times), step, energyKept: energy / kineticEnergy };
  } finally {
    world.close();
  }
}
