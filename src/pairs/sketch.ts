// What a search sees of the points: see "The broad phase alone" in docs/architecture.md.
// A sketch is a place on a torus, in 2^32 steps along each axis, and a reach that is rounded up. The sketches of every
// pair are no further apart than their two reaches. Lengths are in cells of level 0, so that a reach is under a half.
// Cells halve from each level to the next, and a point belongs to the finest whose cells are twice its reach.
import type { Circles, Pairs, Periods } from './points.js';

export const STEPS = 2 ** 32;
export const FINEST_LEVEL = 20;

/** Reaches are widened by more than floats of 32 bits can lose in a search. */
const WIDER = 1 + 2 ** -16;
/** So that no lattice of round numbers falls on one place of the torus. */
const GOLDEN = (1 + Math.sqrt(5)) / 2;
/** Keeps the scales finite. */
const LEAST_REACH = 1e-200;
const SAMPLES = 31;

/** A point reaches `factor` times its radius, plus `extra`. */
export interface Reach {
  factor: number;
  extra: number;
}

export interface Sketches {
  x: Int32Array;
  y: Int32Array;
  reach: Float32Array;
}

export const emptySketches = (count: number): Sketches => ({
  x: new Int32Array(count),
  y: new Int32Array(count),
  reach: new Float32Array(count),
});

export interface Sketcher {
  count: number;
  /** The sides of the torus. */
  spans: [number, number];
  write(sketches: Sketches): void;
}

/** One back end's search. It gives the sorted pairs whose sketches are near, which hold until its next search. */
export interface Search {
  find(sketcher: Sketcher, brute: boolean): Pairs | Promise<Pairs>;
  destroy?(): void;
}

/**
 * The table of a cell's bin: (column + row * rowStride + level * levelStride) & binMask. Cells side by side get bins
 * side by side. By the golden ratio, any rectangle of up to about half as many cells as bins has a bin for each.
 */
export function tableFor(count: number): { binMask: number; rowStride: number; levelStride: number } {
  const bins = 2 ** (32 - Math.clz32(Math.max(1023, 1.5 * count)));
  return {
    binMask: bins - 1,
    rowStride: Math.floor(bins / GOLDEN) | 1,
    levelStride: Math.floor(bins / Math.PI),
  };
}

function typicalOf(radii: Float64Array): number {
  const samples = Float64Array.from(
    { length: SAMPLES },
    (_, k) => radii[Math.floor((k * radii.length) / SAMPLES)],
  );
  return samples.sort()[SAMPLES >> 1];
}

/** An Int32Array wraps a place round the torus by itself. Far from 0 the product is inexact, so the remainder comes first. */
function writeSteps(words: Int32Array, positions: Float64Array, side: number): void {
  const scale = STEPS / side;
  for (let k = 0; k < positions.length; k++) {
    const steps = positions[k] * scale;
    words[k] = Math.abs(steps) < 2 ** 49 ? steps : (positions[k] % side) * scale;
  }
}

function writeReaches(reaches: Float32Array, { radii, radiusMask }: Circles, { factor, extra }: Reach): void {
  if (radiusMask === 0) reaches.fill(radii[0] * factor + extra);
  else for (let k = 0; k < radii.length; k++) reaches[k] = radii[k] * factor + extra;
}

export function sketcherFor(circles: Circles, { factor, extra }: Reach, periods: Periods): Sketcher {
  const [largest, typical] = [circles.largestRadius, typicalOf(circles.radii)].map(
    (radius) => radius * factor + extra + LEAST_REACH,
  );
  // A longer side would blur the smaller points, and a shorter one lay more of those far apart on one place.
  const openSide = GOLDEN * Math.max(2 ** 12 * largest, 2 ** 22 * typical);
  const sides = periods.map((period) => period || openSide);
  const blur = (2 * (sides[0] + sides[1])) / STEPS;
  const cell = 2 * (largest + blur) * WIDER * WIDER;
  const inCells = { factor: (factor * WIDER) / cell, extra: ((extra + LEAST_REACH + blur) * WIDER) / cell };
  return {
    count: circles.x.length,
    spans: [sides[0] / cell, sides[1] / cell],
    write({ x, y, reach }) {
      writeSteps(x, circles.x, sides[0]);
      writeSteps(y, circles.y, sides[1]);
      writeReaches(reach, circles, inCells);
    },
  };
}
