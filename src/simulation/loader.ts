// Keeps room and cells in a back end for the discs that may come. It looks at steps that follow from the run alone, so all
// back ends are loaded anew at the same steps and plan the same cells.
import type { Engine, Load } from '../backends/engine.js';
import { assertFits } from '../backends/gpu/sizes.js';
import type { ColumnName } from '../core/columns.js';
import { withColumns, type Discs } from '../core/discs.js';
import { grouped, tooLarge } from '../core/errors.js';
import { withHiddenColumns } from '../core/laps.js';
import { LARGEST_ID, LIMITS } from '../core/limits.js';
import { exchangesDiscs, hiddenColumnsFor, reacts, type StepParameters } from '../physics/parameters.js';
import { startingProgress, type Progress } from '../physics/sources/exchange.js';
import { intactBonds, wholeBonds } from '../scene/forces/bonds.js';
import type { State, Tuning } from '../scene/state.js';

/** A load has room for what its law spares, for this many more discs at least, and for the births of so many steps. */
const LEAST_SPARE = 1024;
const STEPS_OF_BIRTHS = 1024;
/** Where those would be more than this, it lasts for fewer steps. */
const MOST_BIRTHS = 2 ** 16;
/** With room for fewer steps than this, it is loaded anew. */
const LEAST_STEPS = 8;
/** So that memory follows a falling count too. */
const LONGEST_WAIT = 4096;

const birthsInStep = ({ sources, dt }: StepParameters): number =>
  sources.reduce((sum, { rate }) => sum + rate * dt, 0);

/** What the sources may make on top of that: those that they owe, and one each from rounding. */
const backlogOf = ({ sources }: StepParameters, { owed }: Progress): number =>
  sources.reduce((sum, { number }) => sum + owed[number] + 1, 0);

function capacityFor(count: number, params: StepParameters, progress: Progress, expected = 0): number {
  const births = birthsInStep(params);
  const ahead = Math.max(4 * LEAST_STEPS * births, Math.min(STEPS_OF_BIRTHS * births, MOST_BIRTHS));
  const spare = Math.ceil(Math.max(LEAST_SPARE, count * params.law.spare, ahead, expected - count));
  return Math.min(LIMITS.discs, count + backlogOf(params, progress) + spare);
}

/** What an edit is about to bring. */
export interface Coming {
  count: number;
  columns: ColumnName[];
}

/** What steps change, besides the clock. */
export type Held = Pick<State, 'discs' | 'springs' | 'bonds'>;

/** With the rows that its bonds were made from. */
export type FullLoad = Load & { bondRows?: Float64Array };

/** See `Listing`. */
function searchFor(
  { method, setup }: Pick<Tuning, 'method' | 'setup'>,
  { ranged }: StepParameters,
): Pick<Load, 'method' | 'setup' | 'listing'> {
  if (ranged?.reach === undefined) return { method, setup, listing: undefined };
  const listing = { reach: ranged.reach, isOneCell: method === 'brute' };
  return { method: 'neighbors', setup: method === 'neighbors' ? setup : { ...setup, skin: 0 }, listing };
}

const columnsToStep = ({ propulsion }: StepParameters): ColumnName[] =>
  propulsion.length > 0 ? ['spin', 'angle'] : [];

/** With room for so many more discs, if any can come. */
export function loadFor(
  state: Held & Pick<State, 'method' | 'units' | 'setup' | 'census' | 'progress' | 'expected'>,
  params: StepParameters,
  adding = 0,
): FullLoad {
  const { discs, units, census, springs, bonds, expected } = state;
  const progress = state.progress ?? (exchangesDiscs(params) ? startingProgress(discs.id) : undefined);
  const capacity = progress ? capacityFor(discs.count + adding, params, progress, expected) : discs.count;
  const search = searchFor(state, params);
  if (search.listing && !progress && !reacts(params) && discs.type.every((type) => type === discs.type[0]))
    search.listing.soleType = discs.type[0];
  return {
    discs: withHiddenColumns(withColumns(discs, columnsToStep(params)), params.box, hiddenColumnsFor(params)),
    ...search,
    census,
    capacity,
    progress,
    springs,
    bonds: bonds && wholeBonds(bonds, discs.id, units),
    bondRows: bonds,
  };
}

export const progressOf = ({ population: { nextId, owed, made } }: Engine): Progress =>
  structuredClone({ nextId, owed, made });

export class Loader {
  /** The step before which no room can run out. */
  due = 0;

  constructor(
    private readonly engine: Engine,
    public load: FullLoad,
    /** Those that the back end has. */
    public params: StepParameters,
    private readonly expected?: number,
    private readonly limits?: GPUSupportedLimits,
  ) {}

  configure(params: StepParameters): void {
    if (params !== this.params) this.engine.configure((this.params = params));
  }

  /** Refuses so many more discs if they cannot be held. */
  assertRoom(adding: number, params: StepParameters): void {
    const { population } = this.engine;
    const count = population.count + adding;
    if (count > LIMITS.discs)
      throw tooLarge(`There would be ${grouped(count)} discs, and the limit is ${grouped(LIMITS.discs)}.`);
    if (this.limits) assertFits(capacityFor(count, params, population), this.limits, params.law.hasSprings);
  }

  /** Loads the back end anew, unless it has cells for these discs, and room for those that come now and in the next steps. */
  async fit(tuning: Tuning, params: StepParameters, coming?: Coming): Promise<void> {
    const [{ engine, load }, { census }] = [this, tuning];
    const { method, setup, listing } = searchFor(tuning, params);
    const adding = coming?.count ?? 0;
    const hasCells =
      method === load.method &&
      listing?.reach === load.listing?.reach &&
      (['skin', 'cellSize'] as const).every((key) => setup[key] === load.setup[key]) &&
      (['smallestRadius', 'largestRadius'] as const).every((key) => census[key] === load.census[key]);
    const hasRoom = load.progress
      ? this.stepsLeft(params, adding) >= LEAST_STEPS &&
        load.capacity <=
          2 * capacityFor(engine.population.count + adding, params, engine.population, this.expected)
      : !coming && !exchangesDiscs(params);
    const hasColumns = [
      ...(coming?.columns ?? []),
      ...columnsToStep(params),
      ...hiddenColumnsFor(params),
    ].every((name) => load.discs[name]);
    if (hasCells && hasRoom && hasColumns) return this.setDue(params, adding);
    return this.reload(tuning, params, coming, await this.held());
  }

  /** Those that still hold between these discs, which are the back end's. */
  async bondsAmong({ id }: Discs): Promise<Float64Array | undefined> {
    const { bondRows } = this.load;
    return bondRows && intactBonds(bondRows, (await this.engine.bonds())!, id);
  }

  async held(): Promise<Held> {
    const discs = await this.engine.read();
    return { discs, springs: await this.engine.springs(), bonds: await this.bondsAmong(discs) };
  }

  async reload(
    tuning: Tuning,
    params: StepParameters,
    coming: Coming | undefined,
    held: Held,
  ): Promise<void> {
    const { engine, expected } = this;
    const discs = withColumns(held.discs, coming?.columns ?? []);
    const progress = this.load.progress || coming ? progressOf(engine) : undefined;
    const next = loadFor({ ...tuning, ...held, discs, progress, expected }, params, coming?.count);
    await engine.reload(next, params);
    [this.load, this.params] = [next, params];
    this.setDue(params, coming?.count ?? 0);
  }

  private setDue(params: StepParameters, adding: number): void {
    const steps = exchangesDiscs(params) ? Math.min(this.stepsLeft(params, adding), LONGEST_WAIT) : Infinity;
    if (steps < 1) {
      throw tooLarge(
        `The sources would pass the limit of ${grouped(LIMITS.discs)} discs at once, or of ${grouped(LARGEST_ID)} in all: give them a limit, or a sink.`,
      );
    }
    this.due = this.engine.clock.step + steps;
  }

  private stepsLeft(params: StepParameters, adding: number): number {
    const { population } = this.engine;
    const ids = params.sources.length > 0 ? LARGEST_ID + 1 - population.nextId : Infinity;
    const room = Math.min(this.load.capacity - population.used, ids) - adding - backlogOf(params, population);
    return room < 0 ? 0 : Math.floor((room + 1e-9) / birthsInStep(params));
  }
}
