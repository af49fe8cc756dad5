import type { Writable } from 'node:stream';
import progress from 'cli-progress';
import { grouped } from './text.js';

/** Milliseconds before the bar shows on a terminal, and between lines where stderr is a file or a pipe. */
const TERMINAL_DELAY = 1000;
const LINE_INTERVAL = 10_000;

function roughly(seconds: number): string {
  if (seconds < 120) return `${Math.ceil(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${grouped(seconds / 3600)} h`;
}

/** A progress bar that appears only once the work has taken a while. */
export class Progress {
  private readonly bar: progress.SingleBar;
  private readonly started = performance.now();
  private readonly delay: number;

  constructor(stream: Writable & { isTTY?: boolean }, unit: string) {
    this.delay = stream.isTTY ? TERMINAL_DELAY : LINE_INTERVAL;
    // Only steps all take about as long, so only they get an estimate of the time left.
    const left = unit === 'steps' ? ', {left} left' : '';
    this.bar = new progress.SingleBar({
      stream,
      format: `[{bar}] {percentage}%  {value}/{total} ${unit}${left}`,
      barsize: 24,
      clearOnComplete: true,
      // Otherwise it switches the terminal's wrapping off, and a killed run would leave it so.
      linewrap: true,
      noTTYOutput: true,
      notTTYSchedule: LINE_INTERVAL,
    });
  }

  update(done: number, total: number): void {
    const elapsed = performance.now() - this.started;
    // The bar's own estimate knows nothing of the work before it showed.
    const left = roughly((elapsed * (total - done)) / done / 1000);
    this.bar.setTotal(total);
    if (this.bar.isActive) this.bar.update(done, { left });
    else if (elapsed >= this.delay && done < total) this.bar.start(total, done, { left });
  }

  /** Clears the line for a message. The next update draws the bar again. */
  hide(): void {
    this.bar.stop();
  }
}
