// Takes a run's steps, and gives each output its records on the way.
import { setImmediate } from 'node:timers/promises';
import type { Simulation } from '../node.js';
import { asFailure } from './errors.js';
import type { Interrupt } from './interrupt.js';
import { SPREAD_RECORDS, type Course, type Output } from './outputs/output.js';
import { Progress } from './progress.js';
import type { Terminal } from './terminal.js';

/** Milliseconds that a batch of steps should take: short for Ctrl-C, and long beside a GPU read-back. */
const BATCH_TIME = 200;
/** A batch is at most this many times the one before, in case that one was quick by chance. */
const BATCH_GROWTH = 8;
/** Milliseconds between checks for warnings, so that a long run tells of trouble before it ends. */
const WARNING_INTERVAL = 10_000;

/** Takes steps in batches, and between them draws the progress bar, prints warnings and looks for Ctrl-C. */
class Pacer {
  readonly progress: Progress;
  /** The time at which the run ends, if one is set. */
  private end?: number;
  private done = 0;
  private batch = 1;
  private warnAt = performance.now() + WARNING_INTERVAL;

  constructor(
    private readonly simulation: Simulation,
    private readonly total: number,
    private readonly terminal: Terminal,
    private readonly interrupt: Interrupt,
  ) {
    this.progress = new Progress(terminal.host.stderr, 'steps');
  }

  endAfter(duration: number): void {
    const { time, carry } = this.simulation.settings;
    this.end = time + carry + duration;
  }

  /** Returns how many steps it took, which after an interrupt or at the end's time is fewer. */
  async take(steps: number): Promise<number> {
    let taken = 0;
    while (taken < steps && !this.interrupt.exitCode) {
      const [size, started] = [Math.min(this.batch, steps - taken), performance.now()];
      const took = await this.takeBatch(size);
      taken += took;
      if (took < size) break;
      const fitting = Math.floor((size * BATCH_TIME) / (performance.now() - started));
      this.batch = Math.max(1, Math.min(fitting, BATCH_GROWTH * size));
      await this.warnIfDue();
      this.done += size;
      const { time, dt } = this.simulation.settings;
      this.progress.update(this.done, this.end ? this.done + Math.ceil((this.end - time) / dt) : this.total);
      await setImmediate(); // signals wait for a turn of the event loop
    }
    return taken;
  }

  private async takeBatch(size: number): Promise<number> {
    const { simulation, end } = this;
    if (end === undefined) return simulation.step(size).then(() => size);
    const { time, carry } = simulation.settings;
    return simulation.advance(Math.max(0, end - time - carry), { mostSteps: size });
  }

  private async warnIfDue(): Promise<void> {
    if (performance.now() < this.warnAt) return;
    this.warnAt = performance.now() + WARNING_INTERVAL;
    // These wait for the end, as an event may yet set the discs moving, and a run may yet settle.
    const warnings = (await this.simulation.measure()).warnings.filter(
      ({ code }) => code !== 'nothing-moves' && code !== 'drifting',
    );
    if (this.terminal.unheard(warnings).length > 0) this.progress.hide();
    this.terminal.warn(warnings);
  }
}

/**
 * The last state always gets a record, whether the steps ran out or the user stopped them.
 * Returns false if the user stopped the warm-up, so that the run never began.
 */
export async function drive(
  simulation: Simulation,
  { warmup, steps, time, outputs }: Course,
  terminal: Terminal,
  interrupt: Interrupt,
): Promise<boolean> {
  const pacer = new Pacer(simulation, warmup + steps, terminal, interrupt);
  const failures: unknown[] = [];
  const recordedAt = new Map<Output, number>();
  let done = 0;
  let began = false;
  // A file that cannot be written ends the run, but the others still get their last record.
  const broken = new Set<Output>();
  async function attempt(output: Output, write: () => unknown): Promise<void> {
    try {
      if (!broken.has(output)) await write();
    } catch (error) {
      broken.add(output);
      failures.push(error);
    }
  }

  async function record(isDue: (output: Output) => boolean): Promise<void> {
    for (const output of outputs) {
      if (!isDue(output) || recordedAt.get(output) === done) continue;
      recordedAt.set(output, done);
      if (output.isCheckpoint && output.every) {
        for (const other of outputs) await attempt(other, () => other.file?.flush());
        // The last checkpoint stays, as every file can go on from that one.
        if ([...broken].some(({ every }) => every)) continue;
      }
      await attempt(output, () => output.record(simulation));
    }
  }

  function nextRecord({ every = Infinity }: Output): number {
    if (every !== 'spread') return done + every;
    return (
      done +
      Math.max(1, Math.ceil((time === undefined ? steps : time / simulation.settings.dt) / SPREAD_RECORDS))
    );
  }

  async function run(): Promise<void> {
    // Each file is there before the first checkpoint, if only empty, so that a resumed run knows it from an older one.
    for (const output of outputs) await attempt(output, () => output.file?.append([]));
    await record(({ recordsStart }) => recordsStart);
    if (time !== undefined) pacer.endAfter(time);
    const dueAt = new Map(outputs.map((output) => [output, nextRecord(output)]));
    for (let last = time === undefined ? steps : Infinity; done < last && failures.length === 0;) {
      const asked = Math.min(last, ...dueAt.values()) - done;
      const taken = await pacer.take(asked);
      done += taken;
      if (taken < asked) last = done;
      await record((output) => output.recordsAlways || dueAt.get(output) === done);
      for (const [output, due] of dueAt) if (due === done) dueAt.set(output, nextRecord(output));
    }
    await record(() => true);
  }

  try {
    await pacer.take(warmup);
    await simulation.resetAverages();
    began = !interrupt.exitCode;
    if (began) await run();
    else for (const output of outputs) await output.recordWarmup?.(simulation);
  } catch (error) {
    failures.push(error);
  }
  pacer.progress.hide();
  for (const output of outputs) {
    try {
      await output.close?.();
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length === 0) return began;
  for (const failure of new Set(failures.slice(0, -1))) terminal.note(`error: ${(failure as Error).message}`);
  throw asFailure(failures.at(-1));
}
