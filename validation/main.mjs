// `npm run validate`: runs the experiments at full size, and writes their results into docs/validation.md.
import { Argument, Option, program } from 'commander';
import { experiments } from './experiments/index.mjs';
import { simulateOn } from './lab.mjs';
import { cellsOf, publish } from './report.mjs';

program
  .name('npm run validate --')
  .addArgument(new Argument('[experiment...]', 'the default is all').choices(Object.keys(experiments)))
  .addOption(
    new Option('--backend <name>', 'both give the same numbers')
      .choices(['auto', 'gpu', 'cpu'])
      .default('auto'),
  )
  .parse();

/** Resolves to whether every row passes. */
async function validate(name) {
  const { run, full } = experiments[name];
  console.error(`Running ${name}...`);
  const result = await run(simulateOn(program.opts().backend), full);
  for (const row of result.rows) console.log(`  ${cellsOf(row).join(' | ')}`);
  await publish(name, result);
  return result.rows.every((row) => row.passes);
}

// One that cannot run has failed, and the others go on.
const failed = [];
for (const name of program.args.length > 0 ? program.args : Object.keys(experiments)) {
  const passes = await validate(name).catch((error) => console.error(`  ${error.message}`));
  if (!passes) failed.push(name);
}
if (failed.length > 0) program.error(`Failed: ${failed.join(', ')}.`);
