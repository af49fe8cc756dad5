import { MOVE_SUMS, byMoveSum, type Moves, type Origins } from '../../measure/moves.js';
import type { Value } from './layout.js';
import { sumIntoBins } from './reductions.js';
import { shaders } from './shaders.js';
import type { Handle, Workspace } from './workspace.js';
import type { GpuWorld } from './world.js';

/** Keeps the origins on the device, in buffers that `owner` frees, so that only sums travel for each frame. */
export class MoveSummer {
  private buffers?: Record<'origin_count' | 'origin_ids' | 'origin_places', Handle>;
  private loaded?: Origins;

  constructor(private readonly owner: Workspace) {}

  async sum(world: GpuWorld, origins: Origins, choice: Value): Promise<Moves> {
    const { length } = MOVE_SUMS;
    const sums = await sumIntoBins(
      world,
      choice,
      [{ count: shaders.moves.constants.COPIES, width: 1 }],
      2 * length,
      ({ bind }) => [world.overDiscs(shaders.moves, { bind: { ...bind, ...this.load(origins) } })],
    );
    const totalAt = (place: number): bigint =>
      sums.reduce((total, sum, k) => (k % (2 * length) === place ? total + sum : total), 0n);
    return [0, 1].map((axis) => byMoveSum((_, place) => totalAt(axis * length + place)));
  }

  private load(origins: Origins): Record<string, Handle> {
    this.buffers ??= this.owner.declare(shaders.moves, { origin_count: 1, origin_ids: 1, origin_places: 1 });
    if (origins === this.loaded) return this.buffers;
    this.buffers.origin_count.set(origins.id.length);
    this.buffers.origin_ids.write(origins.id.slice().buffer);
    this.buffers.origin_places.write(origins.places.buffer);
    this.loaded = origins;
    return this.buffers;
  }
}
