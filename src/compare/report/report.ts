// What a user can send of their GPU: whether it is exact, and where its time goes.
import { version } from '../../../package.json';
import { deviceFor, gpuOptionKeys, type GpuOptions } from '../../backends/choose.js';
import type { Method } from '../../core/methods.js';
import { aFunction, keys, orNothing, parse } from '../../core/parse.js';
import { presets } from '../../scene/presets/index.js';
import { gpuInfo, type GpuInfo } from '../../simulation/info.js';
import { signalSchema } from '../abort.js';
import { bench, type BenchRun } from '../bench.js';
import { verify, type Difference } from '../verify.js';
import { wrongReadings } from './readings.js';
import { trials } from './scenes.js';

export interface ReportOptions extends GpuOptions {
  signal?: AbortSignal;
  /** Told what is about to be done, and how many parts of how many are finished. */
  onPart?(name: string, done: number, total: number): void;
}

export interface Report {
  /** Of jostle2d. */
  version: string;
  gpu: GpuInfo;
  /** Whether the GPU passed every check. */
  same: boolean;
  scenes: {
    name: string;
    count: number;
    methods: Method[];
    steps: number;
    same: boolean;
    differences: Difference[];
  }[];
  /** Calls such as `fields` whose answers differ from the CPU's. */
  wrongReadings: string[];
  /** Of `gas` at `dt` 0.1 on the GPU. */
  runs: BenchRun[];
}

const optionsSchema = keys({
  signal: signalSchema,
  onPart: orNothing(aFunction<ReportOptions['onPart']>()),
  ...gpuOptionKeys,
});

type Timed = [count: number, methods: Method[], steps: number];
const WITH_CELLS: Method[] = ['grid', 'neighbors', 'stochastic'];
const ON_HARDWARE: Timed[] = [
  [10_000, [...WITH_CELLS, 'brute'], 500],
  [100_000, ['brute'], 3],
  [1_000_000, WITH_CELLS, 50],
  [4_000_000, ['grid'], 20],
];
const ON_SOFTWARE: Timed[] = [[10_000, WITH_CELLS, 20]];

/** Takes up to two minutes. `reportMarkdown` makes text of it. */
export async function report(given: ReportOptions = {}): Promise<Report> {
  const { signal, onPart, ...options } = parse(optionsSchema, given, 'The options');
  const device = await deviceFor(options);
  const gpu = await gpuInfo({ device });
  const [checked, timed] = [trials(), gpu.software ? ON_SOFTWARE : ON_HARDWARE];
  let done = 0;
  const begin = (name: string): void => onPart?.(name, done++, checked.length + 1 + timed.length);

  const scenes = [];
  for (const { name, scene, methods, steps } of checked) {
    begin(name);
    const { same, differences, runs } = await verify(scene, { methods, steps, device, signal });
    scenes.push({ name, count: runs[0].count, methods, steps, same, differences });
  }
  begin('measurements');
  const readings = await wrongReadings(device);
  const runs = [];
  for (const [count, methods, steps] of timed) {
    begin('timings');
    const settings = { methods, steps, repeats: 3, profile: gpu.timestamps, yardstick: true, device, signal };
    runs.push(...(await bench(presets.gas({ count, dt: 0.1 }), { ...settings, backends: ['gpu'] })).runs);
  }
  const same = scenes.every(({ same }) => same) && readings.length + gpu.failedTests.length === 0;
  return { version, gpu, same, scenes, wrongReadings: readings, runs };
}
