import { Option } from 'commander';
import { LIMITS, METHODS, bench, openDevice, type Method } from '../../node.js';
import { EXIT, blameRun, isMissingGpu, refusal } from '../errors.js';
import { flag, jsonFlag, oneOf, setOf, whole } from '../flags.js';
import { inputFlags, type InputFlags } from '../input/flags.js';
import { loadInput } from '../input/load.js';
import { noteUnusedAdapter } from '../open.js';
import { Progress } from '../progress.js';
import type { Terminal } from '../terminal.js';
import { notesOf, profileOf, timesOf } from './bench-report.js';
import type { Subcommand } from './subcommand.js';

type Backend = 'gpu' | 'cpu';

interface BenchFlags extends InputFlags {
  counts?: number[];
  methods?: Method[];
  backends?: Backend[];
  steps?: number;
  repeats: number;
  profile?: boolean;
  json?: boolean;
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

export const benchCommand: Subcommand<BenchFlags> = {
  name: 'bench',
  summary: 'time the methods on the GPU and the CPU',
  input: { default: 'gas' },
  flags: () => [
    flag('--counts <n,n>', 'the numbers of discs to time', setOf(whole(1, LIMITS.discs))).conflicts('count'),
    flag('--methods <m,m>', `of ${METHODS.join(', ')} (default: all)`, setOf(oneOf(METHODS))),
    flag('--backends <b,b>', 'of gpu and cpu (default: both)', setOf(oneOf(['gpu', 'cpu']))),
    flag('--steps <n>', 'in each repeat (default: to suit the count)', whole(1)),
    flag('--repeats <n>', 'after one warm-up', whole(1, 1000)).default(5),
    new Option('--profile', 'also time each stage on the GPU'),
    jsonFlag(),
    ...inputFlags(),
  ],

  async action(flags, terminal, name) {
    const { counts = [flags.count], methods = [...METHODS], steps, repeats, profile, adapter } = flags;
    const input = await loadInput(name, flags, terminal);
    const backends = await chooseBackends(flags, terminal);
    const engine = { adapter, backend: backends.includes('gpu') ? 'gpu' : 'cpu' } as const;
    const sources = await Promise.all(counts.map((count) => input.source(engine, count)));
    const progress = new Progress(terminal.host.stderr, 'runs');
    let done = 0;
    const result = await bench(sources, {
      methods,
      backends,
      steps,
      repeats,
      profile,
      adapter,
      onRun: () => progress.update(++done, sources.length * methods.length * backends.length),
    })
      .finally(() => progress.hide())
      .catch((error: unknown) => blameRun(error, sources, engine));

    const { runs } = result;
    for (const { warnings } of runs) terminal.warn(warnings);
    const notes = notesOf(result, repeats);
    if (!flags.json) await terminal.printLines([...timesOf(runs), ...runs.flatMap(profileOf), ...notes]);
    else {
      for (const note of notes) terminal.note(note);
      await terminal.printJson(result);
    }
    return runs.some(({ hashesAgree }) => hashesAgree === false) ? EXIT.failed : EXIT.done;
  },
};
