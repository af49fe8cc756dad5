// The twin of src/physics/soft/settle.ts.
import { FASTEST } from '../arithmetic';
import { Chunk } from '../chunk';
import { clamp } from '../lanes';
import { lowHalves } from '../memory';
import { findLeavers } from '../sources/exchange';
import { isNearObstacle, obstacles } from '../surfaces/map';
import { isNearMover } from '../surfaces/movers';
import { meetsWall } from '../surfaces/walls';
import { Axis, Turning, forces, isPinned, motionOf, params, traitsOf, world, xAxis, yAxis } from '../world';
import { Entries, renewSprings } from './springs';
import { lastingGap, touchSurfaces } from './surfaces';

function mayTouchSurface(slot: i32): bool {
  const disc = motionOf(slot);
  const radius = traitsOf(slot).radius + forces.cohesionRange;
  if (meetsWall(xAxis, disc.x, radius + 1) || meetsWall(yAxis, disc.y, radius + 1)) return true;
  const moved = i32((i64(abs(disc.vx) + abs(disc.vy)) * params.dt) >> 22) + 2;
  return (
    (world.moverCount !== 0 && isNearMover(disc.x, disc.y, radius + moved)) ||
    (obstacles.entries !== 0 &&
      (moved >= obstacles.margin || isNearObstacle(disc.x, disc.y, radius + lastingGap(radius) + moved)))
  );
}

function clearance(axis: Axis): i32 {
  return axis.period ? 0 : world.largestRadius + forces.cohesionRange + 1;
}

export function settleSoftChunk(chunk: Chunk): void {
  const gravity = i32x4(xAxis.gravity, yAxis.gravity, 0, 0);
  // A centre that lies between these is clear of all walls.
  const low = i32x4(xAxis.low + clearance(xAxis), yAxis.low + clearance(yAxis), i32.MIN_VALUE, i32.MIN_VALUE);
  const high = i32x4(
    xAxis.high - clearance(xAxis),
    yAxis.high - clearance(yAxis),
    i32.MAX_VALUE,
    i32.MAX_VALUE,
  );
  const isCluttered = (obstacles.entries | world.moverCount) !== 0;
  const motions = world.motions,
    pitch = world.pitch,
    kicks = world.kicks,
    springs = world.springs;
  let forgotten = 0;
  for (let slot = chunk.evenFirst, end = chunk.evenEnd; slot < end; slot++) {
    const at = motions + (usize(slot) << 4);
    const motion = v128.load(at);
    if (
      (isCluttered || v128.any_true(v128.or(i32x4.lt_s(motion, low), i32x4.gt_s(motion, high)))) &&
      mayTouchSurface(slot) &&
      !isPinned(slot)
    )
      touchSurfaces(chunk, slot);
    const kick = kicks + (usize(slot) << 4);
    const turning = at + 2 * pitch;
    if (!changetype<Turning>(turning).pinned) {
      const before = lowHalves(v128.load64_zero(at, 8), v128.load32_zero(turning));
      const change = i32x4.add(clamp(v128.load(kick), -FASTEST, FASTEST), gravity);
      const after = clamp(i32x4.add(before, change), -FASTEST, FASTEST);
      v128.store64_lane(at, after, 0, 8);
      v128.store32_lane(turning, after, 2);
    }
    v128.store(kick, i32x4.splat(0));
    forgotten += i32(renewSprings(changetype<Entries>(springs + (usize(slot) << 4))));
  }
  chunk.forgotten += forgotten;
  findLeavers(chunk);
}
