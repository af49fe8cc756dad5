import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LeftOut } from '../pace.js';
import { runProgram, scratchFolder } from './program.js';

/** In diameters. */
const CELL_SIZES = [1, 1.25, 1.5, 2];
const SOURCE = fileURLToPath(new URL('yardstick.cu', import.meta.url));

function time(program, { discs: { x, y, vx, vy }, box, dt }, { patience }) {
  const values = new Float32Array(4 * x.length);
  for (let i = 0; i < x.length; i++) values.set([x[i], y[i], vx[i] * dt, vy[i] * dt], 4 * i);
  const file = `${program}.discs`;
  writeFileSync(file, values);
  const runs = CELL_SIZES.map((cellSize) => ({
    ...JSON.parse(runProgram(program, [file, box.width, cellSize], patience)),
    cellSize,
  }));
  return runs.sort((a, b) => a.msPerStep - b.msPerStep)[0];
}

export function open({ patience }) {
  if (spawnSync('nvidia-smi', ['-L']).status !== 0) throw new LeftOut('there is no NVIDIA GPU');
  const version = runProgram('nvcc', ['--version'], patience).match(/release ([\d.]+)/)?.[1];
  const program = join(scratchFolder(), 'yardstick');
  runProgram('nvcc', ['-O3', '-arch=native', SOURCE, '-o', program], patience);
  return { version: `nvcc ${version}`, time: (...args) => time(program, ...args) };
}
