// The twin of src/model/soft.ts. A disc that may touch a wall or an obstacle is listed for the host to settle.
import {
  FASTEST,
  ONE,
  clamp,
  magnitude,
  muldiv,
  scale,
  scaleWithBias,
  shareOf,
  unitX,
  unitY,
} from './arithmetic';
import { nearest } from './box';
import { Chunk, addProduct, chunkAt } from './chunk';
import { countCollision, rebound } from './contact';
import { meetsWall } from './drift';
import { clamp as clampFour, scale as scaleFour } from './lanes';
import { setWord } from './memory';
import { isNearObstacle, meetsZone, obstacles } from './obstacles';
import { isOwn, listAt, pairAt } from './pair-list';
import { entriesOf, findPair, newSpring, oldSpring, renewSprings } from './springs';
import { surfaceAt, surfaceBetween } from './surfaces';
import { SOFTNESS, motionOf, params, tick, traitsOf, turningOf, world, xAxis, yAxis } from './world';

const HARDEST = 1 << 26;
const ROUGHEST = 4;

@unmanaged
export class Softness {
  share: i32;
  deepest: i32;
  gain: i32;
  stiffness: i32;
  shallow: i32;
  perStep: i32;
  shearRate: i32;
}

const soft = changetype<Softness>(SOFTNESS);

/** Four words: for vx, vy, the spin, and none. */
function kicksOf(slot: i32): usize {
  return world.kicks + (usize(slot) << 4);
}

function touchPair(chunk: Chunk, i: i32, j: i32): void {
  const first = traitsOf(i),
    second = traitsOf(j);
  const keeps = ((u64(first.radius) << 32) | first.priority) < ((u64(second.radius) << 32) | second.priority);
  const a = select(i, j, keeps),
    b = select(j, i, keeps);
  const place = params.isPlain ? 0 : surfaceBetween(a, b);
  if (place < 0) return;
  const surface = surfaceAt(place);

  const entries = entriesOf(traitsOf(a).index);
  const found = findPair(entries, traitsOf(b).priority);
  const spring = found ? oldSpring(entries, found) : newSpring(entries, traitsOf(b).priority);

  const dx = nearest(xAxis, motionOf(b).x - motionOf(a).x);
  const dy = nearest(yAxis, motionOf(b).y - motionOf(a).y);
  const reach = first.radius + second.radius;
  const length = magnitude(dx, dy),
    nx = unitX(dx, dy),
    ny = unitY(dx, dy);
  const overlap = reach - length;
  const lever = muldiv(ONE, length, reach);
  const ux = motionOf(a).vx - motionOf(b).vx,
    uy = motionOf(a).vy - motionOf(b).vy;
  const closing = scale(ux, nx) + scale(uy, ny);
  const slip = scale(uy, nx) - scale(ux, ny) + scale(turningOf(a).spin + turningOf(b).spin, lever);

  const elastic = scale(min(overlap, soft.deepest) * soft.gain, soft.stiffness);
  const damped = min(closing, min(overlap, soft.shallow) * soft.perStep);
  const normal = clamp(elastic + scale(damped, surface.damping), 0, HARDEST);
  const grip = scale(ROUGHEST * normal, surface.friction);
  const drag = scale(slip, surface.slipDamping);
  const tangential = clamp(
    spring.shear + scaleWithBias(slip, soft.shearRate, tick.dither) + drag,
    -grip,
    grip,
  );
  spring.shear = tangential - drag;

  let twistA = scale(tangential, lever),
    twistB = twistA;
  if (surface.rollingFriction) {
    const part = muldiv(ONE, traitsOf(b).radius, reach);
    const roll = scale(turningOf(a).spin, part) - scale(turningOf(b).spin, ONE - part);
    const hold = scale(ROUGHEST * normal, surface.rollingFriction);
    const rollingDrag = scale(roll, surface.slipDamping);
    const brake = clamp(
      spring.roll + scaleWithBias(roll, soft.shearRate, tick.dither) + rollingDrag,
      -hold,
      hold,
    );
    spring.roll = brake - rollingDrag;
    twistA += scale(brake, part);
    twistB -= scale(brake, ONE - part);
  } else spring.roll = 0;

  let weight = shareOf(soft.share, traitsOf(b).mass, traitsOf(a).mass);
  if (turningOf(a).pinned | turningOf(b).pinned) weight = turningOf(a).pinned ? 0 : soft.share;
  const x = scale(normal, nx) - scale(tangential, ny);
  const y = scale(normal, ny) + scale(tangential, nx);
  const ofA = scaleFour(i32x4(-x, -y, -twistA, normal), i32x4.splat(weight));
  const ofB = scaleFour(i32x4(x, y, -twistB, normal), i32x4.splat(soft.share - weight));
  v128.store(kicksOf(a), i32x4.add(v128.load(kicksOf(a)), withTwiceTheTwist(ofA)));
  v128.store(kicksOf(b), i32x4.add(v128.load(kicksOf(b)), withTwiceTheTwist(ofB)));

  const momentum = turningOf(a).pinned
    ? u64(traitsOf(b).mass) * i32x4.extract_lane(ofB, 3)
    : u64(traitsOf(a).mass) * i32x4.extract_lane(ofA, 3);
  chunk.virial = addProduct(chunk.virial, momentum, length);
  chunk.deepContacts += i64(overlap > reach >> 4);
  if (!found) countCollision(chunk, a, b, rebound(surface, max(0, closing)), nx, ny);
}

function withTwiceTheTwist(kick: v128): v128 {
  return i32x4.add(kick, v128.and(kick, i32x4(0, 0, -1, 0)));
}

/** Those with a disc of another chunk move to the front of the list, where `touchRest` finds them. */
export function touchChunk(chunk: Chunk): void {
  const list = listAt(world.contacts, chunk.number);
  let shared = 0;
  for (let k = 0, count = list.count; k < count; k++) {
    const pair = pairAt(list, k);
    if (isOwn(list, pair.j)) touchPair(chunk, pair.i, pair.j);
    else store<u64>(changetype<usize>(pairAt(list, shared++)), load<u64>(changetype<usize>(pair)));
  }
  list.ready = shared;
  chunk.contacts += list.count;
}

/** On one thread. */
export function touchRest(): void {
  for (let number = 0; number < world.chunkCount; number++) {
    const list = listAt(world.contacts, number);
    for (let k = 0; k < list.ready; k++) touchPair(chunkAt(0), pairAt(list, k).i, pairAt(list, k).j);
  }
}

function isNotable(slot: i32): bool {
  const disc = motionOf(slot);
  const radius = traitsOf(slot).radius;
  if (meetsWall(xAxis, disc.x, radius) || meetsWall(yAxis, disc.y, radius)) return true;
  if (!(obstacles.entries | world.zoneCount)) return false;
  const moved = i32((i64(abs(disc.vx) + abs(disc.vy)) * params.dt) >> 22) + 2;
  return (
    meetsZone(disc.x, disc.y, radius + moved + 16) ||
    (obstacles.entries !== 0 && (moved >= obstacles.margin || isNearObstacle(disc.x, disc.y, radius + moved)))
  );
}

export function settleChunk(chunk: Chunk): void {
  const gravity = i32x4(xAxis.gravity, yAxis.gravity, 0, 0);
  let listed = 0;
  for (let slot = chunk.evenFirst, end = chunk.evenEnd; slot < end; slot++) {
    if (isNotable(slot)) {
      setWord(world.listed, chunk.evenFirst + listed++, slot);
      continue;
    }
    if (!turningOf(slot).pinned) {
      const velocity = changetype<usize>(motionOf(slot)) + 8;
      const before = i32x4.replace_lane(v128.load64_zero(velocity), 2, turningOf(slot).spin);
      const kick = i32x4.add(clampFour(v128.load(kicksOf(slot)), -FASTEST, FASTEST), gravity);
      const after = clampFour(i32x4.add(before, kick), -FASTEST, FASTEST);
      v128.store64_lane(velocity, after, 0);
      turningOf(slot).spin = i32x4.extract_lane(after, 2);
    }
    v128.store(kicksOf(slot), i32x4.splat(0));
    if (renewSprings(entriesOf(traitsOf(slot).index))) chunk.forgotten++;
  }
  chunk.listed = listed;
}
