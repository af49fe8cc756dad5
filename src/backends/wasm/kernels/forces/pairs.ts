// The twin of src/physics/forces/pairs.ts. A chunk takes the listed pairs among its own discs, and one thread the rest.
import { ONE, magnitude, scale, shorter, unitX, unitY } from '../arithmetic';
import { nearest } from '../box';
import { Chunk, addProduct, chunkAt } from '../chunk';
import { fractionOf } from '../hard/look-back';
import { Interaction, Surface, interactionAt, interactionOf, surfaceAt } from '../hard/response';
import { zipHigh, zipLow } from '../memory';
import { PairList, isOwn, listAt, pairAt } from '../pair-list';
import { Axis, forces, motionOf, params, traitsOf, world, xAxis, yAxis } from '../world';
import { addForce } from './kicks';
import { partOf, partsOf, sizeOf, squareOf, valueAt, valuesAt } from './table';

/** The virials of so many pairs, times `dt`, fit 64 bits. */
const BLOCK = 1024;

export function cohesionAt(surface: Surface, gap: i32): i32 {
  return gap <= 0 ? surface.cohesion : scale(surface.cohesion, ONE - fractionOf(gap, surface.cohesionRange));
}

function addVirial(chunk: Chunk, force: i64, length: i32): void {
  chunk.rangedVirial = addProduct(chunk.rangedVirial, force * params.dt, length);
}

/** Slot j lies at (dx, dy) from slot i. */
export function attract(chunk: Chunk, i: i32, j: i32, dx: i32, dy: i32, force: i32): void {
  if (!(dx | dy)) return;
  addForce(j, i, scale(force, unitX(dx, dy)), scale(force, unitY(dx, dy)));
  addVirial(chunk, -force, magnitude(dx, dy));
}

function addPairForces(chunk: Chunk, i: i32, j: i32): void {
  const dx = nearest(xAxis, motionOf(j).x - motionOf(i).x);
  const dy = nearest(yAxis, motionOf(j).y - motionOf(i).y);
  const place = interactionOf(i, j);
  const own = interactionAt(place);
  if (place >= 0 && own.cutoff) {
    const sizeX = sizeOf(own, dx),
      sizeY = sizeOf(own, dy);
    const square = squareOf(sizeX, sizeY);
    if (square < own.limit) {
      const value = valueAt(own, square);
      addForce(
        i,
        j,
        partOf(value, sizeX >> 7) * ((dx >> 31) | 1),
        partOf(value, sizeY >> 7) * ((dy >> 31) | 1),
      );
      addVirial(chunk, partOf(value, square >> 8), 1 << (32 - own.zeros));
    }
  }
  if (!forces.cohesionRange || (place >= 0 && own.surface < 0)) return;
  const surface = surfaceAt(place < 0 ? 0 : own.surface);
  const reach = traitsOf(i).radius + traitsOf(j).radius;
  if (!surface.cohesion || !shorter(dx, dy, reach + surface.cohesionRange)) return;
  attract(chunk, i, j, dx, dy, cohesionAt(surface, magnitude(dx, dy) - reach));
}

/** A wall is like a period that is too long to matter. */
function periodOf(axis: Axis): i32 {
  return axis.period ? axis.period : 1 << 30;
}

/** x and y of the second disc less the first, for the two pairs at this address. */
function differences(motions: usize, at: usize): v128 {
  const firsts = v128.load64_lane(
    motions + (load<usize>(at, 8) << 4),
    v128.load64_zero(motions + (load<usize>(at) << 4)),
    1,
  );
  const seconds = v128.load64_lane(
    motions + (load<usize>(at, 12) << 4),
    v128.load64_zero(motions + (load<usize>(at, 4) << 4)),
    1,
  );
  return i32x4.sub(seconds, firsts);
}

/** Adds the x and y of two forces to the two pairs at this address. `flips` has all ones where a sign is to be turned. */
function scatter(sums: usize, at: usize, sizes: v128, flips: v128): void {
  const first = i32x4.sub(v128.xor(sizes, flips), flips);
  const second = i64x2.shuffle(first, first, 1, 1);
  const a = sums + (load<usize>(at) << 4),
    b = sums + (load<usize>(at, 4) << 4),
    c = sums + (load<usize>(at, 8) << 4),
    d = sums + (load<usize>(at, 12) << 4);
  v128.store(a, i32x4.sub(v128.load(a), first));
  v128.store(b, i32x4.add(v128.load(b), first));
  v128.store(c, i32x4.sub(v128.load(c), second));
  v128.store(d, i32x4.add(v128.load(d), second));
}

/** Where one table is all there is: the pairs between two addresses, four at a time. Returns their virial. */
function addTableForces(own: Interaction, first: usize, end: usize): i64 {
  const motions = world.motions,
    sums = motions + world.netForces,
    entries = forces.tables + (usize(own.table) << 2),
    zeros = own.zeros;
  const periods = i32x4(periodOf(xAxis), periodOf(yAxis), periodOf(xAxis), periodOf(yAxis)),
    cutoff = i32x4.splat(own.cutoff),
    limit = i32x4.splat(own.limit);
  let virial = i64x2.splat(0);
  for (let at = first; at < end; at += 32) {
    // Each vector has x and y of two pairs.
    const a = differences(motions, at),
      b = differences(motions, at + 16);
    const straightA = i32x4.abs(a),
      straightB = i32x4.abs(b);
    const aroundA = i32x4.sub(periods, straightA),
      aroundB = i32x4.sub(periods, straightB);
    const flipsA = i32x4.shr_s(v128.xor(a, i32x4.sub(aroundA, straightA)), 31),
      flipsB = i32x4.shr_s(v128.xor(b, i32x4.sub(aroundB, straightB)), 31);
    const sizesA = i32x4.shl(i32x4.min_s(i32x4.min_s(straightA, aroundA), cutoff), zeros),
      sizesB = i32x4.shl(i32x4.min_s(i32x4.min_s(straightB, aroundB), cutoff), zeros);
    const highA = i32x4.shr_u(sizesA, 17),
      highB = i32x4.shr_u(sizesB, 17);
    const high = i16x8.narrow_i32x4_s(highA, highB);
    const low = i16x8.narrow_i32x4_s(
      i32x4.shr_u(i32x4.shl(sizesA, 15), 25),
      i32x4.shr_u(i32x4.shl(sizesB, 15), 25),
    );
    const sum = i32x4.add(i32x4.dot_i16x8_s(high, high), i32x4.shr_u(i32x4.dot_i16x8_s(high, low), 6));
    const squares = i32x4.min_s(v128.or(i32x4.shr_u(sum, 7), i32x4.splat(1)), limit);
    const values = v128.andnot(valuesAt(entries, squares), i32x4.eq(squares, limit));
    scatter(sums, at, partsOf(zipLow(values, values), highA), flipsA);
    scatter(sums, at + 16, partsOf(zipHigh(values, values), highB), flipsB);
    const works = partsOf(values, i32x4.shr_u(squares, 8));
    virial = i64x2.add(virial, i64x2.extend_low_i32x4_s(i32x4.add(works, i64x2.shuffle(works, works, 1, 1))));
  }
  return i64x2.extract_lane(virial, 0) + i64x2.extract_lane(virial, 1);
}

function addAll(chunk: Chunk, list: PairList, first: i32, end: i32): void {
  const sole = changetype<Interaction>(forces.soleTable);
  while (forces.soleTable && first + 4 <= end) {
    const next = first + min(BLOCK, (end - first) & ~3);
    const virial = addTableForces(
      sole,
      changetype<usize>(pairAt(list, first)),
      changetype<usize>(pairAt(list, next)),
    );
    addVirial(chunk, virial, 1 << (32 - sole.zeros));
    first = next;
  }
  for (let k = first; k < end; k++) addPairForces(chunk, pairAt(list, k).i, pairAt(list, k).j);
}

/** Moves the pairs with a disc of another chunk to the end of a new list. */
export function putOwnFirst(list: PairList): void {
  let own = min(list.count, list.capacity);
  for (let k = own - 1; k >= 0; k--) {
    if (isOwn(list, pairAt(list, k).j)) continue;
    const last = changetype<usize>(pairAt(list, --own)),
      at = changetype<usize>(pairAt(list, k));
    const pair = load<u64>(at);
    store<u64>(at, load<u64>(last));
    store<u64>(last, pair);
  }
  list.ready = own;
}

export function addForcesChunk(chunk: Chunk): void {
  const list = listAt(world.neighbors, chunk.number);
  addAll(chunk, list, 0, list.ready);
}

export function addRestForces(): void {
  for (let number = 0; number < world.chunkCount; number++) {
    const list = listAt(world.neighbors, number);
    addAll(chunkAt(0), list, list.ready, list.count);
  }
}
