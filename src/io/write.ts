// One frame as text. Numbers get the fewest digits that read back as the same double.
import * as v from 'valibot';
import { columnsOf } from '../core/columns.js';
import { badInput } from '../core/errors.js';
import { keys, mustBe, oneOf, parse, shown } from '../core/parse.js';
import { boxAround, sceneBox } from './box.js';
import { formatCsv } from './formats/csv.js';
import { formatData } from './formats/lammps-data.js';
import { formatDump } from './formats/lammps-dump.js';
import { formatXyz } from './formats/xyz.js';
import type { TextBlock, Snapshot, Written } from './snapshot.js';

const ROWS_A_CHUNK = 4096;
const FORMATTERS = { csv: formatCsv, xyz: formatXyz, dump: formatDump, data: formatData };

export interface WriteOptions {
  format: keyof typeof FORMATTERS;
  /** A simulation's settings. Without them, it is step 0, with walls one diameter outside the discs. */
  settings?: Omit<Snapshot, 'particles'>;
  /** Starts a CSV with the columns step and time. */
  trajectory?: boolean;
  /** `false` leaves out the header of a CSV, for its later frames. */
  header?: boolean;
}

const flag = v.optional(v.boolean(mustBe('true or false')));
const optionsSchema = keys({
  format: oneOf(Object.keys(FORMATTERS)),
  settings: v.optional(v.any()),
  trajectory: flag,
  header: flag,
});

function* chunksOf(blocks: TextBlock[], discs: number, withHeader: boolean): Generator<string> {
  for (const { header, row, rows: count = discs } of blocks) {
    if (withHeader) yield header;
    for (let start = 0; start < count; start += ROWS_A_CHUNK)
      yield Array.from({ length: Math.min(ROWS_A_CHUNK, count - start) }, (_, k) => row(start + k)).join('');
  }
}

function firstFault(column: ArrayLike<number>): number {
  for (let i = 0; i < column.length; i++) if (!Number.isFinite(column[i])) return i;
  return -1;
}

export function checkColumns(particles: Written): void {
  for (const name of columnsOf(particles ?? undefined)) {
    const column: ArrayLike<number> | undefined = particles?.[name];
    if (!column || column.length !== particles.id.length)
      throw badInput(`The particles need a column "${name}" with a value for each disc, as read() gives it.`);
    if (column instanceof Uint32Array) continue;
    const i = firstFault(column);
    if (i >= 0) throw badInput(`${name}[${i}] must be a number, not ${shown(column[i])}.`);
  }
  const images = [particles.imageX, particles.imageY];
  if (images.some(Boolean) && images.some((column) => column?.length !== particles.id.length))
    throw badInput('The particles need both imageX and imageY, each with a value for each disc, or neither.');
}

/** Frames written one after another make a trajectory, except as LAMMPS data, which holds one. */
export function writeParticles(particles: Written, options: WriteOptions): Iterable<string> {
  parse(optionsSchema, options, 'The options');
  checkColumns(particles);
  if (particles.id.length === 0 && !options.settings && options.format !== 'csv')
    throw badInput("There are no discs to tell the box from: pass the simulation's settings.");
  const { box, step, time } = options.settings ?? {
    box: sceneBox(boxAround(particles), 'wall'),
    step: 0,
    time: 0,
  };
  const { format, trajectory = false, header: withHeader = true } = options;
  // A CSV has no box, so a measurement serves it as well.
  if ((format !== 'csv' && !box?.origin) || ((format !== 'csv' || trajectory) && typeof step !== 'number'))
    throw badInput("settings must be a simulation's settings, with their box, step and time.");
  const blocks = [FORMATTERS[format]({ particles, box, step, time }, trajectory)].flat();
  return chunksOf(blocks, particles.id.length, withHeader || format !== 'csv');
}
