import { machine } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LeftOut, summarise } from '../pace.js';
import { runProgram, scratchFolder } from './program.js';

const SOURCE = fileURLToPath(new URL('yardstick.c', import.meta.url));
const DISC_STEPS_A_REPEAT = 5e6;

/** It makes a gas of its own, with the same count, packing and step. */
function time(program, { discs: { x }, box, dt }, { repeats, patience }) {
  const packing = (x.length * Math.PI) / 4 / box.width / box.height;
  const args = [x.length, packing, dt, Math.ceil(DISC_STEPS_A_REPEAT / x.length)];
  const once = () => (JSON.parse(runProgram(program, args, patience)).nsPerDiscStep * x.length) / 1e6;
  return summarise(Array.from({ length: repeats }, once));
}

export function open({ patience }) {
  if (machine() !== 'x86_64') throw new LeftOut('it is written for x86-64');
  const program = join(scratchFolder(), 'yardstick');
  runProgram('gcc', ['-O3', '-march=native', '-ffast-math', SOURCE, '-lm', '-o', program], patience);
  const version = `gcc ${runProgram('gcc', ['-dumpfullversion'], patience).trim()}`;
  return { version, time: (...args) => time(program, ...args) };
}
