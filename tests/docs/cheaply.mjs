// Stands in for `npx jostle2d` in the docs: the installed command, with few discs and steps, and
// with a small file for an input that the reader is taken to have.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const [command, ...args] = process.argv.slice(2);
const [name, input = ''] = args;
const isFile = /^\w.*\.\w+$/.test(input);

if (isFile && !existsSync(input)) {
  const jostle = (...line) => execFileSync(process.execPath, [command, ...line, 'gas', '--count', '200']);
  if (name === 'plot') writeFileSync(input, jostle('run', '--steps', '3', '--backend', 'cpu', '--json'));
  else if (input.endsWith('.json')) writeFileSync(input, jostle('scene'));
  else if (/\.(jostle|xyz|dump)$/.test(input))
    jostle('run', '--steps', '0', '--backend', 'cpu', '--out', input);
  // The third disc overlaps the first.
  else writeFileSync(input, 'x,y,radius\n1,1,0.5\n3,1,0.5\n1.9,1.4,0.5\n');
}

// The last of a repeated flag wins, after the earlier ones have been checked.
const cheap = { '--count': 200, '--counts': 200, '--warmup': 1, '--every': 1, '--frame': 0 };
const forced = Object.entries(cheap).filter(([flag]) => args.includes(flag));
const takesInput = ['run', 'verify', 'bench', 'pairs', 'scene'].includes(name);
if (takesInput && !isFile && input !== '-' && !args.includes('--counts')) forced.push(['--count', 200]);
if (['run', 'verify', 'bench'].includes(name)) forced.push(['--steps', 3]);
// Each process would compile its shaders anew, so only a line that names the GPU runs there.
if (name === 'run' && !args.includes('--backend')) forced.push(['--backend', 'cpu']);
if (['verify', 'bench'].includes(name)) forced.push(['--methods', 'grid']);

process.argv.splice(1, Infinity, command, ...args, ...forced.flat().map(String));
await import(pathToFileURL(command));
