// What a method sees for one disc. It serves display only, and is worked out on the host.
import { planForStart } from '../../backends/engine.js';
import { slotsOf } from '../../backends/host/slots.js';
import { Cells } from '../../backends/reference/methods/stochastic.js';
import { within } from '../../backends/reference/pair-list.js';
import type { Slots } from '../../core/discs.js';
import { badInput } from '../../core/errors.js';
import {
  binAlong,
  cellOf,
  cellsAround,
  levelOf,
  type GridAxis,
  type GridPlan,
  type Level,
} from '../../core/grid-plan.js';
import type { Method } from '../../core/methods.js';
import { shown } from '../../core/parse.js';
import { tick } from '../../physics/clock.js';
import { chanceOfPair } from '../../physics/stochastic/sampling.js';
import { isHidden } from '../../physics/stochastic/sight.js';
import { moversOf } from '../../physics/surfaces/bodies.js';
import type { Rectangle, Vector } from '../../scene/schema.js';
import { userPosition } from '../../scene/units.js';
import type { Run } from '../run.js';

export interface Inspection {
  id: number;
  method: Method;
  x: number;
  y: number;
  radius: number;
  /** The ids of the discs that the method tests it against. For `neighbors` this is its list. */
  candidates: number[];
  /** The ids of the discs that it overlaps. */
  contacts: number[];
  /** For `grid` and `stochastic`: its cell. */
  cell?: Rectangle;
  /** For `grid`: its cell and the adjacent ones. */
  cells?: Rectangle[];
  /** For `neighbors`: the skin, and where the disc stood when the list was built. */
  skin?: number;
  anchor?: Vector;
  /** For `stochastic`: each candidate's chance to collide with it in a step. */
  probabilities?: number[];
}

const othersWhere = ({ count }: Slots, index: number, test: (other: number) => boolean): number[] =>
  Array.from({ length: count }, (_, other) => other).filter((other) => other !== index && test(other));

function rectangleOf({ scales }: Run, level: Level, column: number, row: number): Rectangle {
  const { units, setup } = scales;
  const edge = (axis: 0 | 1, cell: number): number => {
    const name = axis ? 'y' : 'x';
    return userPosition(
      units,
      axis,
      cell === level[name].cells ? setup.box[name].size : cell * level[name].width,
    );
  };
  return [edge(0, column), edge(1, row), edge(0, column + 1), edge(1, row + 1)];
}

/** Two discs are tested on the level of the larger. */
function areAdjacent(plan: GridPlan, { x, y, radius }: Slots, a: number, b: number): boolean {
  const level = plan.levels[levelOf(plan, Math.max(radius[a], radius[b]))];
  const near = (axis: GridAxis, at: Int32Array): boolean =>
    cellsAround(binAlong(axis, at[a]), 0, axis.bins - 1, axis.wraps).includes(binAlong(axis, at[b]));
  return near(level.x, x) && near(level.y, y);
}

type Details = Partial<Inspection> & { candidates: number[] };

/** The disc's cell under the run's method. */
function locate(
  run: Run,
  discs: Slots,
  index: number,
): { plan: GridPlan; level: Level; column: number; row: number; cell: Rectangle } {
  const { load } = run.loader;
  const plan = planForStart(load);
  const level = plan.levels[levelOf(plan, discs.radius[index])];
  const [column, row] = [cellOf(level.x, discs.x[index]), cellOf(level.y, discs.y[index])];
  return { plan, level, column, row, cell: rectangleOf(run, level, column, row) };
}

const DETAILS: Record<Method, (run: Run, discs: Slots, index: number) => Details | Promise<Details>> = {
  brute: (_, discs, index) => ({ candidates: othersWhere(discs, index, () => true) }),

  grid(run, discs, index) {
    const { plan, level, column, row, cell } = locate(run, discs, index);
    const { box } = run.scales.setup;
    const around = (name: 'x' | 'y', centre: number): number[] =>
      cellsAround(centre, 0, level[name].cells - 1, box[name].periodic && level[name].cells > 2);
    return {
      candidates: othersWhere(discs, index, (other) => areAdjacent(plan, discs, index, other)),
      cell,
      cells: around('y', row).flatMap((y) => around('x', column).map((x) => rectangleOf(run, level, x, y))),
    };
  },

  async neighbors({ engine, scales: { setup, units } }, discs, index) {
    const built = { ...discs, ...(await engine.anchors()) };
    return {
      candidates: othersWhere(discs, index, (other) => within(built, setup.box, index, other, setup.skin)),
      skin: setup.skin / units.perLength,
      anchor: [userPosition(units, 0, built.x[index]), userPosition(units, 1, built.y[index])],
    };
  },

  stochastic(run, discs, index) {
    const { level, column, row, cell } = locate(run, discs, index);
    const { params } = run.loader;
    const next = tick(structuredClone(run.engine.clock), params, run.scales.setup.seed);
    const crowding = new Cells(level, discs).crowdingAround({ discs, params, tick: next }, index);
    const inCell = (other: number): boolean =>
      cellOf(level.x, discs.x[other]) === column && cellOf(level.y, discs.y[other]) === row;
    const candidates = othersWhere(discs, index, inCell);
    const view = { discs, params, movers: moversOf(params, run.engine.clock) };
    const probabilities = candidates.map((other) =>
      isHidden(view, index, discs.x[other], discs.y[other])
        ? 0
        : chanceOfPair(discs, params.sampling, crowding, index, other) / 2 ** 32,
    );
    return { candidates, cell, probabilities };
  },
};

export async function inspect(run: Run, id: number): Promise<Inspection> {
  const { units, setup } = run.scales;
  const all = await run.engine.read();
  const index = all.id.indexOf(id);
  if (index < 0) throw badInput(`There is no disc with the id ${shown(id)}.`);
  const discs = slotsOf(all);
  const details = await DETAILS[run.tuning.method](run, discs, index);
  const idOf = (other: number): number => all.id[other];
  return {
    id,
    method: run.tuning.method,
    x: userPosition(units, 0, discs.x[index]),
    y: userPosition(units, 1, discs.y[index]),
    radius: discs.radius[index] / units.perLength,
    ...details,
    candidates: details.candidates.map(idOf),
    contacts: othersWhere(discs, index, (other) => within(discs, setup.box, index, other, 0)).map(idOf),
  };
}
