import { Command, InvalidArgumentError } from 'commander';
import { LIMITS, METHODS } from '../dist/node.js';
import { PARTS } from './parts.js';
import { PEERS } from './peers/index.js';
import { RACES } from './races.js';
import { grouped } from './rows.js';
import { scenes } from './scenes/index.js';

const wholeNumber = (least, most) => (text) => {
  const value = Number(text);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new InvalidArgumentError(`"${text}" is not a whole number from ${least} to ${grouped(most)}.`);
};

const oneOf = (names) => (text) => {
  if (names.includes(text)) return text;
  throw new InvalidArgumentError(`"${text}" is not one of ${names.join(', ')}.`);
};

const listOf = (item) => (text) => text.split(',').map((entry) => item(entry.trim()));

export function readOptions() {
  const count = wholeNumber(100, LIMITS.discs);
  const command = new Command('npm run bench --').description(
    'Times jostle2d beside its peers: see bench/README.md.',
  );
  const choice = (flag, about, names) => command.option(`${flag} <list>`, about, listOf(oneOf(names)), names);
  choice('--parts', 'what to run', PARTS);
  choice('--methods', 'for the part "methods"', METHODS);
  choice('--peers', 'for the part "peers"', Object.keys(PEERS));
  choice(
    '--scenes',
    'for the part "scenes"',
    Object.keys(scenes).filter((name) => name !== 'gas'),
  );
  choice('--races', 'for the part "races"', Object.keys(RACES));
  choice('--backends', 'for all parts', ['cpu', 'gpu']);
  return command
    .option(
      '--counts <list>',
      'for methods and peers (default: 100 to 1e6, and 4e6 and 16e6 on a real GPU)',
      listOf(count),
    )
    .option(
      '--scene-count <n>',
      'for scenes (default: 1e5 on the CPU, 1e6 on a GPU, 1e4 on a software adapter)',
      count,
    )
    .option('--repeats <n>', 'timed repeats of a row, after one to warm up', wholeNumber(1, 100), 3)
    .option('--limit <seconds>', 'leave out a row whose steps would take longer', wholeNumber(1, 86_400), 20)
    .option('--adapter <name>', 'the GPU to use (default: the high-performance one)')
    .option('--out <folder>', 'where to write the results', 'bench/results')
    .parse()
    .opts();
}
