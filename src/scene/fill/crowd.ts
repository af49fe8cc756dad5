import { GAP, shortestWay, type Extent, type Places, type Space } from './space.js';

/** The discs being placed, in linked cells for finding overlaps. */
export class Crowd implements Places {
  readonly x: Float64Array;
  readonly y: Float64Array;
  private readonly columns: number;
  private readonly rows: number;
  private readonly heads: Int32Array;
  private readonly next: Int32Array;

  constructor(
    readonly space: Space,
    readonly radii: Int32Array,
    private readonly largestRadius: number,
  ) {
    const count = radii.length;
    const cellSize = Math.max(2 * largestRadius + GAP, Math.sqrt((space.x.size * space.y.size) / count));
    const cellsAlong = ({ size }: Extent): number =>
      Math.max(1, Math.min(count, Math.floor(size / cellSize))) | 0;
    this.columns = cellsAlong(space.x);
    this.rows = cellsAlong(space.y);
    this.heads = new Int32Array(this.columns * this.rows).fill(-1);
    this.next = new Int32Array(count);
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
  }

  clear(): void {
    this.heads.fill(-1);
  }

  private cellAround(i: number): number {
    const { space, columns, rows } = this;
    return (
      around(cellOf(space.y, rows, this.y[i]), rows) * columns +
      around(cellOf(space.x, columns, this.x[i]), columns)
    );
  }

  /** Undoes the last `insert`, which was of this disc. */
  takeBack(i: number): void {
    this.heads[this.cellAround(i)] = this.next[i];
  }

  insert(i: number): void {
    const cell = this.cellAround(i);
    this.next[i] = this.heads[cell];
    this.heads[cell] = i;
  }

  /** Whether disc i overlaps an inserted one. With `visit`, it is told of them all. */
  overlaps(i: number, visit?: (j: number, dx: number, dy: number) => void): boolean {
    const { space, x, y, radii, columns, rows, heads, next } = this;
    // Cells are at least this wide, and in a thin gas mostly one is within reach.
    const farthest = radii[i] + this.largestRadius + GAP;
    const [left, right] = [
      cellOf(space.x, columns, x[i] - farthest),
      cellOf(space.x, columns, x[i] + farthest),
    ];
    const [bottom, top] = [cellOf(space.y, rows, y[i] - farthest), cellOf(space.y, rows, y[i] + farthest)];
    let found = false;
    for (let row = bottom; row <= top; row++) {
      for (let column = left; column <= right; column++) {
        for (let j = heads[around(row, rows) * columns + around(column, columns)]; j >= 0; j = next[j]) {
          const dx = shortestWay(space.x, x[j] - x[i]);
          const dy = shortestWay(space.y, y[j] - y[i]);
          const reach = radii[i] + radii[j] + GAP;
          if (dx * dx + dy * dy >= reach * reach || j === i) continue;
          if (!visit) return true;
          visit(j, dx, dy);
          found = true;
        }
      }
    }
    return found;
  }
}

const around = (cell: number, cells: number): number => (cell < 0 ? cells - 1 : cell < cells ? cell : 0);

/** It may lie beyond an edge. */
const cellOf = ({ low, size }: Extent, cells: number, position: number): number =>
  Math.floor((position - low) * (cells / size)) | 0;
