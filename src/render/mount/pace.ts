// Keeps a run in real time where the machine can, and the page responsive where it cannot.
import type { Simulation } from '../../simulation/simulation.js';

/** A longer wait between two frames is not made up for. */
const LONGEST_FRAME_MS = 120;
const STEPPING_MS = 30;
const FIRST_STEPS = 8;

export class Pace {
  private lastFrameAt?: number;
  /** In milliseconds: what each frame is given, and what they have been given too little. */
  private usual = 0;
  private owed = 0;
  private mostSteps = FIRST_STEPS;
  /** No call has been quicker, so that much may be mere waiting for a GPU's answer. */
  private quickest = Infinity;

  /** The time until the next frame does not count. */
  rest(): void {
    this.lastFrameAt = undefined;
  }

  /** Runs for the time since the last frame, or for as many steps as fit one. */
  async advance(simulation: Simulation, frameAt: number, timeScale: number): Promise<void> {
    const waited = Math.min(frameAt - (this.lastFrameAt ?? frameAt), LONGEST_FRAME_MS);
    this.lastFrameAt = frameAt;
    const started = performance.now();
    const steps = await simulation.advance((timeScale * this.evened(waited)) / 1000, {
      mostSteps: this.mostSteps,
    });
    if (steps === 0) return;
    // A browser's clock is coarse, and may not have moved.
    const took = Math.max(performance.now() - started, 1);
    this.quickest = Math.min(this.quickest, took);
    this.mostSteps = Math.ceil((steps * (STEPPING_MS + this.quickest)) / took);
  }

  /** A run records each `advance`, and equal ones in a row as one. So a clock's jitter is saved up, and paid seldom. */
  private evened(waited: number): number {
    this.owed += waited - this.usual;
    if (Math.abs(this.owed) <= this.usual / 4) return this.usual;
    const due = Math.max(0, this.usual + this.owed);
    [this.usual, this.owed] = [waited, 0];
    return due;
  }
}
