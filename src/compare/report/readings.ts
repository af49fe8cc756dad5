// Holds all that can be read from a GPU's simulation against the CPU's.
import { presets } from '../../scene/presets/index.js';
import { createSimulation } from '../../simulation/create.js';
import type { Simulation } from '../../simulation/simulation.js';

const STEPS = 10;

/** Takes the steps in an encoder, as an app does, and gives the velocities that it exports. */
async function encodeSteps(simulation: Simulation, device: GPUDevice): Promise<Float32Array> {
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const [velocities, copy] = [STORAGE | COPY_SRC, COPY_DST | MAP_READ].map((usage) =>
    device.createBuffer({ size: 8 * simulation.count, usage }),
  );
  try {
    const stepping = device.createCommandEncoder();
    simulation.encode(stepping, STEPS);
    device.queue.submit([stepping.finish()]);
    await simulation.sync();
    const exporting = device.createCommandEncoder();
    simulation.encodeExport(exporting, { velocities });
    exporting.copyBufferToBuffer(velocities, 0, copy, 0, copy.size);
    device.queue.submit([exporting.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    return new Float32Array(copy.getMappedRange().slice(0));
  } finally {
    for (const buffer of [velocities, copy]) buffer.destroy();
  }
}

/** The names of the calls whose answers differ. */
export async function wrongReadings(device: GPUDevice): Promise<string[]> {
  const scene = presets.gas({ count: 5000 });
  const twins: Simulation[] = [];
  try {
    for (const options of [{ device }, { backend: 'cpu' }] as const)
      twins.push(await createSimulation(scene, options));
    const [gpu, cpu] = twins;
    for (const twin of twins) await twin.remove([7, 4000]);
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
    for (const twin of twins) twin.destroy();
  }
}
