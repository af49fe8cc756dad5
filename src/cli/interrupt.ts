import { constants } from 'node:os';
import type { Host } from './terminal.js';

/** Ctrl-C, `kill` or a job scheduler, and a terminal that is closed. */
export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Under npx one Ctrl-C arrives twice, so only a signal this many milliseconds later counts as another. */
const ECHO = 1000;

/** Holds back Ctrl-C, so that work can end in order. A second one ends the process as usual. */
export class Interrupt {
  /** 128 plus the signal's number, as shells report it. Undefined until a signal comes. */
  exitCode: number | undefined;
  private readonly listeners: [string, () => void][] = [];
  private readonly aborter = new AbortController();
  readonly signal = this.aborter.signal;

  constructor(private readonly host: Host) {}

  hold(): this {
    for (const name of SIGNALS) {
      const listener = (): void => {
        this.exitCode ??= 128 + constants.signals[name];
        setTimeout(() => this.release(), ECHO).unref();
        this.aborter.abort();
      };
      this.host.on(name, listener);
      this.listeners.push([name, listener]);
    }
    return this;
  }

  release(): void {
    for (const [signal, listener] of this.listeners) this.host.off(signal, listener);
  }
}
