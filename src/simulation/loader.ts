// Keeps room and cells in a back end for the discs that may come. It looks at steps that follow from the run alone, so all
// back ends are loaded anew at the same steps and plan the same cells.
import type { Engine, Load } from '../backends/engine.js';
import { assertFits } from '../backends/gpu/sizes.js';
import type { ColumnName } from '../core/columns.js';
import { withColumns } from '../core/discs.js';
import { grouped, tooLarge } from '../core/errors.js';
import { withHiddenColumns } from '../core/laps.js';
import { LARGEST_ID, LIMITS } from '../core/limits.js';
import { comesToRest, exchangesDiscs, type StepParameters } from '../physics/parameters.js';
import { startingProgress, type Progress } from '../physics/sources/exchange.js';
import type { Tuning } from '../scene/state.js';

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

type Held = Pick<Load, 'discs' | 'springs'>;

/** With room for so many more discs, if any can come. */
export function loadFor(
  {
    method,
    discs,
    setup,
    census,
    progress: given,
    springs,
    expected,
  }: Omit<Load, 'capacity'> & { expected?: number },
  params: StepParameters,
  adding = 0,
): Load {
  const progress = given ?? (exchangesDiscs(params) ? startingProgress(discs.id) : undefined);
  const capacity = progress ? capacityFor(discs.count + adding, params, progress, expected) : discs.count;
  return {
    method,
    discs: withHiddenColumns(discs, params.box, comesToRest(params)),
    setup,
    census,
    capacity,
    progress,
    springs,
  };
}

export const progressOf = ({ population: { nextId, owed, made } }: Engine): Progress =>
  structuredClone({ nextId, owed, made });

export class Loader {
  /** The step before which no room can run out. */
  due = 0;

  constructor(
    private readonly engine: Engine,
    public load: Load,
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
    const [{ engine, load }, { method, setup, census }] = [this, tuning];
    const adding = coming?.count ?? 0;
    const hasCells =
      method === load.method &&
      (['skin', 'cellSize'] as const).every((key) => setup[key] === load.setup[key]) &&
      (['smallestRadius', 'largestRadius'] as const).every((key) => census[key] === load.census[key]);
    const hasRoom = load.progress
      ? this.stepsLeft(params, adding) >= LEAST_STEPS &&
        load.capacity <=
          2 * capacityFor(engine.population.count + adding, params, engine.population, this.expected)
      : !coming && !exchangesDiscs(params);
    const hasColumns =
      (coming?.columns ?? []).every((name) => load.discs[name]) && (load.discs.sag || !comesToRest(params));
    if (hasCells && hasRoom && hasColumns) return this.setDue(params, adding);
    return this.reload(tuning, params, coming, {
      discs: await engine.read(),
      springs: await engine.springs(),
    });
  }

  async reload(
    { method, setup, census }: Tuning,
    params: StepParameters,
    coming: Coming | undefined,
    held: Held,
  ): Promise<void> {
    const { engine, expected } = this;
    const discs = withColumns(held.discs, coming?.columns ?? []);
    const progress = this.load.progress || coming ? progressOf(engine) : undefined;
    const next = loadFor(
      { ...held, method, discs, setup, census, progress, expected },
      params,
      coming?.count,
    );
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
