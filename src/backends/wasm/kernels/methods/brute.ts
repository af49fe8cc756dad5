// Tests every pair, sixteen at a time.
import { Chunk } from '../chunk';
import { setWord } from '../memory';
import { emptyList, isHopeless, testRun } from '../pair-list';
import { areNear, sketchLimit, sketchOf } from '../sketch';
import { motionOf, traitsOf, world, xAxis, yAxis } from '../world';

export function sketchChunk(chunk: Chunk): void {
  const sketches = world.sketches,
    scaleX = xAxis.sketchScale,
    scaleY = yAxis.sketchScale;
  for (let slot = chunk.evenFirst, end = chunk.evenEnd; slot < end; slot++)
    setWord(sketches, slot, sketchOf(motionOf(slot).x, motionOf(slot).y, scaleX, scaleY));
}

/** The first of sixteen slots of which one is near, or else a slot at or past `end`. */
function skipFar(i: i32, first: i32, end: i32, limit: v128): i32 {
  const sketches = world.sketches;
  const own = v128.load32_splat(sketches + (usize(i) << 2));
  let at = sketches + (usize(first) << 2);
  for (const stop = sketches + (usize(end) << 2); at < stop; at += 64) {
    const low = v128.or(areNear(own, v128.load(at), limit), areNear(own, v128.load(at, 16), limit));
    const high = v128.or(areNear(own, v128.load(at, 32), limit), areNear(own, v128.load(at, 48), limit));
    if (v128.any_true(v128.or(low, high))) break;
  }
  return i32((at - sketches) >> 2);
}

export function searchAllChunk(chunk: Chunk): void {
  const list = emptyList(world.contacts, chunk);
  const count = world.count;
  for (let i = chunk.first; i < chunk.end && !isHopeless(list); i++) {
    const limit = sketchLimit(
      traitsOf(i).radius + (world.largestFirst ? traitsOf(i).radius : world.largestRadius),
    );
    for (let j = skipFar(i, i + 1, count, limit); j < count; j = skipFar(i, j + 16, count, limit))
      testRun(list, i, j, min(j + 16, count), limit);
    list.checks += count - i - 1;
  }
}
