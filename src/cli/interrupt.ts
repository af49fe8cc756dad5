import { constants } from 'node:os';
import type { Host } from './terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Under npx one Ctrl-C arrives twice, so only a signal this many milliseconds later counts as another. */
const ECHO = 1000;

/** Holds back Ctrl-C, so that work can end in order. A second one ends the process as usual. */
export class Interrupt {
  /** As shells report the signal, once there has been one. */
  exitCode: number | undefined;
  private readonly listeners: [string, () => void][] = [];

  constructor(private readonly host: Host) {}

  hold(onSignal?: () => void): void {
    for (const signal of SIGNALS) {
      const listener = (): void => {
        this.exitCode ??= 128 + constants.signals[signal];
        setTimeout(() => this.release(), ECHO).unref();
        onSignal?.();
      };
      this.host.on(signal, listener);
      this.listeners.push([signal, listener]);
    }
  }

  release(): void {
    for (const [signal, listener] of this.listeners) this.host.off(signal, listener);
  }
}
