// The stochastic method: never ask which discs touch. Any two discs in one cell may collide, with a chance that grows
// with their relative speed. physics/stochastic/sampling.ts has that chance, and the collision.
import type { Axis, Span } from '../../../core/box.js';
import type { Slots } from '../../../core/discs.js';
import { cellOf, cellsAround, type GridAxis, type Level } from '../../../core/grid-plan.js';
import { LIMITS, tooCrowded } from '../../../core/limits.js';
import { MOST_SHARES, samplePair, shareOfCell, type Crowding } from '../../../physics/stochastic/sampling.js';
import type { World } from '../../../physics/world.js';
import { planForStart, type EngineStart } from '../../engine.js';
import { Pairs } from '../pair-list.js';
import type { ReferenceMethod } from './method.js';

/** For a rate that does not follow the packing. */
const UNCROWDED: Crowding = { shares: 0, cells: 1 };

export class Stochastic implements ReferenceMethod {
  private readonly level: Level;

  constructor(start: EngineStart) {
    [this.level] = planForStart(start).levels;
  }

  /** It answers its collisions itself, and so leaves the law none. */
  search(world: World): Pairs {
    const { discs, params, tally } = world;
    const cells = new Cells(this.level, discs);
    for (const cell of cells.discsOf.values()) {
      if (cell.length > LIMITS.cellDiscs) throw tooCrowded();
      if (cell.length < 2) continue;
      const crowding = params.sampling.kinetic ? cells.crowdingAround(world, cell[0]) : UNCROWDED;
      // One collision changes the chance of the next, so the order is fixed.
      cell.sort((i, j) => discs.priority[i] - discs.priority[j]);
      for (let a = 0; a < cell.length; a++)
        for (let b = a + 1; b < cell.length; b++) samplePair(world, crowding, cell[a], cell[b]);
      tally.checks.add((cell.length * (cell.length - 1)) / 2);
    }
    return new Pairs();
  }
}

/** Along one axis, the cells around a position that lie inside the walls. */
const openCells = (grid: GridAxis, axis: Axis, span: Span, at: number): number[] =>
  cellsAround(
    cellOf(grid, at),
    cellOf(grid, span.low),
    cellOf(grid, span.high - 1),
    axis.periodic && grid.cells > 2,
  );

export class Cells {
  /** By the cell's number, which runs row by row. Empty cells are left out. */
  readonly discsOf = new Map<number, number[]>();

  constructor(
    private readonly level: Level,
    { count, x, y }: Slots,
  ) {
    for (let i = 0; i < count; i++) {
      const number = cellOf(level.y, y[i]) * level.x.cells + cellOf(level.x, x[i]);
      if (this.discsOf.has(number)) this.discsOf.get(number)!.push(i);
      else this.discsOf.set(number, [i]);
    }
  }

  /** How full the 3 x 3 cells around a disc are. Discs in a dense gas collide more often. */
  crowdingAround({ discs, params, tick }: Pick<World, 'discs' | 'params' | 'tick'>, i: number): Crowding {
    const columns = openCells(this.level.x, params.box.x, tick.x, discs.x[i]);
    const rows = openCells(this.level.y, params.box.y, tick.y, discs.y[i]);
    let shares = 0;
    for (const row of rows)
      for (const column of columns)
        for (const j of this.discsOf.get(row * this.level.x.cells + column) ?? [])
          shares += shareOfCell(params.sampling, discs.radius[j]);
    return { shares: Math.min(shares, MOST_SHARES), cells: columns.length * rows.length };
  }
}
