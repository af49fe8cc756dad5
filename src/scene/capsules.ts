// Sorts fixed shapes into cells, so that a disc tests only those near it.
import { Direction, ONE, clamp } from '../model/arithmetic.js';
import type { Axis, Box } from '../model/box.js';
import { badInput, grouped, tooLarge } from '../model/errors.js';
import type { Capsule, CapsuleMap } from '../model/law.js';
import { LONGEST_SIDE } from '../model/limits.js';
import type { Obstacle } from './schema.js';
import { wholePosition, type Units } from './units.js';

const MOST_OBSTACLE_CELLS = 2 ** 18;
const MOST_OBSTACLE_ENTRIES = 2 ** 21;

/** A segment with a radius, in whole units. */
export interface Shape {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  radius: number;
}

/** Keeps every difference between a disc and a shape within 32 bits. */
const inRange = ({ x0, y0, x1, y1, radius }: Shape): boolean =>
  Math.min(x0, y0, x1, y1) >= -LONGEST_SIDE &&
  Math.max(x0, y0, x1, y1) <= 2 * LONGEST_SIDE &&
  radius <= LONGEST_SIDE;

export function shapesOf(obstacles: Obstacle[], units: Pick<Units, 'origin' | 'perLength'>): Shape[] {
  return obstacles.map((obstacle, index) => {
    const ends = 'circle' in obstacle ? [...obstacle.circle, ...obstacle.circle] : obstacle.segment;
    const [x0, y0, x1, y1] = ends.map((at, k) => wholePosition(units, k % 2 ? 1 : 0, at));
    const shape = { x0, y0, x1, y1, radius: Math.round((obstacle.radius ?? 0) * units.perLength) };
    if (inRange(shape) && Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)) <= 2 * LONGEST_SIDE) return shape;
    throw badInput(
      `obstacles[${index}] is too large or too far out: keep it within a box length of the box.`,
    );
  });
}

function imagesOf(shape: Shape, box: Box, margin: number): Shape[] {
  const reach = shape.radius + margin;
  const shifts = ({ size, periodic }: Axis, a: number, b: number): number[] =>
    (periodic ? [0, -size, size] : [0]).filter(
      (shift) => Math.max(a, b) + shift + reach >= 0 && Math.min(a, b) + shift - reach < size,
    );
  const { x0, y0, x1, y1, radius } = shape;
  return shifts(box.x, x0, x1)
    .flatMap((x) =>
      shifts(box.y, y0, y1).map((y) => ({ x0: x0 + x, y0: y0 + y, x1: x1 + x, y1: y1 + y, radius })),
    )
    .filter(inRange);
}

function capsuleOf({ x0, y0, x1, y1, radius }: Shape): Capsule {
  const { x, y, length } = new Direction().along(x1 - x0, y1 - y0);
  return { x: x0 | 0, y: y0 | 0, directionX: x, directionY: y, length, radius: radius | 0 };
}

/** Lists each shape in every cell from which a point could be within `margin` of it. */
export function mapShapes(
  shapes: Shape[],
  box: Box,
  margin: number,
  mostCells: number,
  mostEntries: number,
): CapsuleMap {
  const [width, height] = [box.x.size, box.y.size];
  const cellSize = Math.ceil(
    Math.max(margin, Math.sqrt((width * height) / mostCells), Math.max(width, height) / mostCells),
  );
  const [columns, rows] = [Math.ceil(width / cellSize), Math.ceil(height / cellSize)];
  const cellAt = (position: number, cells: number): number =>
    clamp(Math.floor(position / cellSize), 0, cells - 1);

  function visitCells({ x0, y0, x1, y1, radius }: Shape, visit: (cell: number) => void): void {
    // A direction has 22 bits, so the far end of a long segment is a little off.
    const reach = radius + margin + (Math.abs(x1 - x0) + Math.abs(y1 - y0)) / ONE;
    const xAt = (y: number, flat: number): number =>
      y0 === y1 ? flat : x0 + (x1 - x0) * clamp((y - y0) / (y1 - y0), 0, 1);
    const lastRow = cellAt(Math.max(y0, y1) + reach, rows);
    for (let row = cellAt(Math.min(y0, y1) - reach, rows); row <= lastRow; row++) {
      const [a, b] = [xAt(row * cellSize - reach, x0), xAt((row + 1) * cellSize + reach, x1)];
      const last = cellAt(Math.max(a, b) + reach, columns);
      for (let column = cellAt(Math.min(a, b) - reach, columns); column <= last; column++)
        visit(row * columns + column);
    }
  }

  const images = shapes.flatMap((shape) => imagesOf(shape, box, margin));
  const starts = new Uint32Array(columns * rows + 1);
  let total = 0;
  for (const image of images) {
    visitCells(image, (cell) => (starts[cell]++, total++));
    if (total > mostEntries) {
      throw tooLarge(
        `The obstacles cover more than ${grouped(mostEntries)} cells in all: use fewer or smaller ones.`,
      );
    }
  }
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const entries = new Array<Capsule>(total);
  for (const image of images.reverse()) {
    const capsule = capsuleOf(image);
    visitCells(image, (cell) => (entries[--starts[cell]] = capsule));
  }
  return { cellSize, columns, starts, entries };
}

export function mapObstacles(shapes: Shape[], box: Box, margin: number): CapsuleMap {
  const mostCells = clamp(64 * shapes.length, 1024, MOST_OBSTACLE_CELLS);
  return mapShapes(shapes, box, margin, mostCells, MOST_OBSTACLE_ENTRIES);
}
