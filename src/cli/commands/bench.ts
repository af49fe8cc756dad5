import { Option } from 'commander';
import { LIMITS, METHODS, bench, openDevice, type BenchResult, type Method } from '../../node.js';
import { EXIT, blameRun, isMissingGpu, refusal } from '../errors.js';
import { flag, jsonFlag, oneOf, setOf, threadsFlag, whole } from '../flags.js';
import { inputFlags, type InputFlags } from '../input/flags.js';
import { loadInput, type Input } from '../input/load.js';
import { Interrupt } from '../interrupt.js';
import { noteUnusedAdapter } from '../open.js';
import { assertWritable, replaceFile } from '../outputs/whole-file.js';
import { isPlot, svgOf } from '../plots/figure.js';
import { timesFigure } from '../plots/times.js';
import { Progress } from '../progress.js';
import type { Terminal } from '../terminal.js';
import { counted } from '../text.js';
import { csvOf, notesOf, profileOf, timesOf } from './bench-report.js';
import type { Subcommand } from './subcommand.js';

type Backend = 'gpu' | 'cpu';

interface BenchFlags extends InputFlags {
  counts?: number[];
  methods?: Method[];
  backends?: Backend[];
  threads?: number;
  steps?: number;
  repeats: number;
  profile?: boolean;
  json?: boolean;
  out?: string;
}

/** Both, unless there is no GPU and no flag asks for one. */
async function chooseBackends(
  { backends, adapter, profile }: BenchFlags,
  terminal: Terminal,
): Promise<Backend[]> {
  if (backends && !backends.includes('gpu')) {
    if (profile) throw refusal('--profile times the stages on the GPU, which --backends leaves out.');
    noteUnusedAdapter(adapter, terminal);
  }
  if (backends) return backends;
  try {
    await openDevice({ adapter });
    return ['gpu', 'cpu'];
  } catch (error) {
    if (!isMissingGpu(error) || adapter || profile) throw error;
    terminal.note(`Timing only the CPU. ${error.message}`);
    return ['cpu'];
  }
}

async function print(result: BenchResult, { json, repeats }: BenchFlags, terminal: Terminal): Promise<void> {
  const { runs } = result;
  for (const { warnings } of runs) terminal.warn(warnings);
  const notes = notesOf(result, repeats);
  if (!json) return terminal.printLines([...timesOf(runs), ...runs.flatMap(profileOf), ...notes]);
  for (const note of notes) terminal.note(note);
  await terminal.printJson(result);
}

function checkOut(path: string, input: Input): void {
  if (!/\.(csv|svg)$/i.test(path)) throw refusal(`--out ${path} must end in .csv or .svg.`);
  if (input.isAt(path)) throw refusal(`${path} is the input, which these times would replace.`);
  assertWritable(path);
}

async function report(result: BenchResult, flags: BenchFlags, terminal: Terminal): Promise<void> {
  const [{ out }, { runs }] = [flags, result];
  await print(result, flags, terminal);
  if (out && runs.length > 0) replaceFile(out, isPlot(out) ? [await svgOf(timesFigure(runs))] : csvOf(runs));
}

export const benchCommand: Subcommand<BenchFlags> = {
  name: 'bench',
  summary: 'time the methods on the GPU and the CPU',
  input: { default: 'gas' },
  flags: () => [
    flag('--counts <n,n>', 'the numbers of discs to time', setOf(whole(1, LIMITS.discs))).conflicts('count'),
    flag('--methods <m,m>', `any of ${METHODS.join(', ')} (default: all)`, setOf(oneOf(METHODS))),
    flag('--backends <b,b>', 'gpu, cpu or both (default: both)', setOf(oneOf(['gpu', 'cpu']))),
    threadsFlag(),
    flag('--steps <n>', 'steps in each repeat (default: fewer for more discs)', whole(1)),
    flag('--repeats <n>', 'timed repeats, after one warm-up', whole(1, 1000)).default(5),
    new Option('--profile', 'also time each stage on the GPU'),
    new Option('--out <file>', 'the times as a table (.csv) or a plot (.svg)'),
    jsonFlag(),
    ...inputFlags(),
  ],

  async action(flags, terminal, name) {
    const { counts = [flags.count], methods = [...METHODS], steps, repeats, profile, adapter, out } = flags;
    const input = await loadInput(name, flags, terminal);
    if (out !== undefined) checkOut(out, input);
    const backends = await chooseBackends(flags, terminal);
    const engine = { adapter, backend: backends.includes('gpu') ? 'gpu' : 'cpu' } as const;
    const sources = await Promise.all(counts.map((count) => input.source(engine, count)));
    const progress = new Progress(terminal.host.stderr, 'runs');
    const total = sources.length * methods.length * backends.length;
    // Gathered as the runs end, so that those which are done outlast a Ctrl-C or a failure.
    const result: BenchResult = { runs: [], skipped: [] };
    const { runs, skipped } = result;
    const interrupt = new Interrupt(terminal.host);
    try {
      await bench(sources, {
        methods,
        backends,
        threads: flags.threads,
        steps,
        repeats,
        profile,
        yardstick: true,
        adapter,
        signal: interrupt.signal,
        onRun(run) {
          if (runs.push(run) === 1) interrupt.hold();
          progress.update(runs.length + skipped.length, total);
        },
        onSkip: (run) => skipped.push(run),
      }).finally(() => progress.hide());
    } catch (error) {
      if (!interrupt.exitCode) {
        if (runs.length > 0) await report(result, flags, terminal);
        await blameRun(error, sources, engine);
      }
      terminal.note(`Interrupted after ${runs.length} of ${counted(total - skipped.length, 'run')}.`);
    } finally {
      interrupt.release();
    }
    await report(result, flags, terminal);
    return runs.some(({ hashesAgree }) => hashesAgree === false) ? EXIT.failed : interrupt.exitCode;
  },
};
