// The measurements that only some plots and overlays show.
import type { Fields, Simulation, Vector } from '../../index.js';
import type { Census } from './census.js';

export interface ExtraWants {
  /** Columns and rows: for an overlay, for a plot along one axis, and for that of the discs of type 0. */
  fields?: Vector;
  profile?: Vector;
  profileOfFirst?: Vector;
  /** The types whose discs are counted. */
  counts?: number[];
  crystallinity?: boolean;
  strays?: boolean;
}

export interface Extras {
  fields?: Fields;
  profile?: Fields;
  profileOfFirst?: Fields;
  counts?: number[];
  /** The mean of |ψ6|, and the size of the mean of ψ6. */
  crystallinity?: number[];
  /** For each type, the mean squared displacement since the run's start. */
  strays?: Map<number, number>;
}

const mean = (values: number[] | Float64Array): number =>
  (values as number[]).reduce((sum, value) => sum + value, 0) / (values.length || 1);

async function straysOf(simulation: Simulation, { origins }: Census): Promise<Extras['strays']> {
  const { id, type, x, y } = await simulation.read({ unwrap: true });
  const squares = new Map<number, number[]>();
  for (let i = 0; i < id.length; i++) {
    const from = origins.get(id[i]);
    if (!from) continue;
    if (!squares.has(type[i])) squares.set(type[i], []);
    squares.get(type[i])!.push((x[i] - from[0]) ** 2 + (y[i] - from[1]) ** 2);
  }
  return new Map([...squares].map(([type, values]) => [type, mean(values)]));
}

export async function extras(simulation: Simulation, census: Census, wants: ExtraWants): Promise<Extras> {
  const { fields, profile, profileOfFirst, counts, crystallinity, strays } = wants;
  const countOf = async (type: number): Promise<number> => (await simulation.measure({ type })).count;
  const order = crystallinity ? await simulation.bondOrder() : undefined;
  return {
    fields: fields && (await simulation.fields({ bins: fields })),
    profile: profile && (await simulation.fields({ bins: profile })),
    profileOfFirst: profileOfFirst && (await simulation.fields({ bins: profileOfFirst, type: 0 })),
    counts: counts && (await Promise.all(counts.map(countOf))),
    crystallinity: order && [mean(order.local), order.global],
    strays: strays ? await straysOf(simulation, census) : undefined,
  };
}
