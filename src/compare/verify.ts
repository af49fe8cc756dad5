import { optional } from 'valibot';
import {
  whyNotStochastic,
  backendFor,
  gpuOptionKeys,
  threadsSchema,
  type GpuOptions,
} from '../backends/choose.js';
import { badInput } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { METHODS, type BackendName, type Method } from '../core/methods.js';
import { aFunction, keys, listOf, oneOf, orNothing, parse, wholeNumber } from '../core/parse.js';
import type { Measurement } from '../measure/measurement.js';
import { isSame } from '../scene/state.js';
import { openSimulation } from '../simulation/create.js';
import type { Simulation } from '../simulation/simulation.js';
import { checkSource, type Source } from '../simulation/source.js';
import { signalSchema, useUntilAborted } from './abort.js';
import { affordableBruteSteps, bruteTooSlow } from './brute-budget.js';

export interface VerifyOptions extends GpuOptions {
  /** The default is 100. */
  steps?: number;
  /** The default is all four, less brute force where it would take minutes, and the stochastic one where contacts are soft. */
  methods?: Method[];
  /** Ends the comparison, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** For the CPU back end. */
  threads?: number;
  /** Told of each of `runs` as it ends, and of how many there will be. */
  onRun?(run: Measurement, total: number): void;
}

export interface Difference {
  /** The two runs, such as "grid on the CPU". */
  between: [string, string];
  /** The first step after which they differ. */
  step: number;
  /** The lowest id of a disc that differs then, or null where only counters do. */
  disc: number | null;
  /** The keys of their measurements that differ then. */
  keys: string[];
}

export interface Verdict {
  /** Also false where the device failed its known-answer test. */
  same: boolean;
  /** For each method, its run on the CPU and then that on the GPU. */
  runs: Measurement[];
  /** For each method, its run on the reference. */
  references: Measurement[];
  differences: Difference[];
  skipped: { method: Method; reason: string }[];
}

const optionsSchema = keys({
  steps: optional(wholeNumber(0, LIMITS.step)),
  methods: optional(listOf(oneOf(METHODS), METHODS.length)),
  threads: threadsSchema,
  signal: signalSchema,
  onRun: orNothing(aFunction<VerifyOptions['onRun']>()),
  ...gpuOptionKeys,
});

const SAME_IN_EXACT_METHODS = [
  'hash',
  'contacts',
  'collisions',
  'wallCollisions',
  'added',
  'removed',
  'kineticEnergy',
  'rotationalEnergy',
  'coordination',
  'compressibility',
  'wallPressure',
  'wallShear',
  'wallHeat',
  'obstacleForces',
  'obstacleTorques',
  'potentialEnergy',
] as const;
const SAME_IN_ONE_METHOD = [...SAME_IN_EXACT_METHODS, 'checks', 'rebuilds'] as const;

const PLACES = { gpu: 'GPU', cpu: 'CPU', reference: 'reference' };

const differingKeys = (a: Measurement, b: Measurement): string[] =>
  (a.method === b.method ? SAME_IN_ONE_METHOD : SAME_IN_EXACT_METHODS).filter(
    (key) => !isSame(a[key], b[key]),
  );

async function firstDifferingDisc(a: Simulation, b: Simulation): Promise<number | null> {
  const [one, other] = [await a.read(), await b.read()];
  const index = one.id.findIndex((_, i) =>
    (['x', 'y', 'vx', 'vy', 'spin', 'angle'] as const).some((key) => one[key]?.[i] !== other[key]?.[i]),
  );
  return index < 0 ? null : one.id[index];
}

/** Repeats two runs that ended differently, side by side, until they part. */
async function locate(
  open: (method: Method, backend: BackendName) => Promise<Simulation>,
  ends: [Measurement, Measurement],
  signal: AbortSignal | undefined,
): Promise<Difference> {
  const between = ends.map(({ method, backend }) => `${method} on the ${PLACES[backend]}`) as [
    string,
    string,
  ];
  const both: Simulation[] = [];
  try {
    for (const { method, backend } of ends) both.push(await open(method, backend));
    for (;;) {
      signal?.throwIfAborted();
      const [a, b] = [await both[0].measure(), await both[1].measure()];
      const keys = differingKeys(a, b);
      if (keys.length > 0)
        return { between, step: a.step, disc: await firstDifferingDisc(both[0], both[1]), keys };
      // A difference that a data race caused need not come back.
      if (a.step === ends[0].step) return { between, step: a.step, disc: null, keys: differingKeys(...ends) };
      await Promise.all(both.map((simulation) => simulation.step()));
    }
  } finally {
    for (const simulation of both) simulation.destroy();
  }
}

/** Runs every method on every back end. All back ends must agree, and so must the exact methods. */
export async function verify(source: Source, given: VerifyOptions = {}): Promise<Verdict> {
  const options = parse(optionsSchema, given, 'The options');
  const { steps = 100, methods: chosen } = options;
  const { count, soft, unsampled, build } = checkSource(source);
  const unfit = whyNotStochastic({ soft, unsampled });
  const leavesBrute = !chosen && affordableBruteSteps(count, 'reference') < Math.max(1, steps);
  const skipped: Verdict['skipped'] = [
    ...(leavesBrute ? [{ method: 'brute' as const, reason: bruteTooSlow(count, steps) }] : []),
    ...(unfit && !chosen ? [{ method: 'stochastic' as const, reason: unfit }] : []),
  ];
  const methods = chosen ?? METHODS.filter((method) => !skipped.some((left) => left.method === method));
  if (methods.length === 0) throw badInput('methods is empty, so nothing would be compared.');
  const device = (await backendFor({ count, soft }, methods, { ...options, backend: 'gpu' })).device!;

  const open = (method: Method, backend: BackendName): Promise<Simulation> =>
    openSimulation(build(method), {
      backend,
      threads: options.threads,
      device: backend === 'gpu' ? device : undefined,
    });
  const measure = (method: Method, backend: BackendName): Promise<Measurement> =>
    useUntilAborted(
      () => open(method, backend),
      (simulation) => simulation.step(steps).then(() => simulation.measure()),
      options.signal,
    );

  const runs: Measurement[] = [];
  const references: Measurement[] = [];
  for (const method of methods) {
    for (const backend of ['cpu', 'gpu'] as const) {
      runs.push(await measure(method, backend));
      options.onRun?.(runs.at(-1)!, 2 * methods.length);
    }
    references.push(await measure(method, 'reference'));
  }

  const onCpu = runs.filter(({ backend }) => backend === 'cpu');
  const [first, ...exact] = onCpu.filter(({ method }) => method !== 'stochastic');
  const comparisons = [
    ...onCpu.map((run, k): [Measurement, Measurement] => [run, runs[2 * k + 1]]),
    ...onCpu.map((run, k): [Measurement, Measurement] => [references[k], run]),
    ...exact.map((run): [Measurement, Measurement] => [first, run]),
  ];
  const differences = [];
  for (const ends of comparisons)
    if (differingKeys(...ends).length > 0) differences.push(await locate(open, ends, options.signal));
  const inexact = runs.some(({ warnings }) => warnings.some(({ code }) => code === 'inexact-device'));
  return { same: differences.length === 0 && !inexact, runs, references, differences, skipped };
}
