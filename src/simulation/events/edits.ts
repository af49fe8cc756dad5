// From the discs that an event adds, changes and removes to what a back end takes. Nothing is changed here.
import type { Edit, Engine } from '../../backends/engine.js';
import type { Box } from '../../core/box.js';
import { columnsFor, columnsOf, storedIn, type ColumnName } from '../../core/columns.js';
import { pickDiscs, placeOfId, withColumns, type Discs } from '../../core/discs.js';
import { badInput } from '../../core/errors.js';
import { lapsOf, sectorOf } from '../../core/laps.js';
import { LARGEST_ID } from '../../core/limits.js';
import type { Clock } from '../../physics/clock.js';
import { idsOf, newRow, rowsOf, wholeRow, type Row, type WholeRow } from '../../scene/edits.js';
import { givenIn } from '../../scene/particles.js';
import type { Edits } from '../../scene/schema.js';
import { userAngle, userSpin, type Frame, type Units } from '../../scene/units.js';

/** Edits in the user's units, held against the discs that there are. */
export interface Asked {
  add: Row[];
  /** Of the new discs, in the order in which they were given. */
  ids: number[];
  update: Row[];
  /** Those to update, as they stand. */
  found: Discs;
  remove: Uint32Array;
  columns: ColumnName[];
  /** The first is what a call rejects with. An event of the scene goes on without those discs. */
  faults: string[];
}

function sortedIds(ids: number[], key: string): Uint32Array {
  const sorted = Uint32Array.from(ids).sort();
  const twice = sorted.find((id, k) => k > 0 && sorted[k - 1] === id);
  if (twice !== undefined) throw badInput(`${key} has the id ${twice} twice.`, { key });
  return sorted;
}

function newIds(rows: Row[], nextId: number): number[] {
  const ids = rows.map(({ id }, k) => id ?? nextId + k);
  const used = ids.find((id) => id < nextId);
  if (used !== undefined)
    throw badInput(
      `The id ${used} cannot be given to a new disc: leave it out, or use ids from ${nextId} up.`,
    );
  if (ids.some((id) => id > LARGEST_ID)) throw badInput(`The ids of the new discs would pass ${LARGEST_ID}.`);
  return ids;
}

/** `like` has the columns that the run keeps. */
export async function findAsked(engine: Engine, like: Discs, edits: Edits): Promise<Asked> {
  const [update, add] = [rowsOf(edits.update ?? [], 'update'), rowsOf(edits.add ?? [], 'add')];
  const faults: string[] = [];
  const pick = async (ids: Uint32Array): Promise<Discs> => {
    const discs = ids.length > 0 ? await engine.pick(ids) : pickDiscs(like, []);
    const missing = ids.find((id) => placeOfId(discs.id, id) < 0);
    if (missing !== undefined) faults.push(`There is no disc with the id ${missing}.`);
    return discs;
  };
  const columns = columnsFor(givenIn([...update, ...add]));
  const updated = update.map(({ id }) => id!);
  const found = withColumns(await pick(sortedIds(updated, 'update')), columns);
  const { id: remove } = await pick(Uint32Array.from(new Set(idsOf(edits.remove ?? []))).sort());
  return { add, ids: newIds(add, engine.population.nextId), update, found, remove, columns, faults };
}

/** The rows of the discs that were found, each with the radius and the mass that its disc will have. */
export function updatedRows({ update, found }: Asked, { perLength, perMass }: Units): Row[] {
  return update.flatMap((row) => {
    const place = placeOfId(found.id, row.id!);
    if (place < 0) return [];
    const mass = row.density === undefined ? found.mass[place] / perMass : undefined;
    return [{ ...row, radius: row.radius ?? found.radius[place] / perLength, mass: row.mass ?? mass }];
  });
}

/** A disc that is put elsewhere stays in its lap. */
function write(box: Box, discs: Discs, place: number, row: WholeRow): void {
  for (const [axis, sectors] of [
    ['x', discs.sectorX],
    ['y', discs.sectorY],
  ] as const) {
    const [along, at] = [box[axis], row[axis]];
    if (sectors && at !== undefined)
      sectors[place] = 16 * lapsOf(along, sectors[place], discs[axis][place]) + sectorOf(along, at);
  }
  for (const name of columnsOf(discs)) discs[name]![place] = row[name] ?? discs[name]![place];
  if (discs.pinned?.[place]) discs.vx[place] = discs.vy[place] = 0;
}

function wholeUpdate({ update, found }: Asked, frame: Frame, clock: Clock): Discs {
  const { units, setup } = frame;
  for (const [k, row] of update.entries()) {
    const place = placeOfId(found.id, row.id!);
    if (place < 0) continue;
    const radius = found.radius[place];
    // Both are kept along the rim, so a new radius would change them.
    const turning = found.spin &&
      row.radius !== undefined && {
        spin: row.spin ?? userSpin(found.spin[place], radius, units),
        angle: row.angle ?? userAngle(found.angle![place], radius),
      };
    write(
      setup.box,
      found,
      place,
      wholeRow({ ...row, ...turning }, `update[${k}]`, frame, radius / units.perLength, clock),
    );
  }
  return found;
}

function wholeAdd({ add, ids, found }: Asked, frame: Frame, clock: Clock): Discs {
  const sorted = sortedIds(ids, 'add');
  const discs = pickDiscs(found, sorted);
  for (const name of storedIn(discs)) discs[name]!.fill(0);
  for (const [k, row] of add.entries())
    write(frame.setup.box, discs, placeOfId(sorted, ids[k]), {
      ...newRow(row, `add[${k}]`, frame, clock),
      id: ids[k],
    });
  return discs;
}

/** The discs that were found, and the clock, are in the frame's units. Without anything to do, there is no edit. */
export function wholeEdit(asked: Asked, frame: Frame, clock: Clock): Edit | undefined {
  const { add, found, remove } = asked;
  if (add.length + found.count + remove.length === 0) return undefined;
  return {
    ...(found.count > 0 && { update: wholeUpdate(asked, frame, clock) }),
    ...(remove.length > 0 && { remove }),
    ...(add.length > 0 && { add: wholeAdd(asked, frame, clock) }),
  };
}
