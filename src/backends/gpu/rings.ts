// Ring buffers with the movers and the candidates of the planned steps, which the host works out ahead, like their ticks.
import { clamp } from '../../core/arithmetic.js';
import type { Clock, Tick } from '../../physics/clock.js';
import type { StepParameters } from '../../physics/parameters.js';
import { offersOf } from '../../physics/sources/births.js';
import { mostMovers, moversOf } from '../../physics/surfaces/bodies.js';
import { pack, type Value } from './layout.js';
import { shaders } from './shaders.js';
import { candidateValue, moversValue, offersValue } from './values.js';
import type { Handle } from './workspace.js';

/** The entries of each ring. Where a step needs many, fewer steps are planned ahead. */
const MOST_ENTRIES = 2 ** 17;
export const RINGS = ['movers', 'offers', 'candidates'] as const;
type Ring = (typeof RINGS)[number];

export class Rings {
  /** How many can be planned ahead: a power of two. */
  readonly steps: number;
  /** The entries of one step in each ring. */
  readonly room: Record<Ring, number>;

  constructor(
    private readonly buffers: Record<Ring | 'rings', Handle>,
    private readonly params: StepParameters,
  ) {
    const { bodies, sources } = params;
    const room = (this.room = {
      movers: bodies.length && mostMovers(params) + 1,
      offers: sources.length,
      candidates: sources.reduce((sum, { tries }) => sum + tries, 0),
    });
    const affordable = MOST_ENTRIES / Math.max(room.movers, room.candidates);
    this.steps = 1 << (31 - Math.clz32(clamp(affordable, 1, shaders.drift.constants.TICKS)));
    buffers.rings.set({ steps: this.steps, ...room });
  }

  /** For the step that the clock has just taken. */
  write(clock: Clock, tick: Tick, seed: number): void {
    const { params, room } = this;
    if (room.movers + room.offers === 0) return;
    const movers = moversOf(params, clock);
    const offers = offersOf(params, clock, tick, movers, seed);
    const values: Record<string, Value[]> = {
      movers: moversValue(movers),
      offers: offersValue(offers),
      candidates: offers.flatMap(({ candidates }) => candidates.map(candidateValue)),
    };
    for (const ring of RINGS.filter((name) => room[name] > 0)) {
      const handle = this.buffers[ring];
      const first = ((clock.step - 1) % this.steps) * room[ring];
      handle.writeAt(first * handle.layout.stride!, pack(handle.layout, values[ring]));
    }
  }
}
