// Compares all that can be read from a simulation on the GPU with the same on the CPU.
import { Workspace } from '../../backends/gpu/workspace.js';
import { presets } from '../../scene/presets/index.js';
import { createSimulation } from '../../simulation/create.js';
import type { Simulation } from '../../simulation/simulation.js';

const STEPS = 10;

/** Takes the steps in an encoder, as an app does, and gives the velocities that it exports. */
async function encodeSteps(simulation: Simulation, device: GPUDevice): Promise<Float32Array> {
  const workspace = new Workspace(device);
  try {
    workspace.submit((encoder) => simulation.encode(encoder, STEPS));
    await simulation.sync();
    const velocities = workspace.replace(undefined, 'velocities', 8 * simulation.count);
    workspace.submit((encoder) => simulation.encodeExport(encoder, { velocities }));
    return new Float32Array((await workspace.fetch([{ buffer: velocities }]))[0]);
  } finally {
    workspace.destroy();
  }
}

/** The names of the calls whose answers differ. */
export async function wrongReadings(device: GPUDevice): Promise<string[]> {
  const scene = presets.gas({ count: 5000 });
  const both: Simulation[] = [];
  try {
    for (const options of [{ device }, { backend: 'cpu' }] as const)
      both.push(await createSimulation(scene, options));
    const [gpu, cpu] = both;
    for (const simulation of both) await simulation.remove([7, 4000]);
    const exported = await encodeSteps(gpu, device);
    await cpu.step(STEPS);
    // An export is in floats of 32 bits.
    const wrong = (await cpu.read()).vx.every((vx, i) => Math.abs(exported[2 * i] - vx) < 1e-5)
      ? []
      : ['encodeExport'];
    for (const call of [
      'read',
      'pairs',
      'speeds',
      'fields',
      'pairCorrelation',
      'bondOrder',
      'displacement',
      'stepsSinceCollision',
    ] as const)
      if (JSON.stringify(await gpu[call]()) !== JSON.stringify(await cpu[call]())) wrong.push(call);
    return wrong;
  } finally {
    for (const simulation of both) simulation.destroy();
  }
}
