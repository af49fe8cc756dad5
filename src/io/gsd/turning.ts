// HOOMD keeps an orientation as a unit quaternion q, and an angular momentum L as the quaternion 2 q L.
import type { Particles } from '../../scene/units.js';
import type { Table } from '../rows.js';
import type { Chunk } from './container.js';
import { LOGS } from './schema.js';

export const TURNING = ['particles/orientation', 'particles/angmom'];
const INERTIA = 'particles/moment_inertia';

/** Those of the columns that the discs have. */
export function turningChunks(
  { spin, angle, pinned, radius, mass }: Particles,
  Floats: Float32ArrayConstructor | Float64ArrayConstructor,
): [string, Chunk][] {
  const pins: [string, Chunk][] = pinned ? [[LOGS.pinned, { columns: 1, values: pinned }]] : [];
  if (!spin) return pins;
  const [orientation, angmom, inertia] = [4, 4, 3].map((columns) => new Floats(columns * spin.length));
  for (let i = 0; i < spin.length; i++) {
    const [half, moment] = [(angle?.[i] ?? 0) / 2, (mass[i] * radius[i] ** 2) / 2];
    orientation[4 * i] = Math.cos(half);
    orientation[4 * i + 3] = Math.sin(half);
    angmom[4 * i] = -2 * moment * spin[i] * Math.sin(half);
    angmom[4 * i + 3] = 2 * moment * spin[i] * Math.cos(half);
    inertia[3 * i + 2] = moment;
  }
  return [
    [TURNING[0], { columns: 4, values: orientation }],
    [TURNING[1], { columns: 4, values: angmom }],
    [INERTIA, { columns: 3, values: inertia }],
    ...pins,
  ];
}

/** A turning that is not about z, or that has no moment of inertia to give its spin, is only a `rotation`. */
export function turningIn(
  columnsOf: (name: string, columns: number) => Float64Array[],
): Partial<Table['values']> {
  const [[w, , , z], [pw, px, py, pz]] = TURNING.map((name) => columnsOf(name, 4));
  const [[pinned], inertia] = [columnsOf(LOGS.pinned, 1), columnsOf(INERTIA, 3)[2]];
  const rotation = [px, py, ...(inertia ? [] : [pw, pz])].find((column) => column?.some(Boolean));
  if (!pz || !inertia) return { pinned, rotation };
  return {
    ...{ pinned, rotation },
    spin: inertia.map((moment, i) => moment && ((w?.[i] ?? 1) * pz[i] - (z?.[i] ?? 0) * pw[i]) / 2 / moment),
    angle: w?.map((cosine, i) => 2 * Math.atan2(z[i], cosine)),
  };
}
