// --out: the discs themselves.
import { existsSync } from 'node:fs';
import { writeParticles, type Simulation } from '../../node.js';
import { refusal } from '../errors.js';
import type { PictureFlags } from '../pictures/flags.js';
import type { EarlierFile } from './earlier-file.js';
import { frameName, isSeries } from './frame-names.js';
import { gsdOutput } from './gsd.js';
import type { Output } from './output.js';
import { PICTURE_FORMATS, movieOutput, stillOutput } from './pictures.js';
import { WholeFile, replaceFile } from './whole-file.js';

const FORMATS = ['csv', 'xyz', 'dump', 'data', 'gsd', 'jostle', ...PICTURE_FORMATS] as const;

const formatOf = (path: string): (typeof FORMATS)[number] | undefined =>
  FORMATS.find((ending) => path.toLowerCase().endsWith(`.${ending}`));

export const isPicture = (path: string): boolean =>
  PICTURE_FORMATS.some((format) => format === formatOf(path));

export const holdsPlaces = (path: string): boolean => !isPicture(path) && formatOf(path) !== 'jostle';

export function framesOutput(
  path: string,
  flags: PictureFlags & { every?: number; unwrap?: boolean },
): Output {
  const [format, { every }] = [formatOf(path), flags];
  if (!format)
    throw refusal(`--out ${path} must end in ${FORMATS.map((ending) => `.${ending}`).join(' or ')}.`);

  if (format === 'gsd') return gsdOutput(path, every);
  if (format === 'gif') return movieOutput(path, every, flags);
  if (format === 'png' || format === 'svg') return stillOutput(path, format, every, flags);

  const trajectory = every !== undefined;
  const schedule = { path, every, recordsStart: trajectory };
  const nameAt = ({ settings }: Simulation): string => frameName(path, settings.step);

  if (format === 'jostle') {
    // A checkpoint holds one state, so each replaces the one before it.
    const record = async (simulation: Simulation): Promise<void> =>
      replaceFile(nameAt(simulation), [await simulation.save()]);
    return {
      ...schedule,
      record,
      async recordWarmup(simulation) {
        if (!existsSync(nameAt(simulation))) await record(simulation);
      },
    };
  }

  // LAMMPS keeps places in the box, and counts the laps beside them.
  const options = { [format === 'dump' || format === 'data' ? 'images' : 'unwrap']: flags.unwrap };
  /** Reads the discs once, and gives their text as often as it is asked. */
  const frame = async (simulation: Simulation, header: boolean): Promise<() => Iterable<string>> => {
    const [discs, { settings }] = [await simulation.read(options), simulation];
    return () => writeParticles(discs, { format, settings, trajectory, header });
  };
  // A LAMMPS data file holds one state too.
  if (isSeries(path) || format === 'data') {
    return {
      ...schedule,
      record: async (simulation) => replaceFile(nameAt(simulation), (await frame(simulation, true))()),
    };
  }

  const file = new WholeFile(path);
  let lastStep: number | undefined;
  async function continueFile(earlier: EarlierFile, simulation: Simulation): Promise<string | void> {
    if (!earlier.endsWith(await frame(simulation, false)))
      return `the last frame of ${path} is cut short or of another run`;
    file.continues = true;
    lastStep = simulation.settings.step;
  }
  return {
    ...schedule,
    holdsSteps: true,
    continueFile: trajectory ? continueFile : undefined,
    async record(simulation) {
      const { step } = simulation.settings;
      if (step !== lastStep) file.append((await frame(simulation, lastStep === undefined))());
      lastStep = step;
    },
    close: () => file.close(),
  };
}
