import {
  physicsOf,
  sumsBetween,
  type Measurement,
  type Reading,
  type Scales,
} from '../analysis/measurement.js';
import { warningsOf } from '../analysis/warnings.js';
import { summarise } from '../gpu/device.js';
import { badInput } from '../model/errors.js';
import { emptyTally, totalsOf, type ObstacleImpulses, type Totals } from '../model/tally.js';
import type { Run } from './run.js';

/** Measures a run between two readings of its running totals, which themselves are never reset. */
export class Meter {
  private baseline: Reading;
  private readonly readings = new WeakMap<Measurement, Reading>();

  constructor(private readonly run: Run) {
    this.baseline = {
      ...this.readingOf(totalsOf(emptyTally()), new Map()),
      count: run.start.discs.count,
      removedByEdits: 0,
    };
  }

  async reset(): Promise<void> {
    this.baseline = await this.read((await this.run.engine.totals()).run);
  }

  async measure(since?: Measurement): Promise<Measurement> {
    const { engine, timeline, gpu, method } = this.run;
    const start = since ? this.readings.get(since) : this.baseline;
    if (!start) throw badInput('"since" must be a measurement of this simulation.');
    const { run, state } = await engine.totals();
    const end = await this.read(run);
    const { conditions, params } = timeline;
    const scales = this.scalesFor(state);
    const { count, step, time, ...physics } = physicsOf(
      scales,
      engine.clock,
      params.obstacleCount,
      state,
      start,
      end,
    );
    const evidence = {
      ...{ scales, method, conditions, params, run, state },
      start: this.run.start,
      dt: timeline.dt,
      autoDt: timeline.autoDt,
      clock: engine.clock,
      steps: physics.steps,
      sums: sumsBetween(start, end),
      population: engine.population,
      mostWaves: engine.mostWaves,
      hasStoppedWalls: timeline.reviewer.hasStoppedWalls,
      // Overlaps part discs without giving them speed.
      hasOverlaps: state.energy === 0n && method !== 'stochastic' && (await engine.pairs()).length > 0,
    };
    const measurement: Measurement = {
      count,
      step,
      time,
      dt: timeline.dt,
      gravity: [...conditions.gravity],
      method,
      backend: engine.backend,
      threads: engine.threads,
      adapter: gpu ? summarise(gpu.device.adapterInfo).name : null,
      seed: scales.setup.seed,
      rules: this.run.start.rules,
      ...physics,
      warnings: [...this.run.warnings, ...timeline.warnings, ...warningsOf(evidence)],
    };
    this.readings.set(measurement, end);
    return measurement;
  }

  /** Where discs come and go, the mass and the area of those that are there must be summed. */
  private scalesFor({ mass, squaredRadii }: Totals): Scales {
    const { scales, stock } = this.run;
    if (!stock.load.progress) return scales;
    return {
      ...scales,
      census: { ...scales.census, totalMass: Number(mass), area: Math.PI * Number(squaredRadii) },
    };
  }

  private async read(totals: Totals): Promise<Reading> {
    return this.readingOf(totals, await this.run.engine.obstacleImpulses());
  }

  private readingOf(run: Totals, impulses: ObstacleImpulses): Reading {
    const { engine, timeline, milliseconds, removedByEdits } = this.run;
    const [{ step }, { count }] = [engine.clock, engine.population];
    return { step, time: timeline.timeAt(step), milliseconds, run, impulses, count, removedByEdits };
  }
}
