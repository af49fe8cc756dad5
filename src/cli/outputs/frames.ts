// --out: the discs themselves.
import { writeParticles, type Simulation } from '../../node.js';
import { refusal } from '../errors.js';
import type { Output } from './output.js';
import { WholeFile, replaceFile } from './whole-file.js';

const FORMATS = ['csv', 'xyz', 'dump', 'data', 'jostle'] as const;

export const frameName = (pattern: string, step: number): string =>
  pattern.replaceAll('{step}', String(step));

export function framesOutput(path: string, every: number | undefined): Output {
  const format = FORMATS.find((ending) => path.toLowerCase().endsWith(`.${ending}`));
  if (!format)
    throw refusal(`--out ${path} must end in ${FORMATS.map((ending) => `.${ending}`).join(' or ')}.`);

  const trajectory = every !== undefined;
  const frame = async (simulation: Simulation, header: boolean): Promise<Iterable<string | Uint8Array>> =>
    format === 'jostle'
      ? [await simulation.save()]
      : writeParticles(await simulation.read(), {
          format,
          settings: simulation.settings,
          trajectory,
          header,
        });
  const schedule = { every, recordsStart: trajectory };

  // A checkpoint or a LAMMPS data file holds one state, so each replaces the one before it.
  if (format === 'jostle' || format === 'data' || path.includes('{step}')) {
    return {
      ...schedule,
      async record(simulation) {
        replaceFile(frameName(path, simulation.settings.step), await frame(simulation, true));
      },
    };
  }
  const file = new WholeFile(path);
  let frames = 0;
  return {
    ...schedule,
    record: async (simulation) => file.append(await frame(simulation, frames++ === 0)),
    close: () => file.close(),
  };
}
