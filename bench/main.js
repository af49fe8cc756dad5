// `npm run bench`: see README.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, machine, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { JostleError, gpuInfo, openDevice } from '../dist/node.js';
import { timeBroadPhase } from './broad-phase.js';
import { readOptions } from './options.js';
import { Pace } from './pace.js';
import { runParts } from './parts.js';
import { runRaces } from './races.js';
import { markdownOf, targetsTable } from './report/markdown.js';
import { plotOf } from './report/plot.js';
import { judgeTargets } from './report/targets.js';
import { brief, grouped, seriesOf } from './rows.js';
import { Runner } from './runner.js';

async function openGpu({ backends, adapter }) {
  if (!backends.includes('gpu')) return {};
  try {
    const device = await openDevice({ adapter });
    return { device, info: await gpuInfo({ device }) };
  } catch (error) {
    if (error instanceof JostleError) return { reason: error.message };
    throw error;
  }
}

const options = readOptions();
mkdirSync(options.out, { recursive: true });
const gpu = await openGpu(options);
const hardware = {
  cpu: cpus()[0]?.model.trim() ?? 'unknown',
  cores: availableParallelism(),
  memoryGiB: Math.round(totalmem() / 2 ** 30),
  system: `${type()} ${machine()}`,
  node: process.versions.node,
  gpu: gpu.info ?? null,
};

const runner = new Runner(gpu, new Pace(options), (row) => {
  const outcome = row.reason
    ? `${row.failed ? 'FAILED' : 'left out'}: ${row.reason}`
    : `${brief(row.msPerStep)} ms`;
  console.error(
    `${row.scene.padEnd(10)}${grouped(row.size).padStart(10)}  ${seriesOf(row, hardware).padEnd(30)}${outcome}`,
  );
});
await runParts(runner, options, gpu.info?.software === false);
const timesPairs = options.parts.includes('pairs') && options.backends.includes('cpu');
const broadPhase = timesPairs ? await timeBroadPhase(options) : [];
const races = [];
if (options.parts.includes('races') && options.backends.includes('cpu')) {
  for await (const race of runRaces(options)) {
    races.push(race);
    console.error(
      `${race.what}, ${grouped(race.size)}: ${brief(race.ms)} and ${brief(race.otherMs)} ms ${race.note}`,
    );
  }
}

const { runs, skipped, accuracy } = runner;
const results = {
  command: ['npm run bench', ...(process.argv.length > 2 ? ['--', ...process.argv.slice(2)] : [])].join(' '),
  date: new Date().toISOString(),
  seconds: Math.round(process.uptime()),
  hardware,
  options,
  runs,
  skipped,
  accuracy,
  broadPhase,
  races,
};
results.targets = judgeTargets(results);

const write = (name, text) => writeFileSync(join(options.out, name), text);
write('results.json', `${JSON.stringify(results, null, 2)}\n`);
write('results.md', await markdownOf(results));
write('time.svg', await plotOf(results));
console.log(`\n${await targetsTable(results)}\nresults.json, results.md and time.svg are in ${options.out}.`);
process.exitCode = skipped.some(({ failed }) => failed) ? 1 : 0;
