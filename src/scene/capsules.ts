// Sorts fixed shapes into cells, so that a disc tests only those near it.
import { ONE, clamp, shorter } from '../core/arithmetic.js';
import type { Axis, Box } from '../core/box.js';
import { badInput, grouped, tooLarge } from '../core/errors.js';
import { LONGEST_SIDE } from '../core/limits.js';
import type { Capsule, CapsuleMap, Shape } from '../physics/parameters.js';
import { capsuleOf, periodsToBox, shifted } from '../physics/surfaces/bodies.js';

const MOST_OBSTACLE_CELLS = 2 ** 18;
const MOST_OBSTACLE_ENTRIES = 2 ** 21;

/** A disc's distance from a shape's ends, with its move and the radii, must fit 32 bits. */
const FARTHEST = 3 * LONGEST_SIDE;
/** Times that one shape may reach round a periodic axis. */
const MOST_IMAGES = 8;

function fitsWholeNumbers({ x0, y0, x1, y1, radius }: Shape, box: Box): boolean {
  const isNear = (x: number, y: number): boolean =>
    shorter(Math.max(x, box.x.size - x), Math.max(y, box.y.size - y), FARTHEST);
  return isNear(x0, y0) && isNear(x1, y1) && shorter(x1 - x0, y1 - y0, FARTHEST) && radius <= LONGEST_SIDE;
}

/** The copies of a shape, whole periods apart, that come within `margin` of the box. */
function imagesOf(shape: Shape, box: Box, margin: number): Shape[] {
  const { x0, y0, x1, y1, radius, obstacle } = shape;
  const refusal = (): Error =>
    badInput(
      `obstacles[${obstacle}] is too large or too far out: keep it within half a box length of the box.`,
    );
  const shifts = (axis: Axis, a: number, b: number): number[] => {
    const [first, last] = periodsToBox(
      axis,
      Math.min(a, b) - radius - margin,
      Math.max(a, b) + radius + margin,
    );
    if (axis.periodic && !(last - first < MOST_IMAGES)) throw refusal();
    return Array.from({ length: last - first + 1 }, (_, k) => (first + k) * axis.size);
  };
  const images = shifts(box.x, x0, x1).flatMap((x) => shifts(box.y, y0, y1).map((y) => shifted(shape, x, y)));
  if (!images.every((image) => fitsWholeNumbers(image, box))) throw refusal();
  return images;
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
  return { margin, cellSize, columns, starts, entries };
}

export function mapObstacles(shapes: Shape[], box: Box, margin: number): CapsuleMap {
  const mostCells = clamp(64 * shapes.length, 1024, MOST_OBSTACLE_CELLS);
  return mapShapes(shapes, box, margin, mostCells, MOST_OBSTACLE_ENTRIES);
}
