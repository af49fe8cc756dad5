import { METHODS, verify, type Difference, type Measurement, type Method, type Verdict } from '../../node.js';
import { EXIT, blameRun } from '../errors.js';
import { flag, jsonFlag, oneOf, setOf, threadsFlag, whole } from '../flags.js';
import { inputFlags, type InputFlags } from '../input/flags.js';
import { loadInput } from '../input/load.js';
import { Interrupt } from '../interrupt.js';
import { Progress } from '../progress.js';
import { counted, grouped, sentence, table } from '../text.js';
import type { Subcommand } from './subcommand.js';

interface VerifyFlags extends InputFlags {
  steps: number;
  methods?: Method[];
  threads?: number;
  json?: boolean;
}

function describe({ between, step, disc, keys }: Difference): string {
  const where = disc === null ? 'their discs being the same' : `in disc ${disc}`;
  return `DIFFERENT: ${between.join(' and ')} first differ at step ${step}, ${where} (${keys.join(', ')}).`;
}

function conclusionOf({ same, runs, differences }: Verdict): string[] {
  if (differences.length > 0) return differences.map(describe);
  if (!same) return ['FAILED: these runs agree, but the GPU gets known answers wrong: see "jostle2d info".'];
  const exact = new Set(runs.map(({ method }) => method).filter((method) => method !== 'stochastic'));
  return [
    `Same: the CPU and the GPU agree bit for bit with the reference${exact.size > 1 ? ', and so do the exact methods' : ''}.`,
  ];
}

function tableOf(runs: Measurement[], references: Measurement[] = []): string[] {
  const all = runs.flatMap((run, k) => (k % 2 && references.length > 0 ? [run, references[k >> 1]] : [run]));
  const rows = all.map((run) => [
    run.method,
    run.backend === 'reference' ? run.backend : run.backend.toUpperCase(),
    run.hash,
    ...[run.checks, run.contacts, run.collisions].map(grouped),
  ]);
  const gpu = runs[1] ? `; the GPU is ${runs[1].adapter}` : '';
  return [
    `${counted(runs[0].count, 'disc')}, ${counted(runs[0].steps, 'step')}; the CPU has ${counted(runs[0].threads!, 'thread')}${gpu}`,
    '',
    ...table([['method', 'on', 'hash', 'checks', 'contacts', 'collisions'], ...rows]),
  ];
}

export const verifyCommand: Subcommand<VerifyFlags> = {
  name: 'verify',
  summary: 'run every method on every back end, and compare them',
  input: {},
  flags: () => [
    flag('--steps <n>', 'steps in each run', whole(0)).default(100),
    flag('--methods <m,m>', 'only these, however long they take', setOf(oneOf(METHODS))),
    threadsFlag(),
    jsonFlag(),
    ...inputFlags(),
  ],

  async action(flags, terminal, name) {
    const { steps, methods, adapter } = flags;
    const engine = {
      adapter,
      backend: 'gpu',
      method: methods?.find((method) => method === 'brute'),
    } as const;
    const source = await (await loadInput(name, flags, terminal)).source(engine);
    const progress = new Progress(terminal.host.stderr, 'runs');
    const interrupt = new Interrupt(terminal.host);
    const runs: Measurement[] = [];
    let verdict: Verdict;
    try {
      verdict = await verify(source, {
        steps,
        methods,
        threads: flags.threads,
        adapter,
        signal: interrupt.signal,
        onRun(run, total) {
          // Where brute force is asked for, one step can take an hour, and Ctrl-C must not wait for it.
          if (runs.push(run) === 1 && engine.method !== 'brute') interrupt.hold();
          progress.update(runs.length, total);
        },
      }).finally(() => progress.hide());
    } catch (error) {
      if (runs.length > 0)
        await (flags.json ? terminal.printJson({ same: null, runs }) : terminal.printLines(tableOf(runs)));
      if (!interrupt.exitCode) return await blameRun(error, [source], engine);
      terminal.note(`Interrupted after ${counted(runs.length, 'run')}, with no verdict.`);
      return interrupt.exitCode;
    } finally {
      interrupt.release();
    }

    for (const { warnings } of verdict.runs) terminal.warn(warnings);
    for (const { reason } of verdict.skipped) terminal.note(sentence(`${reason}, so it is left out`));
    if (!flags.json)
      await terminal.printLines([...tableOf(verdict.runs, verdict.references), '', ...conclusionOf(verdict)]);
    else {
      if (!verdict.same) for (const line of conclusionOf(verdict)) terminal.note(line);
      await terminal.printJson(verdict);
    }
    return verdict.same ? EXIT.done : EXIT.failed;
  },
};
