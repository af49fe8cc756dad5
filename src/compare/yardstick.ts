// Times the yardstick, a textbook step in floats that shows what equal bits cost, on a simulation's own discs.
import type { StageWork } from '../backends/gpu/work.js';
import type { PlainGas } from '../backends/gpu/yardstick.js';
import type { Simulation } from '../simulation/simulation.js';
import { timeSteps, type Timing } from './timing.js';
import { withCounter } from './work.js';

/** In diameters. Which is quickest depends on the GPU. */
const CELL_SIZES = [1, 1.5, 2];
/** In a thinner gas it would mostly scan empty cells, and be no rival. */
const THINNEST = 0.1;

export interface YardstickTiming extends Timing {
  /** The quickest of those tried, in diameters. */
  cellSize: number;
  /** With a profile. */
  work?: StageWork[];
}

/** The discs as the yardstick takes them, if they are equal and elastic, and alone in a periodic square. */
export async function plainGasOf(simulation: Simulation): Promise<PlainGas | undefined> {
  const { box, radii, dt, gravity, restitution, damping, obstacles, forces, emitters, sinks, interactions } =
    simulation.settings;
  const diameter = 2 * radii.largest;
  const side = box.width / diameter;
  const isSquare = box.x === 'periodic' && box.y === 'periodic' && box.width === box.height;
  const isFree =
    restitution === 1 &&
    ![damping, ...gravity].some(Boolean) &&
    [obstacles, forces, emitters, sinks, interactions].every(({ length }) => length === 0);
  const fits =
    side >= 3 * Math.max(...CELL_SIZES) && (simulation.count * Math.PI) / 4 / side ** 2 >= THINNEST;
  if (!isSquare || !isFree || !fits || radii.smallest !== radii.largest) return undefined;
  const { x, y, vx, vy } = await simulation.read();
  const discs = new Float32Array(4 * x.length);
  for (let i = 0; i < x.length; i++) {
    discs[4 * i] = (x[i] - box.origin[0]) / diameter;
    discs[4 * i + 1] = (y[i] - box.origin[1]) / diameter;
    discs[4 * i + 2] = (vx[i] * dt) / diameter;
    discs[4 * i + 3] = (vy[i] * dt) / diameter;
  }
  return { side, discs };
}

export async function timeYardstick(
  simulation: Simulation,
  steps: number,
  repeats: number,
  counts = false,
): Promise<YardstickTiming | undefined> {
  const gas = await plainGasOf(simulation);
  if (!gas) return undefined;
  const { Yardstick } = await import('../backends/gpu/yardstick.js');
  const timings = [];
  for (const cellSize of CELL_SIZES) {
    const yardstick = new Yardstick(simulation.device!);
    try {
      await yardstick.load(gas, cellSize);
      await yardstick.step(steps);
      const timing: YardstickTiming = { ...(await timeSteps(yardstick, steps, repeats)), cellSize };
      timings.push(timing);
      if (!counts) continue;
      timing.work = await withCounter(yardstick.device, async (counter) => {
        counter.runCounting(yardstick, yardstick.dispatches);
        await counter.add(yardstick.dispatches);
      });
    } finally {
      yardstick.destroy();
    }
  }
  return timings.sort((a, b) => a.msPerStep - b.msPerStep)[0];
}
