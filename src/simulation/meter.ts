import { physicsOf, sumsBetween, type Measurement, type Reading } from '../analysis/measurement.js';
import { warningsOf } from '../analysis/warnings.js';
import { summarise } from '../gpu/device.js';
import { badInput } from '../model/errors.js';
import { emptyTally, totalsOf, type Totals } from '../model/tally.js';
import type { Run } from './run.js';

/** Measures a run between two readings of its running totals, which themselves are never reset. */
export class Meter {
  private baseline: Reading;
  private readonly readings = new WeakMap<Measurement, Reading>();

  constructor(private readonly run: Run) {
    this.baseline = this.readingOf(totalsOf(emptyTally()));
  }

  async reset(): Promise<void> {
    this.baseline = this.readingOf((await this.run.engine.totals()).run);
  }

  async measure(since?: Measurement): Promise<Measurement> {
    const { engine, timeline, scales, gpu, method } = this.run;
    const start = since ? this.readings.get(since) : this.baseline;
    if (!start) throw badInput('"since" must be a measurement of this simulation.');
    const { run, state } = await engine.totals();
    const end = this.readingOf(run);
    const { count, step, time, ...physics } = physicsOf(scales, engine.clock, state, start, end);
    const { conditions, params } = timeline;
    const evidence = {
      ...{ scales, method, conditions, params, run, state },
      start: this.run.start,
      dt: timeline.dt,
      autoDt: timeline.autoDt,
      clock: engine.clock,
      steps: physics.steps,
      sums: sumsBetween(start, end),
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

  private readingOf(totals: Totals): Reading {
    const { engine, timeline, milliseconds } = this.run;
    return { step: engine.clock.step, time: timeline.timeAt(engine.clock.step), milliseconds, run: totals };
  }
}
