// LAMMPS and we take different steps, so times compare only at the same error. This measures it for both.
import { theory } from '../dist/node.js';
import { withCpuSimulation } from './ours.js';

/** With the span below, the noise in Z is about 0.1%. */
export const ACCURACY_COUNT = 10_000;
/** In units of simulated time. */
const SPAN = { settling: 5, duration: 25 };

export async function measureAccuracy(source, start, lammps, pace) {
  const ours = await withCpuSimulation(source, async (simulation) => {
    await simulation.step(Math.round(SPAN.settling / start.dt));
    await simulation.resetAverages();
    await simulation.step(Math.round(SPAN.duration / start.dt));
    return simulation.measure();
  });
  const right = theory.compressibility(ours.packing);
  const judged = ({ compressibility, energyKept }) => ({
    compressibility,
    error: compressibility / right - 1,
    energyKept,
  });
  return {
    count: ours.count,
    time: SPAN.settling + SPAN.duration,
    right,
    ours: judged({ ...ours, energyKept: ours.kineticEnergy / start.kineticEnergy }),
    lammps: judged(lammps.equationOfState(start, SPAN, pace)),
  };
}
