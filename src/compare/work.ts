// The counted work of a step, stage by stage.
import type { StageWork, WorkCounter } from '../backends/gpu/work.js';
import { runOf, type Simulation } from '../simulation/simulation.js';

/** What `count` has counted. A device with only WebGPU's least limits cannot count. */
export async function withCounter(
  device: GPUDevice,
  count: (counter: WorkCounter) => Promise<void>,
): Promise<StageWork[] | undefined> {
  const { WorkCounter, canCountWork } = await import('../backends/gpu/work.js');
  if (!canCountWork(device)) return undefined;
  const counter = new WorkCounter(device);
  await count(counter).finally(() => counter.destroy());
  return counter.stages;
}

/** Takes the steps. */
export function countWork(simulation: Simulation, steps: number): Promise<StageWork[] | undefined> {
  const run = runOf(simulation);
  const [gpu, last] = [run.gpu!, run.step + steps];
  return withCounter(gpu.device, (counter) =>
    run.runTo(() => last, {
      async stepTo() {
        const taken = await gpu.stepThrough((dispatches) => counter.runCounting(gpu.world, dispatches));
        if (taken) await counter.add(taken);
      },
    }),
  );
}
