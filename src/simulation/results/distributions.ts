// The histograms of a run's discs, or of those of one type.
import type { FieldSums } from '../../measure/bins.js';
import type { HistogramOptions } from '../../measure/histogram.js';
import { distanceBins, pairCorrelationOf, type PairCorrelation } from '../../measure/pair-correlation.js';
import { speedBins, speedsOf, type SpeedOptions, type Speeds } from '../../measure/speeds.js';
import type { Run } from '../run.js';

/** The sums of a field with one bin. */
export async function sumsOfType({ engine }: Run, type: number): Promise<Record<keyof FieldSums, bigint>> {
  const whole = { count: 1, width: 2 ** 30 };
  const sums = Object.entries(await engine.sumFields(whole, whole, type));
  return Object.fromEntries(sums.map(([name, [sum]]) => [name, sum])) as Record<keyof FieldSums, bigint>;
}

const countOf = async (run: Run, type?: number): Promise<number> =>
  type === undefined ? run.engine.population.count : Number((await sumsOfType(run, type)).count);

export async function speeds(run: Run, options: SpeedOptions): Promise<Speeds> {
  const { engine, scales } = run;
  const bins = await speedBins(options, scales, async () => (await engine.totals()).state.fastest);
  return speedsOf(
    await engine.countSpeeds(bins, options.type),
    await countOf(run, options.type),
    bins,
    scales,
  );
}

export async function pairCorrelation(run: Run, options: HistogramOptions): Promise<PairCorrelation> {
  const { engine, scales } = run;
  const bins = distanceBins(options, scales, engine.clock);
  const counts = await engine.countDistances(bins, options.type);
  return pairCorrelationOf(counts, await countOf(run, options.type), bins, scales, engine.clock);
}
