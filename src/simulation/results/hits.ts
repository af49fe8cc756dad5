// The hits of a run as users see them.
import * as v from 'valibot';
import type { Engine } from '../../backends/engine.js';
import { LARGEST_ID, LIMITS } from '../../core/limits.js';
import { keys, listOf, mustBe, notNegative, wholeNumber } from '../../core/parse.js';
import { DISC, HIT, HIT_WORDS, KIND_SHIFT, type HitFilter, type HitRecords } from '../../physics/hits.js';
import { userPosition, type Frame, type Units } from '../../scene/units.js';

export interface HitOptions {
  /** Only the hits of a disc that has one of these. */
  types?: number[];
  minImpulse?: number;
}

/** In the order of step, kind, i and j. */
export interface Hits {
  /** The steps that were done once it had happened. */
  step: Float64Array;
  /** 0 for two discs, 1 where `j` is an obstacle's index, and 2 where it is a wall: left, right, bottom, top. */
  kind: Uint8Array;
  /** A disc's id: of two, the lower. */
  i: Uint32Array;
  j: Uint32Array;
  /** Where they touched. */
  x: Float64Array;
  y: Float64Array;
  /** The momentum that changed hands along the normal. */
  impulse: Float64Array;
  /** Hits that were too many to keep. */
  dropped: number;
}

const filterSchema = keys({
  types: v.optional(
    v.pipe(listOf(wholeNumber(0, LARGEST_ID), LIMITS.hitTypes), v.minLength(1, mustBe('one type or more'))),
  ),
  minImpulse: v.optional(notNegative),
});

export const hitsSchema = v.optional(
  v.lazy((input) =>
    typeof input === 'object' ? filterSchema : v.boolean(mustBe('true, false or { types, minImpulse }')),
  ),
);

/** `step` is where the run stands. */
function hitsOf({ words, dropped }: HitRecords, step: number, { units, setup }: Frame): Hits {
  const count = words.length / HIT_WORDS;
  const column = (value: (at: number) => number): Float64Array =>
    new Float64Array(count).map((_, k) => value(HIT_WORDS * k));
  const id = (at: number, word: number): number => words[at + word] >>> 0;
  const kind = (at: number): number => words[at + HIT.mass] >> KIND_SHIFT;
  const place = (at: number, axis: 0 | 1): number => {
    const [{ size, periodic }, whole] = [axis ? setup.box.y : setup.box.x, words[at + HIT.x + axis]];
    return userPosition(units, axis, periodic ? ((whole % size) + size) % size : whole);
  };
  const columns = {
    step: column((at) => step - ((step - words[at + HIT.stepNumber]) >>> 0)),
    kind: column(kind),
    i: column((at) => Math.min(id(at, HIT.i), kind(at) === DISC ? id(at, HIT.j) : Infinity)),
    j: column((at) => Math.max(id(at, HIT.j), kind(at) === DISC ? id(at, HIT.i) : 0)),
    x: column((at) => place(at, 0)),
    y: column((at) => place(at, 1)),
    impulse: column(
      (at) =>
        ((words[at + HIT.mass] % 2 ** KIND_SHIFT) * words[at + HIT.change]) / units.perMass / units.perSpeed,
    ),
  };
  const keys = Object.values(columns);
  const order = Uint32Array.from({ length: count }, (_, k) => k).sort((a, b) => {
    for (const key of keys) if (key[a] !== key[b]) return key[a] - key[b];
    return 0;
  });
  const [steps, kinds, i, j, x, y, impulse] = keys.map((key) => key.map((_, k) => key[order[k]]));
  return {
    step: steps,
    kind: new Uint8Array(kinds),
    i: new Uint32Array(i),
    j: new Uint32Array(j),
    x,
    y,
    impulse,
    dropped,
  };
}

function joined(first: Hits, second: Hits): Hits {
  const count = first.step.length;
  if (count + second.step.length > LIMITS.hits)
    return { ...first, dropped: first.dropped + second.dropped + second.step.length };
  const column = <Name extends Exclude<keyof Hits, 'dropped'>>(name: Name): [Name, Hits[Name]] => {
    const both = new (first[name].constructor as new (length: number) => Hits[Name])(
      count + second.step.length,
    );
    both.set(first[name]);
    both.set(second[name], count);
    return [name, both];
  };
  const columns = (['step', 'kind', 'i', 'j', 'x', 'y', 'impulse'] as const).map(column);
  return { ...first, ...Object.fromEntries(columns), dropped: first.dropped + second.dropped };
}

export class HitReader {
  /** The back end reads it at each load. */
  readonly filter: HitFilter;
  private readonly minImpulse: number;
  /** Those from before the run was rescaled. */
  private earlier?: Hits;

  constructor(options: true | HitOptions, units: Units) {
    const { types = [], minImpulse = 0 } = options === true ? {} : options;
    this.minImpulse = minImpulse;
    this.filter = { types, leastImpulse: this.leastImpulse(units) };
  }

  /** All since the last call. */
  async take(engine: Engine, frame: Frame): Promise<Hits> {
    const [{ earlier }, hits] = [this, hitsOf(await engine.takeHits(), engine.clock.step, frame)];
    this.earlier = undefined;
    return earlier ? joined(earlier, hits) : hits;
  }

  /** Before the back end is loaded in other units. */
  async rescale(engine: Engine, from: Frame, to: Units): Promise<void> {
    this.earlier = await this.take(engine, from);
    this.filter.leastImpulse = this.leastImpulse(to);
  }

  private leastImpulse({ perMass, perSpeed }: Units): number {
    return Math.min(2 ** 53, Math.ceil(this.minImpulse * perMass * perSpeed));
  }
}
