import type { Writable } from 'node:stream';
import progress from 'cli-progress';

/** Milliseconds before the bar shows on a terminal, and between lines where stderr is a file or a pipe. */
const TERMINAL_DELAY = 1000;
const LINE_INTERVAL = 10_000;

/** A progress bar that only long work gets to show. */
export class Progress {
  private readonly bar: progress.SingleBar;
  private readonly showAt: number;

  constructor(stream: Writable & { isTTY?: boolean }, unit: string) {
    this.showAt = performance.now() + (stream.isTTY ? TERMINAL_DELAY : LINE_INTERVAL);
    const left = unit === 'steps' ? ', {eta_formatted} left' : '';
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
    if (this.bar.isActive) this.bar.update(done);
    else if (performance.now() >= this.showAt && done < total) this.bar.start(total, done);
  }

  /** Clears the line for a message. The next update draws the bar again. */
  hide(): void {
    this.bar.stop();
  }
}
