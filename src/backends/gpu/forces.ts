// The stages of forces at a distance, of reactions, and of walls that the discs push. A run that lacks one has none for it.
import { BOND_WORDS } from '../../physics/forces/bonds.js';
import type { Clock } from '../../physics/clock.js';
import { covering, type Dispatch } from './dispatch.js';
import { memberOf, pack } from './layout.js';
import { shaders } from './shaders.js';
import { overList, part } from './stages.js';
import type { GpuWorld } from './world.js';

/** After the search, and before the contacts move any disc. */
export function addForces(world: GpuWorld): Dispatch[] {
  const [{ listing, bonds }, options] = [world.start, { bind: { carried_sums: world.buffers.carried } }];
  const ofBonds = (count: number): Dispatch[] => [
    world.overDiscs(shaders.noteSlots),
    world.stage(shaders.bonds, covering(shaders.bonds, count), options),
  ];
  return [
    ...(listing ? [overList(world, shaders.pairForces, 'neighbors', options)] : []),
    ...(bonds ? ofBonds(bonds.length / BOND_WORDS) : []),
  ];
}

export const movePistons = (world: GpuWorld): Dispatch[] =>
  world.variant.PISTONS ? [world.stage(shaders.pistons, [1, 1], part())] : [];

export const finishForces = (world: GpuWorld): Dispatch[] => [
  ...(world.variant.RANGED || world.variant.REACTS ? [world.overDiscs(shaders.finishForces)] : []),
  ...(world.variant.PISTONS ? [world.stage(shaders.pistons, [1, 1], part({ wave: 1 }))] : []),
];

/** Between the distance of a wall from the edge of the box and its place, either way. */
function mirrored({ params: { box } }: GpuWorld, side: number, at: number): number {
  return side & 1 ? (side < 2 ? box.x : box.y).size - at : at;
}

export function writePistons(world: GpuWorld, { walls }: Clock): void {
  const { control } = world.buffers;
  const layout = memberOf(control.layout, 'pistons');
  const pistons = {
    is_pushed: world.params.walls.map(({ mass }) => mass > 0),
    faces: walls.map(({ offset }, side) => mirrored(world, side, Math.round(offset))),
    speeds: walls.map(({ speed = 0 }) => speed),
  };
  control.writeAt(layout.offset, pack(layout, pistons));
}

/** Brings the clock up to date from the bytes of `control`. */
export function readPistons(world: GpuWorld, { walls }: Clock, bytes: ArrayBuffer): void {
  const layout = memberOf(world.buffers.control.layout, 'pistons');
  const [faces, speeds] = ['faces', 'speeds'].map(
    (name) => new Int32Array(bytes, layout.offset + memberOf(layout, name).offset, 4),
  );
  world.params.walls.forEach(({ mass }, side) => {
    if (mass > 0) walls[side] = { offset: mirrored(world, side, faces[side]), phase: 0, speed: speeds[side] };
  });
}
