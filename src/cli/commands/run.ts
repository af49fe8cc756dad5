import { LIMITS, countDiscs, type Settings, type Simulation } from '../../node.js';
import { drive } from '../drive.js';
import { refusal } from '../errors.js';
import { engineFlags, flag, jsonFlag, notNegative, whole, type EngineFlags } from '../flags.js';
import { resultFlags, resultsOf, type Results } from '../results.js';
import { inputFlags, type InputFlags } from '../input/flags.js';
import { isScene, loadInput } from '../input/load.js';
import { Interrupt } from '../interrupt.js';
import { engineOf, withSimulation } from '../open.js';
import { outputFlags, planOutputs, protectInput, type OutputFlags } from '../outputs/plan.js';
import { resumeOutputs } from '../outputs/resume.js';
import { counted, grouped, rounded, table, withError } from '../text.js';
import type { Subcommand } from './subcommand.js';

interface RunFlags extends InputFlags, EngineFlags, OutputFlags {
  steps: number;
  time?: number;
  warmup: number;
  json?: boolean;
}

/** Of more, only --json has the forces. */
const FEW_OBSTACLES = 4;

function summaryOf(run: Results, { walls }: Settings): string[] {
  const isHeated = Object.values(walls).some((wall) => wall.temperature != null);
  const value = (number: number): string => rounded(number, 6);
  const bySide = (key: 'wallPressure' | 'wallShear' | 'wallHeat'): string =>
    (Object.keys(run[key]) as (keyof Results[typeof key])[])
      .flatMap((side) =>
        run[key][side] ? `${side} ${withError(run[key][side], run.errors[key][side])}` : [],
      )
      .join(', ');
  const forces = run.obstacleForces.length <= FEW_OBSTACLES ? run.obstacleForces : [];
  const rows = Object.entries({
    step: `${grouped(run.step)} (time ${value(run.time)}, dt ${value(run.dt)})`,
    hash: run.hash,
    checks: grouped(run.checks),
    contacts: run.method === 'stochastic' ? '' : grouped(run.contacts),
    collisions: grouped(run.collisions),
    'wall collisions': run.wallCollisions ? grouped(run.wallCollisions) : '',
    rebuilds: run.method === 'neighbors' ? grouped(run.rebuilds) : '',
    added: run.added ? grouped(run.added) : '',
    removed: run.removed ? grouped(run.removed) : '',
    'kinetic energy': value(run.kineticEnergy),
    momentum: run.momentum.map((part) => rounded(part)).join(', '),
    temperature: value(run.temperature),
    packing: value(run.packing),
    compressibility:
      run.compressibility === null ? '' : withError(run.compressibility, run.errors.compressibility),
    'collision rate': run.collisions ? withError(run.collisionRate, run.errors.collisionRate) : '',
    'wall pressure': bySide('wallPressure'),
    'wall shear': bySide('wallShear'),
    // A mirror gives no heat but that of rounding.
    'wall heat': isHeated ? bySide('wallHeat') : '',
    'obstacle forces': forces
      .map((force, k) =>
        force.map((part, axis) => withError(part, run.errors.obstacleForces[k][axis])).join(', '),
      )
      .join('; '),
    'obstacle torques': forces
      .map((_, k) => withError(run.obstacleTorques[k], run.errors.obstacleTorques[k]))
      .join('; '),
    'potential energy': run.potentialEnergy ? value(run.potentialEnergy) : '',
    diffusion: run.diffusion == null ? '' : rounded(run.diffusion),
    'bond order': run.bondOrder === undefined ? '' : rounded(run.bondOrder),
    threads: run.backend === 'cpu' ? String(run.threads) : '',
    'ms a step': run.steps ? rounded(run.msPerStep) : '',
  });
  const place = {
    gpu: `the GPU (${run.adapter})`,
    cpu: 'the CPU',
    reference: 'the reference',
  }[run.backend];
  return [
    `${counted(run.count, 'disc')}${run.type === undefined ? '' : ` of type ${run.type}`}, ${counted(run.steps, 'step')}, ${run.method} on ${place}`,
    ...table(rows.filter(([, text]) => text)).map((line) => `  ${line}`),
  ];
}

export const runCommand: Subcommand<RunFlags> = {
  name: 'run',
  summary: 'simulate, and print what was measured',
  input: {},
  flags: () => [
    flag('--steps <n>', 'how many to take; 0 only converts the input', whole(0)).default(1000),
    flag('--time <t>', 'run for so much simulated time, in place of --steps', notNegative).conflicts('steps'),
    flag('--warmup <n>', 'steps to take first, left out of all results and files', whole(0)).default(0),
    ...resultFlags(),
    ...engineFlags(),
    jsonFlag(),
    ...inputFlags(),
    ...outputFlags(),
  ],

  async action(flags, terminal, name) {
    const { time, warmup } = flags;
    const outputs = planOutputs(flags, name);
    const input = await loadInput(name, flags, terminal);
    protectInput(flags, input.isAt, input.frames);
    const source = await input.source(engineOf(flags));
    const checkCount = (count: number): void => outputs.forEach((output) => output.checkCount?.(count));
    if (isScene(source)) checkCount(countDiscs(source));
    const open = <T>(use: (simulation: Simulation) => Promise<T>): Promise<T> =>
      withSimulation(source, flags, terminal, use);
    return open(async (simulation) => {
      checkCount(simulation.count);
      const steps = time === undefined ? flags.steps : Math.ceil(time / simulation.settings.dt);
      if (simulation.settings.step + warmup + steps > LIMITS.step) {
        const name = time === undefined ? '--steps' : '--time';
        throw refusal(`${name} goes past step ${grouped(LIMITS.step)}, where a run ends.`);
      }
      for (const output of outputs) await output.check?.(simulation);
      const course = { warmup, steps, time, outputs };
      const resume = (saved: Simulation): Promise<void> =>
        resumeOutputs({ simulation: saved, input, course, terminal, withTwin: open }, flags.overwrite);
      // A flag may change the units, and so round the discs of which the files hold the last frame.
      const { checkpoint } = input;
      if (checkpoint && (source !== checkpoint || flags.method) && outputs.some(({ find }) => find))
        await withSimulation(checkpoint, { backend: 'cpu', hits: flags.hits }, terminal, resume);
      else await resume(simulation);
      const spacing = outputs.find(({ isCheckpoint, every }) => isCheckpoint && every !== flags.every)?.every;
      if (spacing)
        terminal.note(
          `The checkpoint is written every ${grouped(Number(spacing))} steps, where the log has a row too.`,
        );

      const interrupt = new Interrupt(terminal.host);
      // With nothing to save, Ctrl-C should kill at once: one step of brute force can take an hour.
      if (outputs.length > 0 || flags.json) interrupt.hold();
      try {
        const began = await drive(simulation, course, terminal, interrupt);
        const run = await resultsOf(simulation, flags);
        for (const output of outputs) output.addTo?.(run);
        if (flags.type !== undefined && run.count === 0) terminal.note(`No disc has the type ${flags.type}.`);
        terminal.warn(run.warnings);
        const inWarmup = began ? '' : ', in the warm-up, so no file is replaced';
        if (interrupt.exitCode) terminal.note(`Interrupted at step ${grouped(run.step)}${inWarmup}.`);
        if (flags.json) await terminal.printJson({ ...run, warnings: [...input.warnings, ...run.warnings] });
        else await terminal.printLines(summaryOf(run, simulation.settings));
        return interrupt.exitCode;
      } finally {
        interrupt.release();
      }
    });
  },
};
