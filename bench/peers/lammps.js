import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { summarise } from '../pace.js';
import { runProgram, scratchFolder } from './program.js';

/** The softest spring whose Z is within 1% of the hard discs'. */
const STIFFNESS = 40_000;
/** The longest step that keeps the energy within 2% with that spring. */
const DT = 0.00134;
const DISC_STEPS_A_REPEAT = 1e7;
/** Enough for several builds of the neighbour list. */
const FEWEST_STEPS = 100;
const STEPS_A_SAMPLE = 10;

function dataFile({ discs: { x, y, vx, vy }, box }) {
  const rows = (first, second, lead) =>
    Array.from(first, (value, i) => `${i + 1} ${lead}${value} ${second[i]} 0`);
  return [
    'gas\n',
    `${x.length} atoms`,
    '1 atom types',
    `0 ${box.width} xlo xhi`,
    `0 ${box.height} ylo yhi`,
    '-0.5 0.5 zlo zhi',
    '\nAtoms\n',
    ...rows(x, y, '1 '),
    '\nVelocities\n',
    ...rows(vx, vy, ''),
    '',
  ].join('\n');
}

function runLammps(folder, start, commands, { patience }) {
  writeFileSync(join(folder, 'gas.data'), dataFile(start));
  const setUp = readFileSync(new URL('gas.lammps', import.meta.url), 'utf8');
  writeFileSync(join(folder, 'gas.in'), `${setUp}${commands.join('\n')}\n`);
  const args = `-in gas.in -log none -nocite -var stiffness ${STIFFNESS} -var dt ${DT}`.split(' ');
  const output = runProgram('lmp', args, patience, {
    cwd: folder,
    env: { ...process.env, OMP_NUM_THREADS: '1' },
  });
  if (/^Dangerous builds = [1-9]/m.test(output)) throw new Error('LAMMPS built its neighbour list too late');
  return output;
}

/** `msPerStep` is for the simulated time of one of our steps, which takes LAMMPS many. */
function time(folder, start, pace) {
  const steps = Math.max(
    FEWEST_STEPS,
    Math.round(DISC_STEPS_A_REPEAT / Math.max(1000, start.discs.x.length)),
  );
  const output = runLammps(folder, start, Array(pace.repeats + 1).fill(`run ${steps}`), pace);
  const [, ...loops] = output.matchAll(/^Loop time of (\S+)/gm);
  return { ...summarise(loops.map(([, seconds]) => (1000 * seconds * start.dt) / (steps * DT))), ownDt: DT };
}

function equationOfState(folder, start, { settling, duration }, pace) {
  const samples = Math.round(duration / DT / STEPS_A_SAMPLE);
  const steps = samples * STEPS_A_SAMPLE;
  const commands = [
    `run ${Math.round(settling / DT)}`,
    'reset_timestep 0',
    `fix mean all ave/time ${STEPS_A_SAMPLE} ${samples} ${steps} c_thermo_press c_thermo_temp`,
    `run ${steps}`,
    'print "Result $(f_mean[1]*vol/atoms/f_mean[2]) $(etotal*atoms)"',
  ];
  const [, z, energy] = runLammps(folder, start, commands, pace).match(/^Result (\S+) (\S+)/m);
  return { compressibility: Number(z), energyKept: energy / start.kineticEnergy };
}

export function open({ patience }) {
  const version = runProgram('lmp', ['-h'], patience).match(/Simulator - (.+)/)?.[1];
  const folder = scratchFolder();
  return {
    version,
    time: (...args) => time(folder, ...args),
    equationOfState: (...args) => equationOfState(folder, ...args),
  };
}
