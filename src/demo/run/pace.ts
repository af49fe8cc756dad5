// How many steps go into a frame: enough for a lively picture, and no more than there is time for.
import type { Settings } from '../../index.js';
import { TOP_SPEED } from './simulation-proxy.js';

const FRAME_MS = 1000 / 60;
/** The share of a frame that steps may take. */
export const STEPPING_MS = 10;
/** A replay shows its progress about this often, and Pause waits no longer. */
const RUSH_MS = 150;
/** A usual disc crosses the box in this many frames. */
const FRAMES_TO_CROSS = 800;
/** And it moves at least this many radii in each. */
const LEAST_MOVE = 0.1;
/** And at most this many under the magnifier, where its collisions are to be seen. */
const MOST_MOVE_CLOSE_UP = 0.5;
const MOST_STEPS = 1000;

export class Pace {
  private affordable = 1;
  /** The time of the quickest batch, which may all be the wait for the GPU's answer. */
  private quickest = Infinity;
  private lastAt = 0;
  /** The usual time between two batches. */
  private gap = 0;
  private endedAt = NaN;

  constructor(private readonly now = () => performance.now()) {}

  /** For the frame that begins now. */
  stepsFor({ box, radii, dt }: Settings, topSpeed: number, isCloseUp = false): number {
    const now = this.now();
    const frames = Math.min(2 * RUSH_MS, now - this.lastAt) / FRAME_MS;
    this.lastAt = now;
    const lively = Math.max(LEAST_MOVE * radii.mean, Math.max(box.width, box.height) / FRAMES_TO_CROSS);
    const move = isCloseUp ? Math.min(lively, MOST_MOVE_CLOSE_UP * radii.mean) : lively;
    const wanted = Math.round((frames * move * TOP_SPEED) / topSpeed / dt);
    return Math.max(1, Math.min(wanted, this.most, MOST_STEPS));
  }

  get most(): number {
    return Math.floor(this.affordable);
  }

  took(steps: number, milliseconds: number, rushing: boolean): void {
    // Firefox answers from a timer, so one lucky answer must not hold later batches down to a single step.
    this.quickest = steps === 1 ? milliseconds : Math.min(this.quickest, milliseconds);
    const gap = this.now() - milliseconds - this.endedAt;
    this.endedAt = this.now();
    // A longer gap was a pause.
    if (gap < 3 * RUSH_MS) this.gap += (gap - this.gap) / 4;
    // Where frames come late in any case, steps keep their share of the time.
    const share = Math.min(RUSH_MS, 1.5 * (this.gap - FRAME_MS));
    const budget = Math.max(rushing ? RUSH_MS : STEPPING_MS, share, 1.5 * this.quickest);
    const fitting = (steps * budget) / Math.max(milliseconds, 0.1);
    // It grows by at least a step where there was time to spare, as the wait does not grow with the steps.
    const next = milliseconds < 0.8 * budget ? Math.max(fitting, steps + 1) : fitting;
    this.affordable = Math.max(1, Math.min(4 * steps, (this.affordable + next + 1) / 2));
  }
}
