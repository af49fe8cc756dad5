// The hits of a run as users see them.
import * as v from 'valibot';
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

export function hitFilterFor(
  options: boolean | HitOptions | undefined,
  { perMass, perSpeed }: Units,
): HitFilter | undefined {
  if (!options) return undefined;
  const { types = [], minImpulse = 0 } = options === true ? {} : options;
  return { types, leastImpulse: Math.min(2 ** 53, Math.ceil(minImpulse * perMass * perSpeed)) };
}

/** `step` is where the run stands. */
export function hitsOf({ words, dropped }: HitRecords, step: number, { units, setup }: Frame): Hits {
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
