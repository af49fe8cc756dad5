// Times every method on each back end over growing counts, within what a visitor will wait for.
import { LIMITS, METHODS, type BenchResult, type BenchRun, type Method } from '../../index.js';
import type { BackendChoice } from '../link/recipe.js';
import type { Backend } from '../run/backend.js';
import type { WorkerCalls } from '../run/worker/calls.js';
import { brief, grouped } from '../ui/format.js';

const COUNTS = [100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 4_000_000];
const REPEATS = 3;
const REPEAT_MS = 80;
const SLOWEST_STEP_MS = 1200;
const FIRST_STEPS = 20;
/** Over more steps the largest runs would take long to no purpose. */
const MOST_STEPS = 500;

export const countsUpTo = (most: number): number[] => [...COUNTS.filter((count) => count < most), most];

export const runOf = (
  { runs }: BenchResult,
  count: number,
  method: Method,
  backend: BackendChoice,
): BenchRun | undefined =>
  runs.find((run) => run.count === count && run.method === method && run.backend === backend);

/** The milliseconds that a step will take at most, going by the largest run so far. */
function expectedMs(
  { runs }: BenchResult,
  count: number,
  method: Method,
  backend: BackendChoice,
): number | undefined {
  const last = runs.findLast((run) => run.method === method && run.backend === backend);
  return last && last.msPerStep * (count / last.count) ** (method === 'brute' ? 2 : 1);
}

function reasonToSkip(
  results: BenchResult,
  count: number,
  method: Method,
  { name: backend, most, holder }: Backend,
): string | undefined {
  if (count > most) return `${holder} holds at most ${grouped(most)} discs`;
  if (method === 'brute' && count > LIMITS.bruteDiscs)
    return `brute force takes at most ${grouped(LIMITS.bruteDiscs)} discs`;
  const ms = expectedMs(results, count, method, backend) ?? 0;
  return ms > SLOWEST_STEP_MS
    ? `a step would take about ${brief(Number((ms / 1000).toPrecision(2)))} s`
    : undefined;
}

const stepsFor = (ms: number | undefined): number =>
  ms === undefined ? FIRST_STEPS : Math.min(MOST_STEPS, Math.ceil(REPEAT_MS / ms));

/** The count from which the GPU stays ahead, read off straight lines on log axes. */
export function crossover(
  results: BenchResult,
  method: Method,
): { count: number; ms: number; fromStart: boolean } | undefined {
  const pairs = results.runs.filter(
    (run) => run.method === method && run.backend === 'gpu' && run.speedUp !== undefined,
  );
  const behind = pairs.findLastIndex(({ speedUp }) => speedUp! <= 1);
  const [before, after] = [pairs[behind], pairs[behind + 1]];
  if (!after) return undefined;
  if (!before) return { count: after.count, ms: after.msPerStep, fromStart: true };
  const part = Math.log(before.speedUp!) / Math.log(before.speedUp! / after.speedUp!);
  const along = (key: 'count' | 'msPerStep'): number => before[key] * (after[key] / before[key]) ** part;
  return { count: along('count'), ms: along('msPerStep'), fromStart: false };
}

/** Adds to `results`, and yields before each count and method. */
export async function* race(
  worker: Pick<WorkerCalls, 'build' | 'bench'>,
  available: Backend[],
  counts: number[],
  results: BenchResult,
): AsyncGenerator<{ count: number; method: Method }> {
  for (const count of counts) {
    let checkpoint: Uint8Array | undefined;
    for (const method of METHODS) {
      yield { count, method };
      const able = available.filter((backend) => {
        const reason = reasonToSkip(results, count, method, backend);
        if (reason) results.skipped.push({ count, method, backend: backend.name, reason });
        return !reason;
      });
      if (able.length === 0) continue;
      checkpoint ??= (
        await worker.build({ preset: 'gas', options: { count } }, ['grid'], { most: count, holder: '' })
      ).checkpoints.exact;
      const time = (backends: BackendChoice[], steps: number): ReturnType<WorkerCalls['bench']> =>
        worker.bench(checkpoint!, { methods: [method], backends, steps, repeats: REPEATS, yardstick: true });

      // Equal steps, so that the hashes can be compared.
      const backends = able.map(({ name }) => name);
      const steps = Math.min(
        ...backends.map((backend) => stepsFor(expectedMs(results, count, method, backend))),
      );
      const { runs, skipped } = await time(backends, steps);
      // Over too few steps a GPU's time is mostly the wait for its answer, and a CPU's that of compiling.
      for (const run of runs) {
        for (let taken = steps; stepsFor(run.msPerStep) > 1.5 * taken;) {
          taken = stepsFor(run.msPerStep);
          const [{ msPerStep, msRange, yardstick } = run] = (await time([run.backend], taken)).runs;
          Object.assign(run, { msPerStep, msRange, yardstick });
        }
      }
      const [gpu, cpu] = ['gpu', 'cpu'].map((backend) => runs.find((run) => run.backend === backend));
      if (gpu && cpu) gpu.speedUp = cpu.speedUp = cpu.msPerStep / gpu.msPerStep;
      results.runs.push(...runs);
      results.skipped.push(...skipped);
    }
  }
}
