import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { JostleError, presets } from '../node.js';
import { benchCommand } from './commands/bench.js';
import { demoCommand } from './commands/demo.js';
import { infoCommand } from './commands/info.js';
import { pairsCommand } from './commands/pairs.js';
import { plotCommand } from './commands/plot.js';
import { reportCommand } from './commands/report.js';
import { runCommand } from './commands/run.js';
import { sceneCommand } from './commands/scene.js';
import type { Subcommand } from './commands/subcommand.js';
import { verifyCommand } from './commands/verify.js';
import { EXIT, isRefusal } from './errors.js';
import { Terminal, type Host } from './terminal.js';

const SUBCOMMANDS: Subcommand<never>[] = [
  runCommand,
  plotCommand,
  verifyCommand,
  benchCommand,
  reportCommand,
  pairsCommand,
  sceneCommand,
  demoCommand,
  infoCommand,
];

const ABOUT_INPUT = `a preset (${Object.keys(presets).join(', ')}), a scene as JSON, a particle file or a checkpoint; - reads stdin`;

const EXAMPLES = `
Examples:
  jostle2d run gas --count 100000
  jostle2d run discs.csv --temperature 1 --out after.csv
  jostle2d scene gas > scene.json
  jostle2d help run`;

/** Commander's sentences about a flag's value are cut down to "--steps must be ...". */
const shortened = (message: string): string =>
  message.replace(/^error: option '(\S+) <.*?>' argument '.*?' is invalid\. /s, 'error: $1 ');

/** Runs the command line, and returns the exit code. It never throws. */
export async function runProgram(args: string[], host: Host): Promise<number> {
  const terminal = new Terminal(host);
  let exitCode: number = EXIT.done;
  const program = new Command('jostle2d')
    .description(description)
    .version(version)
    .addHelpText('after', EXAMPLES)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
      outputError: (text) => terminal.note(shortened(text)),
    });
  for (const { name, summary, input, flags, action } of SUBCOMMANDS) {
    const command = program.command(name).description(summary);
    if (input)
      command.argument(input.default ? '[input]' : '<input>', input.about ?? ABOUT_INPUT, input.default);
    for (const option of flags()) command.addOption(option);
    command.action(async () => {
      exitCode = (await action(command.opts<never>(), terminal, command.processedArgs[0])) ?? EXIT.done;
    });
  }

  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    terminal.note(`error: ${error instanceof Error ? error.message : error}`);
    const unknownAdapter =
      error instanceof JostleError &&
      error.code === 'no-adapter' &&
      program.commands.some((command) => command.opts().adapter);
    return isRefusal(error) || unknownAdapter ? EXIT.badInput : EXIT.failed;
  }
}
