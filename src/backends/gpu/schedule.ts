import { tick, type Clock } from '../../physics/clock.js';
import type { StepParameters } from '../../physics/parameters.js';
import { layoutOf, writeValue } from './layout.js';
import type { Rings } from './rings.js';
import { shaders } from './shaders.js';
import { tickValue } from './values.js';
import type { Handle } from './workspace.js';

const LAYOUT = layoutOf(shaders.drift, 'ticks');
/** How many steps can be planned ahead. */
export const { TICKS } = shaders.drift.constants;

/** Keeps the GPU's ring of ticks filled, from one set of parameters. The GPU runs no step beyond them. */
export class Schedule {
  private readonly ring = new DataView(new ArrayBuffer(LAYOUT.size));
  private readonly ahead: Clock;

  constructor(
    private readonly ticks: Handle,
    private readonly clock: Clock,
    private readonly params: StepParameters,
    private readonly seed: number,
    private readonly rings?: Rings,
  ) {
    this.ahead = structuredClone(clock);
    ticks.write(this.ring.buffer);
  }

  /** Plans the steps up to `step`, as far as the ring holds them. */
  planTo(step: number): void {
    const { ahead, ring } = this;
    const end = Math.min(step, this.clock.step + (this.rings?.steps ?? TICKS));
    if (ahead.step >= end) return;
    while (ahead.step < end) {
      const at = (ahead.step % TICKS) * LAYOUT.stride!;
      const next = tick(ahead, this.params, this.seed);
      writeValue(ring, at, LAYOUT.element!, tickValue(next));
      this.rings?.write(ahead, next, this.seed);
    }
    this.ticks.write(ring.buffer);
  }

  /** Brings the clock to where the GPU stands, of which it knows the low 32 bits. */
  catchUp(step: number): void {
    while (this.clock.step >>> 0 !== step && this.clock.step < this.ahead.step)
      tick(this.clock, this.params, this.seed);
  }
}
