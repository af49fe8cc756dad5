// --out with .gsd.
import { GsdWriter } from '../../gsd.js';
import type { Simulation } from '../../node.js';
import { refusal } from '../errors.js';
import { isStream } from './destination.js';
import { frameName, isSeries } from './frame-names.js';
import type { Output } from './output.js';
import { WholeFile } from './whole-file.js';

async function addFrame(file: WholeFile, writer: GsdWriter, simulation: Simulation): Promise<void> {
  file.place(writer.frame(await simulation.read({ images: true }), simulation.settings));
}

export function gsdOutput(path: string, every: number | undefined): Output {
  const schedule = { path, every, recordsStart: every !== undefined };
  if (isSeries(path)) {
    return {
      ...schedule,
      async record(simulation) {
        const file = new WholeFile(frameName(path, simulation.settings.step));
        await addFrame(file, new GsdWriter(), simulation);
        file.close();
      },
    };
  }

  const file = new WholeFile(path);
  let writer = new GsdWriter();
  let lastStep: number | undefined;
  const continueFile: Output['continueFile'] = async ({ bytes }, simulation) => {
    const continuing = GsdWriter.continuing(
      bytes,
      await simulation.read({ images: true }),
      simulation.settings,
    );
    if (!continuing) return `the last frame of ${path} is cut short or of another run`;
    [writer, file.continues, lastStep] = [continuing, true, simulation.settings.step];
  };
  return {
    ...schedule,
    holdsSteps: true,
    continueFile: every ? continueFile : undefined,
    async check() {
      if (every && isStream(path))
        throw refusal(`${path} is a pipe or a device, and a GSD trajectory needs a file.`);
    },
    async record(simulation) {
      if (simulation.settings.step !== lastStep) await addFrame(file, writer, simulation);
      lastStep = simulation.settings.step;
    },
    close: () => file.close(),
  };
}
