// What a method sees for one disc. It serves display only, and is worked out on the host.
import { within } from '../cpu/brute.js';
import { bodiesOf } from '../cpu/bodies.js';
import { Cells } from '../cpu/cells.js';
import { crowdingAround } from '../cpu/stochastic.js';
import { tick } from '../model/clock.js';
import type { Bodies } from '../model/discs.js';
import { planFor, type Method } from '../model/engine.js';
import { badInput } from '../model/errors.js';
import {
  binAlong,
  cellOf,
  cellsAround,
  levelOf,
  type GridAxis,
  type GridPlan,
  type Level,
} from '../model/grid-plan.js';
import { chanceOfPair } from '../model/sampling.js';
import { shown } from '../scene/parse.js';
import type { Rectangle, Vector } from '../scene/schema.js';
import { userPosition } from '../scene/units.js';
import type { Run } from './run.js';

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

const ranksWhere = ({ count }: Bodies, rank: number, test: (other: number) => boolean): number[] =>
  Array.from({ length: count }, (_, other) => other).filter((other) => other !== rank && test(other));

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
function areAdjacent(plan: GridPlan, { x, y, radius }: Bodies, a: number, b: number): boolean {
  const level = plan.levels[levelOf(plan, Math.max(radius[a], radius[b]))];
  const near = (axis: GridAxis, at: Int32Array): boolean =>
    cellsAround(binAlong(axis, at[a]), 0, axis.bins - 1, axis.wraps).includes(binAlong(axis, at[b]));
  return near(level.x, x) && near(level.y, y);
}

type Details = Partial<Inspection> & { candidates: number[] };

async function detailsOf(run: Run, bodies: Bodies, rank: number): Promise<Details> {
  const { method, engine, timeline } = run;
  const { setup, units } = run.scales;
  if (method === 'brute') return { candidates: ranksWhere(bodies, rank, () => true) };

  if (method === 'neighbors') {
    const built = { ...bodies, ...(await engine.anchors()) };
    return {
      candidates: ranksWhere(bodies, rank, (other) => within(built, setup.box, rank, other, setup.skin)),
      skin: setup.skin / units.perLength,
      anchor: [userPosition(units, 0, built.x[rank]), userPosition(units, 1, built.y[rank])],
    };
  }

  const plan = planFor(method, setup, bodies.radius);
  const level = plan.levels[levelOf(plan, bodies.radius[rank])];
  const [column, row] = [cellOf(level.x, bodies.x[rank]), cellOf(level.y, bodies.y[rank])];
  const cell = rectangleOf(run, level, column, row);
  if (method === 'grid') {
    const around = (name: 'x' | 'y', centre: number): number[] =>
      cellsAround(centre, 0, level[name].cells - 1, setup.box[name].periodic && level[name].cells > 2);
    return {
      candidates: ranksWhere(bodies, rank, (other) => areAdjacent(plan, bodies, rank, other)),
      cell,
      cells: around('y', row).flatMap((y) => around('x', column).map((x) => rectangleOf(run, level, x, y))),
    };
  }

  const { law } = timeline;
  const cells = new Cells(plan, bodies);
  const next = tick(structuredClone(engine.clock), law, setup.seed);
  const crowding = crowdingAround({ bodies: cells.sort(bodies), law, tick: next }, cells, column, row);
  const inCell = (other: number): boolean =>
    cellOf(level.x, bodies.x[other]) === column && cellOf(level.y, bodies.y[other]) === row;
  const candidates = ranksWhere(bodies, rank, inCell);
  const probabilities = candidates.map(
    (other) => chanceOfPair(bodies, law.sampling, crowding, rank, other) / 2 ** 32,
  );
  return { candidates, cell, probabilities };
}

export async function inspect(run: Run, id: number): Promise<Inspection> {
  const { units, setup } = run.scales;
  const rank = run.start.discs.id.indexOf(id);
  if (rank < 0) throw badInput(`There is no disc with the id ${shown(id)}.`);
  const discs = await run.engine.read();
  const bodies = bodiesOf(discs);
  const details = await detailsOf(run, bodies, rank);
  const idOf = (other: number): number => discs.id[other];
  return {
    id,
    method: run.method,
    x: userPosition(units, 0, discs.x[rank]),
    y: userPosition(units, 1, discs.y[rank]),
    radius: discs.radius[rank] / units.perLength,
    ...details,
    candidates: details.candidates.map(idOf),
    contacts: ranksWhere(bodies, rank, (other) => within(bodies, setup.box, rank, other, 0)).map(idOf),
  };
}
