// A page with its own device, loop and drawing, in place of `mount`.
// Serve it with: npx vite examples/own-drawing
import { createSimulation, presets, requiredLimits } from 'jostle2d';
import { framesOnCpu } from './on-cpu.js';
import { framesOnGpu } from './on-gpu.js';

const STEPS_A_SECOND = 120;
/** A longer wait between two frames, as in a hidden tab, is not made up for. */
const MOST_STEPS = 12;

const scene = presets.gas({ count: 1000 });
const adapter = await navigator.gpu?.requestAdapter();
const device = await adapter?.requestDevice({ requiredLimits: requiredLimits(scene) });
const simulation = await createSimulation(scene, device ? { device } : { backend: 'cpu' });
const frame = (device ? framesOnGpu : framesOnCpu)(document.querySelector('canvas'), simulation);

for (let last = 0; ;) {
  const due = Math.floor((STEPS_A_SECOND * (await new Promise(requestAnimationFrame))) / 1000);
  await frame(Math.min(due - last, MOST_STEPS));
  last = due;
  document.querySelector('p').textContent =
    `step ${simulation.settings.step}, on the ${device ? 'GPU' : 'CPU'}`;
}
