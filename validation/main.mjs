// `npm run validate`: runs the experiments at full size, and writes their results into docs/validation.md.
import { Argument, Option, program } from 'commander';
import { JostleError } from 'jostle2d/node';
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

try {
  for (const name of program.args.length > 0 ? program.args : Object.keys(experiments)) {
    const { run, full, lacks } = experiments[name];
    const lack = lacks?.();
    if (lack && program.args.length > 0) program.error(`Cannot run ${name}: ${lack}.`);
    console.error(lack ? `Leaving out ${name}: ${lack}.` : `Running ${name}...`);
    if (lack) continue;
    const result = await run(simulateOn(program.opts().backend), full);
    for (const row of result.rows) console.log(`  ${cellsOf(row).join(' | ')}`);
    await publish(name, result);
    if (!result.rows.every((row) => row.passes)) process.exitCode = 1;
  }
} catch (error) {
  if (!(error instanceof JostleError)) throw error;
  program.error(error.message);
}
