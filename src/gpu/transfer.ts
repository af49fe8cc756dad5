// The discs on their way to the GPU and back.
import type { Discs } from '../model/discs.js';
import type { Positions } from '../model/engine.js';
import { layoutOf, wordsOf } from './layout.js';
import { shaders } from './shaders.js';
import type { Workspace } from './workspace.js';

export const BODY = wordsOf(layoutOf(shaders.drift, 'bodies'));
const TRAITS = wordsOf(layoutOf(shaders.drift, 'traits'));
const VECTOR = wordsOf(layoutOf(shaders.drift, 'velocities'));

export function uploadDiscs(workspace: Workspace, discs: Discs): void {
  const [bodies, velocities, traits] = [BODY, VECTOR, TRAITS].map(
    ({ stride }) => new Int32Array(stride * discs.count),
  );
  for (let i = 0; i < discs.count; i++) {
    const [body, own] = [i * BODY.stride, i * TRAITS.stride];
    bodies[body + BODY.at] = discs.x[i];
    bodies[body + BODY.at + 1] = discs.y[i];
    bodies[body + BODY.radius] = discs.radius[i];
    bodies[body + BODY.rank] = i;
    velocities[i * VECTOR.stride] = discs.vx[i];
    velocities[i * VECTOR.stride + 1] = discs.vy[i];
    traits[own + TRAITS.mass] = discs.mass[i];
    traits[own + TRAITS.id] = discs.id[i];
    traits[own + TRAITS.kind] = discs.type[i];
  }
  workspace.write('bodies', bodies.buffer);
  workspace.write('velocities', velocities.buffer);
  workspace.write('traits', traits.buffer);
}

/** Vectors in slot order, `stride` words apart from `first`, brought into the order of ids. */
function byRank(bodies: Int32Array, vectors: Int32Array, first: number, stride: number): Positions {
  const count = bodies.length / BODY.stride;
  const [x, y] = [new Int32Array(count), new Int32Array(count)];
  for (let slot = 0; slot < count; slot++) {
    const rank = bodies[slot * BODY.stride + BODY.rank];
    x[rank] = vectors[first + slot * stride];
    y[rank] = vectors[first + slot * stride + 1];
  }
  return { x, y };
}

const fetchWords = async (workspace: Workspace, names: string[]): Promise<Int32Array[]> =>
  (await workspace.fetch(names)).map((bytes) => new Int32Array(bytes));

/** `uploaded` supplies the columns that never change. */
export async function downloadDiscs(workspace: Workspace, uploaded: Discs): Promise<Discs> {
  const [bodies, velocities] = await fetchWords(workspace, ['bodies', 'velocities']);
  const { x: vx, y: vy } = byRank(bodies, velocities, 0, VECTOR.stride);
  return { ...uploaded, ...byRank(bodies, bodies, BODY.at, BODY.stride), vx, vy };
}

export async function downloadAnchors(workspace: Workspace): Promise<Positions> {
  const [bodies, anchors] = await fetchWords(workspace, ['bodies', 'anchors']);
  return byRank(bodies, anchors, 0, VECTOR.stride);
}

export async function downloadLastHits(workspace: Workspace): Promise<Uint32Array> {
  const [traits] = await fetchWords(workspace, ['traits']);
  return new Uint32Array(traits.length / TRAITS.stride).map(
    (_, i) => traits[i * TRAITS.stride + TRAITS.last_hit],
  );
}
