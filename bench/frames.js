// What a frame of a trajectory costs: reading the discs, laying them out, and writing them to a file.
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GsdWriter } from '../dist/gsd.js';
import { writeParticles } from '../dist/node.js';
import { arrayBytes, withCpuSimulation } from './ours.js';

const GSD_FRAMES = 100;
/** The frame after which memory is first measured. */
const SETTLED = 10;

const heldBytes = async () => (await arrayBytes()) + process.memoryUsage().heapUsed;

/** The median time of `frames` calls of `write`, which gets the discs and a file. */
async function timeWrites(simulation, frames, write) {
  const folder = mkdtempSync(join(tmpdir(), 'jostle2d-frames-'));
  const file = openSync(join(folder, 'frames'), 'w');
  try {
    const times = [];
    for (let frame = 1; frame <= frames; frame++) {
      await simulation.step(1);
      const started = performance.now();
      write.frame(await simulation.read(write.options), file);
      times.push(performance.now() - started);
      await write.after?.(frame);
    }
    return times.sort((a, b) => a - b)[frames >> 1];
  } finally {
    closeSync(file);
    rmSync(folder, { recursive: true });
  }
}

/** `msPerStep` is the time of a GSD frame, and `memoryGrowth` the memory after the last over that after the tenth. */
export const timeFrames = (source, repeats) =>
  withCpuSimulation(source, async (simulation) => {
    const csvMs = await timeWrites(simulation, repeats, {
      frame(discs, file) {
        for (const text of writeParticles(discs, {
          format: 'csv',
          settings: simulation.settings,
          trajectory: true,
        }))
          writeSync(file, text);
      },
    });
    const [writer, held] = [new GsdWriter(), []];
    const msPerStep = await timeWrites(simulation, GSD_FRAMES, {
      options: { images: true },
      frame(discs, file) {
        for (const { at, bytes } of writer.frame(discs, simulation.settings))
          writeSync(file, bytes, 0, bytes.length, at);
      },
      after: async (frame) => [SETTLED, GSD_FRAMES].includes(frame) && held.push(await heldBytes()),
    });
    return { count: simulation.count, msPerStep, csvMs, memoryGrowth: held[1] / held[0] };
  });
