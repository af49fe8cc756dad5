// --out: the discs themselves.
import { existsSync } from 'node:fs';
import { writeParticles, type Simulation } from '../../node.js';
import { refusal } from '../errors.js';
import type { PictureFlags } from '../pictures/flags.js';
import { frameName, isSeries } from './frame-names.js';
import { gsdOutput } from './gsd.js';
import { stateOutput, type Output } from './output.js';
import { PICTURE_FORMATS, movieOutput, stillOutput } from './pictures.js';
import { WholeFile } from './whole-file.js';

const FORMATS = ['csv', 'xyz', 'dump', 'data', 'gsd', 'jostle', ...PICTURE_FORMATS] as const;

const formatOf = (path: string): (typeof FORMATS)[number] | undefined =>
  FORMATS.find((ending) => path.toLowerCase().endsWith(`.${ending}`));

export const isPicture = (path: string): boolean =>
  PICTURE_FORMATS.some((format) => format === formatOf(path));

export const holdsPlaces = (path: string): boolean => !isPicture(path) && formatOf(path) !== 'jostle';

export function framesOutput(
  path: string,
  flags: PictureFlags & { every?: number; logEvery?: number; unwrap?: boolean },
): Output {
  const [format, { every }] = [formatOf(path), flags];
  if (!format)
    throw refusal(`--out ${path} must end in ${FORMATS.map((ending) => `.${ending}`).join(' or ')}.`);

  if (format === 'gsd') return gsdOutput(path, every);
  if (format === 'gif') return movieOutput(path, every, flags);
  if (format === 'png' || format === 'svg') return stillOutput(path, format, every, flags);

  if (format === 'jostle') return checkpointOutput(path, flags);

  const trajectory = every !== undefined;
  // LAMMPS keeps places in the box, and counts the laps beside them.
  const options = { [format === 'dump' || format === 'data' ? 'images' : 'unwrap']: flags.unwrap };
  const frame = async (simulation: Simulation, header = true): Promise<Iterable<string>> =>
    writeParticles(
      {
        ...(await simulation.read(options)),
        bonds: format === 'data' ? await simulation.bonds() : undefined,
      },
      {
        format,
        settings: simulation.settings,
        trajectory,
        header,
      },
    );
  // A LAMMPS data file holds one state.
  if (isSeries(path) || format === 'data') return stateOutput(path, every, frame);
  if (!trajectory) return { ...stateOutput(path, every, frame), holdsSteps: true };

  const file = new WholeFile(path);
  let lastStep: number | undefined;
  return {
    path,
    every,
    recordsStart: true,
    holdsSteps: true,
    file,
    async find(earlier, simulation) {
      const { step } = simulation.settings;
      const found = earlier.find(step, await frame(simulation, false));
      if (!found) return 'is of another run';
      return () => {
        file.continue(earlier.path, found.isTorn ? found.start : found.end);
        if (!found.isTorn) lastStep = step;
      };
    },
    async record(simulation) {
      if (simulation.settings.step !== lastStep) file.append(await frame(simulation, file.isEmpty));
    },
    close: () => file.close(),
  };
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** A row of a log covers the steps since the last, so a run can go on only from a step that has both a frame and a row. */
function checkpointOutput(path: string, { every, logEvery }: { every?: number; logEvery?: number }): Output {
  if (every && logEvery && !isSeries(path)) every *= logEvery / commonDivisor(every, logEvery);
  const output = stateOutput(path, every, async (simulation) => [await simulation.save()]);
  return {
    ...output,
    isCheckpoint: true,
    async recordWarmup(simulation) {
      if (!existsSync(frameName(path, simulation.settings.step))) await output.record(simulation);
    },
  };
}
