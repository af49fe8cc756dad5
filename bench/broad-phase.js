// The broad phase alone, beside building and asking kdbush in every frame.
import { isDeepStrictEqual } from 'node:util';
import { createPairFinder, findPairs } from '../dist/node.js';
import { summarise } from './pace.js';

const POINT_COUNT = 100_000;
/** Points to a square of the distance, which gives each 1.6 partners. */
const DENSITY = 0.5;
const DISTANCE = 1;
/** Of each point in a frame, at most, along each axis. */
const MOVE = 0.02;
const FRAMES = 10;

function movingPoints(count) {
  let seed = 1;
  const random = () => (seed = (48271 * seed) % 2147483647) / 2147483647;
  const column = (low, high) => Float64Array.from({ length: count }, () => low + (high - low) * random());
  const side = Math.sqrt(count / DENSITY);
  const [x, y, vx, vy] = [column(0, side), column(0, side), column(-MOVE, MOVE), column(-MOVE, MOVE)];
  function move() {
    for (let k = 0; k < count; k++) {
      x[k] += vx[k];
      y[k] += vy[k];
    }
  }
  return { x, y, move };
}

/** Its pairs are not sorted, which spares it time. */
function askKdbush(KDBush, { x, y }) {
  const tree = new KDBush(x.length);
  for (let k = 0; k < x.length; k++) tree.add(x[k], y[k]);
  tree.finish();
  const [i, j] = [[], []];
  for (let lower = 0; lower < x.length; lower++) {
    for (const higher of tree.within(x[lower], y[lower], DISTANCE)) {
      if (higher <= lower) continue;
      i.push(lower);
      j.push(higher);
    }
  }
  return { i, j };
}

const packed = ({ i, j }) => Float64Array.from(i, (lower, k) => lower * POINT_COUNT + j[k]).sort();

/** The milliseconds for a frame, and the pairs of each. */
async function timeFrames(find, points) {
  const frames = [];
  const start = performance.now();
  while (frames.length < FRAMES) {
    points.move();
    frames.push(await find(points));
  }
  return { ms: (performance.now() - start) / FRAMES, pairs: frames.map(packed) };
}

/** One row for each way. They take each repeat in turn, so that a drift in the machine's speed meets all alike. */
export async function timeBroadPhase({ repeats }) {
  const { default: KDBush } = await import('kdbush');
  const options = { distance: DISTANCE, backend: 'cpu' };
  const finder = await createPairFinder({ ...options, method: 'neighbors' });
  const ways = Object.entries({
    kdbush: (points) => askKdbush(KDBush, points),
    findPairs: (points) => findPairs(points, options),
    neighbors: (points) => finder.find(points),
  }).map(([method, find]) => ({
    method,
    find,
    points: movingPoints(POINT_COUNT),
    times: [],
    samePairs: true,
  }));
  let right;
  for (let repeat = 0; repeat <= repeats; repeat++) {
    for (const way of ways) {
      const { ms, pairs } = await timeFrames(way.find, way.points);
      if (way.method === 'kdbush') right = pairs;
      way.samePairs &&= isDeepStrictEqual(pairs, right);
      if (repeat > 0) way.times.push(ms);
    }
  }
  finder.destroy();
  const sizes = { size: POINT_COUNT, pairs: right[0].length };
  return ways.map(({ method, times, samePairs }) => ({ method, ...sizes, samePairs, ...summarise(times) }));
}
