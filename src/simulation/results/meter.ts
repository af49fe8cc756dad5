import { summarise } from '../../backends/gpu/device.js';
import { badInput } from '../../core/errors.js';
import { RULES } from '../../core/rules.js';
import { emptyTally, totalsOf, type ObstacleImpulses, type Totals } from '../../core/tally.js';
import { errorsOf } from '../../measure/error-bars.js';
import {
  motionOf,
  physicsOf,
  sumsBetween,
  type Measurement,
  type Reading,
  type Scales,
} from '../../measure/measurement.js';
import { warningsOf } from '../../measure/warnings/warnings.js';
import { LAWS } from '../../physics/law.js';
import type { Run } from '../run.js';
import { Blocks, type Mark } from './blocks.js';
import { sumsOfType } from './distributions.js';

/** Whose forces get errors. A board of pegs has thousands. */
const MOST_OBSTACLES = 16;

/** Measures a run between two readings of its running totals, which themselves are never reset. */
export class Meter {
  private baseline: Mark;
  private readonly readings = new WeakMap<Measurement, Mark>();

  constructor(private readonly run: Run) {
    const zeros = totalsOf(emptyTally());
    this.baseline = {
      ...this.readingOf(zeros, new Map()),
      state: zeros,
      count: run.start.discs.count,
      removedByEdits: 0,
    };
  }

  async reset(): Promise<void> {
    this.baseline = await this.mark();
    this.run.blocks = new Blocks(this.baseline.step, () => this.mark());
  }

  async measure(since?: Measurement, type?: number): Promise<Measurement> {
    const { engine, timeline, gpu, method } = this.run;
    const start = since ? this.readings.get(since) : this.baseline;
    if (!start) throw badInput('"since" must be a measurement of this simulation.');
    const end = await this.mark();
    const { run, state } = end;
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
    const obstacles = Math.min(params.obstacleCount, MOST_OBSTACLES);
    const blocks = (this.run.blocks?.endsBetween(start, end) ?? []).map((mark, k, marks) => {
      const before = marks[k - 1] ?? start;
      return {
        duration: mark.time - before.time,
        before: before.state,
        after: mark.state,
        means: physicsOf(scales, engine.clock, obstacles, mark.state, before, mark),
      };
    });
    const { errors, warnings: drift } = errorsOf(
      { ...physics, obstacleForces: physics.obstacleForces.slice(0, obstacles) },
      blocks,
    );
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
      rules: RULES,
      ...physics,
      ...(LAWS[scales.setup.contact].hasSprings &&
        step === 0 &&
        count > 0 && { coordination: (2 * (await this.countContacts())) / count }),
      ...(type !== undefined && motionOf(await sumsOfType(this.run, type), scales)),
      errors,
      warnings: [...this.run.warnings, ...timeline.warnings, ...warningsOf(evidence), ...drift],
    };
    this.readings.set(measurement, end);
    return measurement;
  }

  /** Before the first step, no springs tell of them. */
  private async countContacts(): Promise<number> {
    return (await (await import('./contact-forces.js')).contactsOf(this.run)).i.length;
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

  private async mark(): Promise<Mark> {
    const { run, state } = await this.run.engine.totals();
    return { ...this.readingOf(run, await this.run.engine.obstacleImpulses()), state };
  }

  private readingOf(run: Totals, impulses: ObstacleImpulses): Reading {
    const { engine, timeline, milliseconds, removedByEdits } = this.run;
    const [{ step }, { count }] = [engine.clock, engine.population];
    return { step, time: timeline.timeAt(step), milliseconds, run, impulses, count, removedByEdits };
  }
}
