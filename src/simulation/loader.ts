// Keeps room in a back end for the discs that may come. It takes stock at steps that follow from the run alone, so all
// back ends are loaded anew at the same steps and plan the same cells.
import type { Engine, Load } from '../backends/engine.js';
import { assertFits } from '../backends/gpu/sizes.js';
import type { Census, Discs } from '../core/discs.js';
import { grouped, tooLarge } from '../core/errors.js';
import { withHiddenColumns } from '../core/laps.js';
import { LARGEST_ID, LIMITS } from '../core/limits.js';
import { exchangesDiscs, type StepParameters } from '../physics/parameters.js';
import { startingProgress, type Progress } from '../physics/sources/exchange.js';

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

function capacityFor(count: number, params: StepParameters, progress: Progress): number {
  const births = birthsInStep(params);
  const ahead = Math.max(4 * LEAST_STEPS * births, Math.min(STEPS_OF_BIRTHS * births, MOST_BIRTHS));
  return Math.min(
    LIMITS.discs,
    count + backlogOf(params, progress) + Math.ceil(Math.max(LEAST_SPARE, count * params.law.spare, ahead)),
  );
}

/** With room for so many more discs, if any can come. */
export function loadFor(
  { discs, census, progress: given, springs }: Omit<Load, 'capacity'>,
  params: StepParameters,
  adding = 0,
): Load {
  const progress = given ?? (exchangesDiscs(params) ? startingProgress(discs.id) : undefined);
  const capacity = progress ? capacityFor(discs.count + adding, params, progress) : discs.count;
  return { discs: withHiddenColumns(discs, params.box), census, capacity, progress, springs };
}

export const progressOf = ({ population: { nextId, owed, made } }: Engine): Progress =>
  structuredClone({ nextId, owed, made });

export class Stock {
  /** The step before which no room can run out. */
  due = 0;

  constructor(
    private readonly engine: Engine,
    public load: Load,
    private readonly limits?: GPUSupportedLimits,
  ) {}

  /** Refuses so many more discs if they cannot be held. */
  assertRoom(adding: number, params: StepParameters): void {
    const { population } = this.engine;
    if (population.count + adding > LIMITS.discs)
      throw tooLarge(
        `There would be ${grouped(population.count + adding)} discs, and the limit is ${grouped(LIMITS.discs)}.`,
      );
    if (this.limits)
      assertFits(
        capacityFor(population.count + adding, params, population),
        this.limits,
        params.law.hasSprings,
      );
  }

  /** Makes room for `adding` discs now, and for the births of the next steps. `discs` replace those that are there. */
  async take(params: StepParameters, census: Census, adding = 0, discs?: Discs): Promise<void> {
    const { engine, load } = this;
    const wanted = capacityFor(engine.population.count + adding, params, engine.population);
    const fits =
      load.census.smallestRadius === census.smallestRadius &&
      load.census.largestRadius === census.largestRadius;
    if (
      discs ||
      !load.progress ||
      !fits ||
      load.capacity > 2 * wanted ||
      this.stepsLeft(params, adding) < LEAST_STEPS
    ) {
      const held = { discs: discs ?? (await engine.read()), springs: await engine.springs() };
      const next = loadFor({ ...held, census, progress: progressOf(engine) }, params, adding);
      await engine.reload(next, params);
      this.load = next;
    }
    const steps = this.stepsLeft(params, adding);
    if (steps < 1) {
      throw tooLarge(
        `The sources would pass the limit of ${grouped(LIMITS.discs)} discs at once, or of ${grouped(LARGEST_ID)} in all: give them a limit, or a sink.`,
      );
    }
    this.due = exchangesDiscs(params) ? engine.clock.step + Math.min(steps, LONGEST_WAIT) : Infinity;
  }

  private stepsLeft(params: StepParameters, adding: number): number {
    const { population } = this.engine;
    const ids = params.sources.length > 0 ? LARGEST_ID + 1 - population.nextId : Infinity;
    const room = Math.min(this.load.capacity - population.used, ids) - adding - backlogOf(params, population);
    return room < 0 ? 0 : Math.floor((room + 1e-9) / birthsInStep(params));
  }
}
