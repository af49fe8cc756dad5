// --out with .gsd.
import { GsdWriter, gsdUpTo, isGsd, type Write } from '../../gsd.js';
import type { Simulation } from '../../node.js';
import { refusal } from '../errors.js';
import { isStream } from './destination.js';
import { isSeries } from './frame-names.js';
import { stateOutput, type Output } from './output.js';
import { WholeFile } from './whole-file.js';

const discsOf = async (simulation: Simulation): Promise<Parameters<GsdWriter['frame']>[0]> => ({
  ...(await simulation.read({ images: true })),
  bonds: await simulation.bonds(),
});

const frameOf = async (simulation: Simulation, writer: GsdWriter): Promise<Write[]> =>
  writer.frame(await discsOf(simulation), simulation.settings);

export function gsdOutput(path: string, every: number | undefined): Output {
  if (isSeries(path) || every === undefined) {
    const content: Output['content'] = async (simulation) =>
      (await frameOf(simulation, new GsdWriter())).map(({ bytes }) => bytes);
    return { ...stateOutput(path, every, content), holdsSteps: true };
  }

  const file = new WholeFile(path);
  let writer = new GsdWriter();
  let lastStep: number | undefined;
  return {
    path,
    every,
    recordsStart: true,
    holdsSteps: true,
    file,
    async check() {
      if (isStream(path)) throw refusal(`${path} is a pipe or a device, and a GSD trajectory needs a file.`);
    },
    async find(earlier, simulation) {
      const { settings } = simulation;
      if (!isGsd(earlier.bytes)) return 'is no GSD file';
      const kept = gsdUpTo(earlier.bytes, settings.step);
      const continuing = GsdWriter.continuing(kept, await discsOf(simulation), settings);
      if (!continuing) return 'is of another run';
      return () => {
        file.continue(earlier.path, kept.length, kept.erase);
        [writer, lastStep] = [continuing, settings.step];
      };
    },
    async record(simulation) {
      if (simulation.settings.step !== lastStep) file.place(await frameOf(simulation, writer));
    },
    close: () => file.close(),
  };
}
