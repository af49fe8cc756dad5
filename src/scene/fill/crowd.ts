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
    largestRadius: number,
  ) {
    const count = radii.length;
    const cellSize = Math.max(2 * largestRadius + GAP, Math.sqrt((space.x.size * space.y.size) / count / 3));
    const cellsAlong = ({ size }: Extent): number =>
      Math.max(1, Math.min(3 * count, Math.floor(size / cellSize))) | 0;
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

  insert(i: number): void {
    const cell =
      cellOf(this.space.y, this.rows, this.y[i]) * this.columns +
      cellOf(this.space.x, this.columns, this.x[i]);
    this.next[i] = this.heads[cell];
    this.heads[cell] = i;
  }

  /** Whether disc i overlaps an inserted one. With `visit`, it is told of them all. */
  overlaps(i: number, visit?: (j: number, dx: number, dy: number) => void): boolean {
    const { space, x, y, radii, columns, rows, heads, next } = this;
    const column = cellOf(space.x, columns, x[i]);
    const row = cellOf(space.y, rows, y[i]);
    let found = false;
    for (let k = 0; k < 9; k++) {
      const cell =
        around(row + NEAREST_FIRST[2 * k], rows) * columns +
        around(column + NEAREST_FIRST[2 * k + 1], columns);
      for (let j = heads[cell]; j >= 0; j = next[j]) {
        const dx = shortestWay(space.x, x[j] - x[i]);
        const dy = shortestWay(space.y, y[j] - y[i]);
        const reach = radii[i] + radii[j] + GAP;
        if (dx * dx + dy * dy >= reach * reach || j === i) continue;
        if (!visit) return true;
        visit(j, dx, dy);
        found = true;
      }
    }
    return found;
  }
}

/** The nine cells as steps in row and column. A failed try then mostly ends in its first few. */
const NEAREST_FIRST = Int8Array.of(0, 0, 0, -1, 0, 1, -1, 0, 1, 0, -1, -1, -1, 1, 1, -1, 1, 1);

const around = (cell: number, cells: number): number => (cell < 0 ? cells - 1 : cell < cells ? cell : 0);

function cellOf({ low, size }: Extent, cells: number, position: number): number {
  return Math.min(cells - 1, (((position - low) / size) * cells) | 0);
}
