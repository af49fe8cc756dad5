import { summarise } from '../../backends/gpu/device.js';
import { badInput } from '../../core/errors.js';
import { RULES } from '../../core/rules.js';
import { emptyTally, totalsOf, type ObstacleImpulses, type SumName, type Totals } from '../../core/tally.js';
import { worthOf } from '../../measure/amounts.js';
import { errorsOf, type Block } from '../../measure/error-bars.js';
import {
  motionOf,
  openSize,
  physicsOf,
  sumsBetween,
  type Measurement,
  type Reading,
  type Scales,
} from '../../measure/measurement.js';
import { warningsOf } from '../../measure/warnings/warnings.js';
import { LAWS } from '../../physics/law.js';
import type { Run } from '../run.js';
import { Blocks } from './blocks.js';
import { sumsOfType } from './distributions.js';

/** Whose forces get errors. A board of pegs has thousands. */
const MOST_OBSTACLES = 16;

/** Measures a run between two readings of its running totals, which themselves are never reset. */
export class Meter {
  private baseline: Reading;
  private readonly readings = new WeakMap<Measurement, Reading>();

  constructor(private readonly run: Run) {
    const zeros = totalsOf(emptyTally());
    this.baseline = {
      ...this.readingOf(zeros, zeros, new Map()),
      count: run.start.discs.count,
      removedByEdits: 0,
    };
  }

  async reset(): Promise<void> {
    this.baseline = await this.read();
    this.run.blocks = new Blocks(this.baseline.step, () => this.read());
  }

  async measure(since?: Measurement, type?: number): Promise<Measurement> {
    const { engine, timeline, gpu, tuning, derived, reviewer } = this.run;
    const start = since ? this.readings.get(since) : this.baseline;
    if (!start) throw badInput('"since" must be a measurement of this simulation.');
    const end = await this.read();
    const [{ run, state, scales, dt }, { method, conditions }, { params }] = [end, tuning, derived];
    const { count, step, time, ...physics } = physicsOf(params.obstacleCount, start, end);
    const evidence = {
      ...{ ...tuning, scales, params, state, dt },
      clock: engine.clock,
      steps: physics.steps,
      duration: end.time - start.time,
      sums: sumsBetween(start, end),
      // The back end's highest speed is in whatever units the run had then.
      fastest: Math.max(
        state.fastest,
        scales.units === this.run.start.units ? run.fastest : reviewer.fastest * scales.units.perSpeed,
      ),
      population: engine.population,
      mostWaves: engine.mostWaves,
      hasStoppedWalls: reviewer.hasStoppedWalls,
      hasEndedRecord: timeline.history.hasEnded,
      // Overlaps part discs without giving them speed.
      hasOverlaps: state.energy === 0n && method !== 'stochastic' && (await engine.pairs()).length > 0,
    };
    const obstacles = Math.min(params.obstacleCount, MOST_OBSTACLES);
    const stored = ({ state, scales }: Reading, name: SumName): number =>
      Number(state[name]) * worthOf(name, scales.units);
    const blocks = (this.run.blocks?.endsBetween(start, end) ?? []).map((after, k, ends): Block => {
      const before = ends[k - 1] ?? start;
      return {
        duration: after.time - before.time,
        gain: (name) => stored(after, name) - stored(before, name),
        means: physicsOf(obstacles, before, after),
      };
    });
    const { errors, warnings: drift } = errorsOf(
      {
        ...physics,
        obstacleForces: physics.obstacleForces.slice(0, obstacles),
        obstacleTorques: physics.obstacleTorques.slice(0, obstacles),
      },
      blocks,
    );
    const measurement: Measurement = {
      count,
      step,
      time,
      dt,
      gravity: [...conditions.gravity],
      method,
      backend: engine.backend,
      threads: engine.threads,
      adapter: gpu ? summarise(gpu.device.adapterInfo).name : null,
      seed: scales.setup.seed,
      rules: RULES,
      ...physics,
      potentialEnergy: params.ranged
        ? await (await import('./ranged-forces.js')).potentialEnergyOf(await this.run.standing())
        : 0,
      ...(LAWS[scales.setup.contact].hasSprings &&
        step === 0 &&
        count > 0 && { coordination: (2 * (await this.countContacts())) / count }),
      ...(type !== undefined && motionOf(await sumsOfType(this.run, type), scales)),
      errors,
      warnings: [...this.run.warnings, ...derived.warnings, ...warningsOf(evidence), ...drift],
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
    const { scales, loader } = this.run;
    if (!loader.load.progress) return scales;
    return {
      ...scales,
      census: { ...scales.census, totalMass: Number(mass), area: Math.PI * Number(squaredRadii) },
    };
  }

  private async read(): Promise<Reading> {
    const { run, state } = await this.run.engine.totals();
    return this.readingOf(run, state, await this.run.engine.obstacleImpulses());
  }

  private readingOf(run: Totals, state: Totals, impulses: ObstacleImpulses): Reading {
    const { engine, step, time, timeline, amounts, milliseconds, removedByEdits } = this.run;
    const [scales, { dt }, { count }] = [this.scalesFor(state), timeline, engine.population];
    const { sampleEvery } = this.run.derived.params;
    const accrued = amounts.at({ step, run, impulses }, scales.units, dt, sampleEvery);
    return {
      step,
      time,
      milliseconds,
      run,
      accrued,
      count,
      removedByEdits,
      state,
      scales,
      dt,
      sampleEvery,
      open: openSize(scales, engine.clock),
    };
  }
}
