import { boolean, optional } from 'valibot';
import {
  whyNotStochastic,
  backendFor,
  gpuOptionKeys,
  threadsSchema,
  type GpuOptions,
} from '../backends/choose.js';
import { WATCH_EVERY } from '../backends/alarm.js';
import type { StageTime } from '../backends/gpu/profile.js';
import type { StageWork } from '../backends/gpu/work.js';
import { clamp } from '../core/arithmetic.js';
import { LIMITS } from '../core/limits.js';
import { METHODS, type Method } from '../core/methods.js';
import { aFunction, keys, listOf, mustBe, oneOf, orNothing, parse, wholeNumber } from '../core/parse.js';
import type { Measurement } from '../measure/measurement.js';
import { openSimulation } from '../simulation/create.js';
import type { Simulation } from '../simulation/simulation.js';
import { checkSource, type Source } from '../simulation/source.js';
import { signalSchema, useUntilAborted } from './abort.js';
import { affordableBruteSteps, bruteTooSlow } from './brute-budget.js';
import { timeSteps } from './timing.js';
import { countWork } from './work.js';
import { timeYardstick, type YardstickTiming } from './yardstick.js';

type Backend = 'gpu' | 'cpu';

export interface BenchOptions extends GpuOptions {
  methods?: Method[];
  backends?: Backend[];
  /** For the CPU. The default suits each count. */
  threads?: number;
  /** Steps in each repeat, and in the warm-up. The default suits the count. */
  steps?: number;
  /** The default is 5. */
  repeats?: number;
  /** Also times each GPU stage, and counts its work. */
  profile?: boolean;
  /** Also times the yardstick beside `grid` on the GPU, where the scene is a plain gas. */
  yardstick?: boolean;
  /** Ends the benchmark, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Told of each run as it ends, before it is compared with that on the other back end. */
  onRun?(run: BenchRun): void;
  /** Told of each run that is left out. */
  onSkip?(skipped: BenchResult['skipped'][number]): void;
}

/** `msPerStep` is the median over the repeats. The counters cover all repeats, and leave out the warm-up. */
export interface BenchRun extends Measurement {
  backend: Backend;
  /** Of the fastest and the slowest repeat. */
  msRange: [number, number];
  /** Whether the adapter runs on the CPU, so that its time says nothing about a GPU. */
  software: boolean;
  /** Of GPU memory. */
  bytesPerDisc?: number;
  stages?: StageTime[];
  work?: StageWork[];
  /** Of a plain step in floats, on the same GPU and discs. */
  yardstick?: YardstickTiming;
  /** Where both back ends ran: the CPU's time over the GPU's, and whether they ended on one hash. */
  speedUp?: number;
  hashesAgree?: boolean;
}

export interface BenchResult {
  runs: BenchRun[];
  skipped: { count: number; method: Method; backend: Backend; reason: string }[];
}

const optionsSchema = keys({
  methods: optional(listOf(oneOf(METHODS), METHODS.length)),
  backends: optional(listOf(oneOf(['gpu', 'cpu']), 2)),
  threads: threadsSchema,
  steps: optional(wholeNumber(1, LIMITS.step)),
  repeats: optional(wholeNumber(1, 1000)),
  profile: optional(boolean(mustBe('true or false'))),
  yardstick: optional(boolean(mustBe('true or false'))),
  signal: signalSchema,
  onRun: orNothing(aFunction<BenchOptions['onRun']>()),
  onSkip: orNothing(aFunction<BenchOptions['onSkip']>()),
  ...gpuOptionKeys,
});

/** Long enough to hide the wait for the GPU's answer, and a few tenths of a second on the CPU. */
const usualSteps = (count: number): number => clamp(Math.round(5e6 / count), 10, 500);

async function time(
  simulation: Simulation,
  steps: number,
  repeats: number,
  { profile, yardstick }: BenchOptions,
): Promise<BenchRun> {
  await simulation.step(steps);
  const since = await simulation.measure();
  const timing = await timeSteps(simulation, steps, repeats);
  const run: BenchRun = {
    ...(await simulation.measure({ since })),
    ...timing,
    backend: simulation.device ? 'gpu' : 'cpu',
    software: simulation.adapter?.software ?? false,
  };
  if (!simulation.device) return run;
  run.bytesPerDisc = simulation.gpuBytes / simulation.count;
  if (yardstick && simulation.method === 'grid')
    run.yardstick = await timeYardstick(simulation, steps, repeats, profile);
  if (!profile) return run;
  // Some stages run once in so many steps.
  const profiled = simulation.method === 'brute' ? 1 : WATCH_EVERY;
  run.stages = await simulation.profile(profiled);
  run.work = await countWork(simulation, profiled);
  return run;
}

/** Times each method on each back end, over the same steps of each source. */
export async function bench(sources: Source | Source[], given: BenchOptions = {}): Promise<BenchResult> {
  const options = parse(optionsSchema, given, 'The options');
  const { methods = METHODS, backends = ['gpu', 'cpu'], repeats = 5, signal } = options;
  const checkedSources = (Array.isArray(sources) ? sources : [sources]).map(checkSource);
  const backend = backends.includes('gpu') ? 'gpu' : 'cpu';
  let device: GPUDevice | undefined;
  // No method is named, as one that cannot take a source is skipped and not refused.
  for (const checked of checkedSources) ({ device } = await backendFor(checked, [], { ...options, backend }));
  const devices = { cpu: undefined, gpu: device };

  const result: BenchResult = { runs: [], skipped: [] };
  for (const { count, soft, unsampled, build } of checkedSources) {
    for (const method of methods) {
      const state = build(method);
      const unfit = method === 'stochastic' && whyNotStochastic({ soft, unsampled });
      const affordable = (backend: Backend): number =>
        unfit
          ? 0
          : method === 'brute'
            ? Math.floor(affordableBruteSteps(count, devices[backend] ?? 'cpu') / (repeats + 1))
            : Infinity;
      const able = backends.filter((backend) => affordable(backend) >= (options.steps ?? 1));
      const steps =
        options.steps ??
        Math.min(usualSteps(count), ...able.map((backend) => Math.ceil(affordable(backend) / 8)));
      const byBackend: Partial<Record<Backend, BenchRun>> = {};
      for (const backend of backends) {
        if (!able.includes(backend)) {
          result.skipped.push({
            count,
            method,
            backend,
            reason: unfit || bruteTooSlow(count, (options.steps ?? 1) * (repeats + 1)),
          });
          options.onSkip?.(result.skipped.at(-1)!);
          continue;
        }
        const run = await useUntilAborted(
          () => openSimulation(state, { device: devices[backend], threads: options.threads }),
          (simulation) => time(simulation, steps, repeats, options),
          signal,
        );
        result.runs.push((byBackend[backend] = run));
        options.onRun?.(run);
      }
      const { cpu, gpu } = byBackend;
      if (!cpu || !gpu) continue;
      for (const run of [cpu, gpu])
        Object.assign(run, { speedUp: cpu.msPerStep / gpu.msPerStep, hashesAgree: cpu.hash === gpu.hash });
    }
  }
  return result;
}
