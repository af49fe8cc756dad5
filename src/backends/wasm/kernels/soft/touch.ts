// The twin of src/physics/soft/touch.ts, for four pairs at once.
import { ONE } from '../arithmetic';
import { Chunk, addProducts, chunkAt } from '../chunk';
import { countCollision } from '../hard/collide';
import { Surface, rebound, surfaceAt, surfaceBetween } from '../hard/response';
import {
  direction,
  dot,
  fourth,
  gather,
  gatherDifferences,
  nearest,
  scale,
  scaleAlong,
  scaleWithBias,
  second,
  shareOf,
  third,
  unitX,
  unitY,
} from '../lanes';
import { fourAt, highHalves, lowHalves, setFour, setWord, wordAt, zipHigh, zipLow } from '../memory';
import { PairList, isOwn, listAt, pairAt } from '../pair-list';
import { params, traitsOf, turningOf, world, xAxis, yAxis } from '../world';
import { brake, findForces, isLoaded, shareDither, soft, tangential, turnDither, wordOf } from './contact';
import { entriesOf, findPair, newSprings, oldSprings } from './springs';

/** The springs of so many pairs are looked up together, so that their waits for memory overlap. */
const BATCH = 32;
// The rows of a batch, in a list's scratch. The first slot is that of the disc that keeps the springs.
const FIRST = 0;
const SECOND = FIRST + BATCH;
const SURFACE = SECOND + BATCH;
const SPRING = SURFACE + BATCH;
const IS_NEW = SPRING + BATCH;
/** Then come three results for each of four pairs, and a record for the springs that have no other. */
const RESULTS = IS_NEW + BATCH;
const SPARE = RESULTS + 12;

function addTo(at: usize, four: v128): void {
  v128.store(at, i32x4.add(v128.load(at), four));
}

/** A slot's kicks are four words: for vx, vy, the spin, and none. */
function kick(slots: v128, x: v128, y: v128, twist: v128, weight: v128): void {
  const dither = shareDither();
  const alongX = scaleWithBias(x, weight, dither),
    alongY = scaleWithBias(y, weight, dither);
  const spin = i32x4.neg(i32x4.shl(scaleWithBias(twist, weight, dither), 1));
  const places = i32x4.add(i32x4.splat(i32(world.kicks)), i32x4.shl(slots, 4));
  addTo(i32x4.extract_lane(places, 0), lowHalves(zipLow(alongX, alongY), zipLow(spin, spin)));
  addTo(i32x4.extract_lane(places, 1), highHalves(zipLow(alongX, alongY), zipLow(spin, spin)));
  addTo(i32x4.extract_lane(places, 2), lowHalves(zipHigh(alongX, alongY), zipHigh(spin, spin)));
  addTo(i32x4.extract_lane(places, 3), highHalves(zipHigh(alongX, alongY), zipHigh(spin, spin)));
}

/** Pairs k to k + 3 of a batch. The lanes that are not `present` repeat an earlier pair with a spare spring, and add nothing. */
function touchFour(chunk: Chunk, batch: usize, k: i32, present: v128): void {
  const a = fourAt(batch, FIRST + k),
    b = fourAt(batch, SECOND + k),
    surfaces = fourAt(batch, SURFACE + k),
    springs = fourAt(batch, SPRING + k),
    isNew = fourAt(batch, IS_NEW + k);
  const motions = world.motions,
    traits = motions + world.pitch,
    turnings = traits + world.pitch;
  const zero = i32x4.splat(0),
    one = i32x4.splat(ONE);
  const dx = nearest(xAxis, gatherDifferences(motions, b, a));
  const dy = nearest(yAxis, second),
    ux = i32x4.neg(third),
    uy = i32x4.neg(fourth);
  const radiusA = gather(traits, a),
    massA = second;
  const radiusB = gather(traits, b),
    massB = second;
  const spinA = gather(turnings, a),
    isPinnedA = i32x4.neg(third);
  const spinB = gather(turnings, b),
    isPinnedB = i32x4.neg(third);

  const coincide = i32x4.eq(v128.or(dx, dy), zero);
  const length = direction(dx, dy);
  const nx = v128.bitselect(one, unitX, coincide);
  const ny = v128.andnot(unitY, coincide);
  const reach = i32x4.add(radiusA, radiusB);
  const overlap = i32x4.sub(reach, length);
  const lever = shareOf(one, length, overlap);
  const closing = dot(ux, uy, nx, ny);
  const slip = i32x4.add(dot(uy, i32x4.neg(ux), nx, ny), scale(i32x4.add(spinA, spinB), lever));

  const rolls = v128.any_true(wordOf(surfaces, offsetof<Surface>('rollingFriction')));
  const part = rolls ? shareOf(one, radiusB, radiusA) : zero;
  const rest = i32x4.sub(one, part);
  const roll = rolls ? i32x4.sub(scale(spinA, part), scale(spinB, rest)) : zero;
  const normal = findForces(surfaces, springs, isNew, overlap, closing, slip, roll);

  const dither = turnDither();
  let twistA = scaleWithBias(tangential, lever, dither),
    twistB = twistA;
  if (rolls) {
    twistA = i32x4.add(twistA, scaleWithBias(brake, part, dither));
    twistB = i32x4.sub(twistB, scaleWithBias(brake, rest, dither));
  }

  const share = v128.and(i32x4.splat(soft.share), present);
  const weightA = v128.andnot(v128.bitselect(share, shareOf(share, massB, massA), isPinnedB), isPinnedA);
  const x = i32x4.sub(scaleAlong(normal, nx, dither), scaleAlong(tangential, ny, dither));
  const y = i32x4.add(scaleAlong(normal, ny, dither), scaleAlong(tangential, nx, dither));
  kick(a, i32x4.neg(x), i32x4.neg(y), twistA, weightA);
  kick(b, x, y, twistB, i32x4.sub(share, weightA));

  const change = scaleWithBias(normal, v128.bitselect(share, weightA, isPinnedA), shareDither());
  const mass = v128.bitselect(massB, massA, isPinnedA);
  chunk.virial = addProducts(chunk.virial, change, mass, length);
  const isDeep = v128.and(i32x4.gt_s(overlap, i32x4.shr_s(reach, 4)), isLoaded);
  chunk.deepContacts += popcnt(i32x4.bitmask(v128.and(isDeep, present)));

  const fresh = i32x4.bitmask(v128.and(isNew, present));
  if (!fresh) return;
  setFour(batch, RESULTS, i32x4.max_s(zero, closing));
  setFour(batch, RESULTS + 4, nx);
  setFour(batch, RESULTS + 8, ny);
  countNew(chunk, batch, k, fresh);
}

function countNew(chunk: Chunk, batch: usize, k: i32, lanes: i32): void {
  for (; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const impulse = rebound(
      changetype<Surface>(wordAt(batch, SURFACE + k + lane)),
      wordAt(batch, RESULTS + lane),
    );
    const a = wordAt(batch, FIRST + k + lane),
      b = wordAt(batch, SECOND + k + lane);
    countCollision(
      chunk,
      a,
      b,
      impulse,
      wordAt(batch, RESULTS + 4 + lane),
      wordAt(batch, RESULTS + 8 + lane),
    );
  }
}

/** Makes a pair the kth of the batch, unless its discs pass through each other. */
function enter(batch: usize, k: i32, i: i32, j: i32): bool {
  const keyOfI = (u64(traitsOf(i).radius) << 32) | traitsOf(i).priority;
  const keyOfJ = (u64(traitsOf(j).radius) << 32) | traitsOf(j).priority;
  // With no branch, which would be a coin toss.
  const a = j ^ ((i ^ j) & i32(i64(keyOfI - keyOfJ) >> 63));
  const b = a ^ i ^ j;
  const place = params.interactionCount
    ? surfaceBetween(a, b)
    : -i32(turningOf(a).pinned & turningOf(b).pinned);
  if (place < 0) return false;
  const entries = entriesOf(a);
  const found = findPair(entries, traitsOf(b).priority);
  const springs = found
    ? oldSprings(entries, found)
    : newSprings(entries, traitsOf(b).priority, batch + 4 * SPARE);
  setWord(batch, FIRST + k, a);
  setWord(batch, SECOND + k, b);
  setWord(batch, SURFACE + k, changetype<i32>(surfaceAt(place)));
  setWord(batch, SPRING + k, i32(springs));
  setWord(batch, IS_NEW + k, -i32(found === 0));
  return true;
}

function touchBatch(chunk: Chunk, batch: usize, count: i32): void {
  for (let k = count; k & 3; k++) {
    for (let row = FIRST; row < SPRING; row += BATCH) setWord(batch, row + k, wordAt(batch, row));
    setWord(batch, SPRING + k, i32(batch) + 4 * SPARE);
  }
  for (let k = 0; k < count; k += 4)
    touchFour(chunk, batch, k, i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - k)));
}

/** With `ownOnly`, those with a disc of another chunk move to the front of the list instead. Returns how many. */
function touchAll(chunk: Chunk, list: PairList, count: i32, ownOnly: bool): i32 {
  const batch = list.scratch;
  let left = 0,
    entered = 0;
  for (let k = 0; k < count; k++) {
    const pair = pairAt(list, k);
    if (ownOnly && !isOwn(list, pair.j)) {
      store<u64>(changetype<usize>(pairAt(list, left++)), load<u64>(changetype<usize>(pair)));
      continue;
    }
    entered += i32(enter(batch, entered, pair.i, pair.j));
    if (entered < BATCH) continue;
    touchBatch(chunk, batch, BATCH);
    entered = 0;
  }
  touchBatch(chunk, batch, entered);
  return left;
}

export function touchChunk(chunk: Chunk): void {
  const list = listAt(world.contacts, chunk.number);
  list.ready = touchAll(chunk, list, list.count, true);
  chunk.contacts += list.count;
}

/** The pairs between chunks, on one thread. */
export function touchRest(): void {
  for (let number = 0; number < world.chunkCount; number++) {
    const list = listAt(world.contacts, number);
    touchAll(chunkAt(0), list, list.ready, false);
  }
}
