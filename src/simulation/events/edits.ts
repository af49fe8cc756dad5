// Adds, changes and removes discs. All that can be refused is, before anything is changed.
import type { Edit } from '../../backends/engine.js';
import { allocateColumns, columnsFor, columnsOf, storedIn, type ColumnName } from '../../core/columns.js';
import { pickDiscs, placeOfId, takeCensus, type Discs } from '../../core/discs.js';
import { badInput, type Warning } from '../../core/errors.js';
import { lapsOf, sectorOf } from '../../core/laps.js';
import { LARGEST_ID } from '../../core/limits.js';
import { idsOf, newRow, rowsOf, wholeRow, type Row, type WholeRow } from '../../scene/edits.js';
import { withCount } from '../../scene/newcomers.js';
import { givenIn } from '../../scene/particles.js';
import type { Edits } from '../../scene/schema.js';
import { userAngle, userSpin } from '../../scene/units.js';
import type { Run } from '../run.js';

/** The first of its `faults` is what a call rejects with. An event of the scene goes on without those discs. */
export interface Plan extends Edit {
  /** Of the new discs, in the order in which they were given. */
  ids: Uint32Array;
  faults: string[];
}

function sortedIds(ids: number[], key: string): Uint32Array {
  const sorted = Uint32Array.from(ids).sort();
  const twice = sorted.find((id, k) => k > 0 && sorted[k - 1] === id);
  if (twice !== undefined) throw badInput(`${key} has the id ${twice} twice.`);
  return sorted;
}

async function pick({ engine }: Run, ids: Uint32Array, faults: string[]): Promise<Discs> {
  const discs = await engine.pick(ids);
  const missing = ids.find((id) => placeOfId(discs.id, id) < 0);
  if (missing !== undefined) faults.push(`There is no disc with the id ${missing}.`);
  return discs;
}

/** With zeros for the columns that it lacks. */
const withColumns = (discs: Discs, names: ColumnName[]): Discs => ({
  ...allocateColumns(
    names.filter((name) => !discs[name]),
    discs.count,
    Int32Array,
  ),
  ...discs,
});

/** A disc that is put elsewhere stays in its lap. */
function write({ scales: { setup } }: Run, discs: Discs, place: number, row: WholeRow): void {
  for (const [axis, sectors] of [
    ['x', discs.sectorX],
    ['y', discs.sectorY],
  ] as const) {
    const [along, at] = [setup.box[axis], row[axis]];
    if (sectors && at !== undefined)
      sectors[place] = 16 * lapsOf(along, sectors[place], discs[axis][place]) + sectorOf(along, at);
  }
  for (const name of columnsOf(discs)) discs[name]![place] = row[name] ?? discs[name]![place];
  if (discs.pinned?.[place]) discs.vx[place] = discs.vy[place] = 0;
}

async function planUpdate(run: Run, rows: Row[], names: ColumnName[], faults: string[]): Promise<Discs> {
  const ids = sortedIds(
    rows.map(({ id }) => id!),
    'update',
  );
  const discs = withColumns(await pick(run, ids, faults), names);
  const { scales, engine } = run;
  for (const [k, row] of rows.entries()) {
    const place = placeOfId(discs.id, row.id!);
    if (place < 0) continue;
    const radius = discs.radius[place];
    // Both are kept along the rim, so a new radius would change them.
    const turning = discs.spin &&
      row.radius !== undefined && {
        spin: row.spin ?? userSpin(discs.spin[place], radius, scales.units),
        angle: row.angle ?? userAngle(discs.angle![place], radius),
      };
    const whole = wholeRow(
      { ...row, ...turning },
      `update[${k}]`,
      scales,
      radius / scales.units.perLength,
      engine.clock,
    );
    write(run, discs, place, whole);
  }
  return discs;
}

function planAdd(run: Run, rows: Row[], names: ColumnName[], ids: number[]): Discs {
  const { scales, engine, stock } = run;
  const { nextId } = engine.population;
  const used = ids.find((id) => id < nextId);
  if (used !== undefined)
    throw badInput(
      `The id ${used} cannot be given to a new disc: leave it out, or use ids from ${nextId} up.`,
    );
  if (ids.some((id) => id > LARGEST_ID)) throw badInput(`The ids of the new discs would pass ${LARGEST_ID}.`);
  stock.assertRoom(rows.length, run.timeline.params);
  const sorted = sortedIds(ids, 'add');
  const discs = withColumns(pickDiscs(stock.load.discs, sorted), names);
  for (const name of storedIn(discs)) discs[name]!.fill(0);
  for (const [k, row] of rows.entries())
    write(run, discs, placeOfId(sorted, ids[k]), {
      ...newRow(row, `add[${k}]`, scales, engine.clock),
      id: ids[k],
    });
  return discs;
}

export async function planEdits(run: Run, edits: Edits): Promise<Plan> {
  const [updates, rows] = [rowsOf(edits.update ?? [], 'update'), rowsOf(edits.add ?? [], 'add')];
  const gone = Uint32Array.from(new Set(idsOf(edits.remove ?? []))).sort();
  const ids = rows.map(({ id }, k) => id ?? run.engine.population.nextId + k);
  const faults: string[] = [];
  const names = columnsFor(givenIn([...updates, ...rows]));
  const update = updates.length > 0 ? await planUpdate(run, updates, names, faults) : undefined;
  const remove = gone.length > 0 ? (await pick(run, gone, faults)).id : undefined;
  return {
    ...(update?.count && { update }),
    ...(remove?.length && { remove }),
    ...(rows.length > 0 && { add: planAdd(run, rows, names, ids) }),
    ids: Uint32Array.from(ids),
    faults,
  };
}

export async function carryOut(run: Run, { update, remove, add }: Plan): Promise<void> {
  const { engine, timeline, stock } = run;
  const count = engine.population.count + (add?.count ?? 0) - (remove?.length ?? 0);
  for (const discs of [update, add]) if (discs) timeline.widen(withCount(takeCensus(discs), count));
  const names = columnsOf(update ?? add);
  const widened = names.some((name) => !stock.load.discs[name])
    ? withColumns(await engine.read(), names)
    : undefined;
  await stock.take(timeline.params, timeline.census, add?.count, widened);
  await engine.edit({ update, remove, add });
  run.removedByEdits += remove?.length ?? 0;
}

export const skippedEdit = (step: number, fault: string): Warning => ({
  code: 'skipped-edit',
  message: `An event at step ${step} was not carried out in full. ${fault}`,
});
