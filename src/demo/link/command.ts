// The command line that gives the page's run, to the same hash.
import CRC32 from 'crc-32';
import { presets, type Scene } from '../../index.js';
import { withActs } from './acts.js';
import { sceneOf, toJson, type Plan } from './recipe.js';
import { savedScene } from './scene-file.js';

/** Shells take more, but nobody wants it in their history. */
const LONGEST_COMMAND = 2000;

/** Named after its content: a browser saves a second file of one name under another, and the command would read the first. */
export function fileFor(content: string | Uint8Array): string {
  const [sum, ending] =
    typeof content === 'string' ? [CRC32.str(content), 'json'] : [CRC32.buf(content), 'jostle'];
  return `jostle2d-${(sum >>> 0).toString(36)}.${ending}`;
}

const quote = (word: string): string =>
  /^[\w.,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export interface Command {
  line: string;
  /** The scene that it reads, where flags cannot say it all. */
  json?: string;
}

export function commandLine({ methods, backend }: Plan, input: string[], steps: number): string {
  const choices = ['--method', methods[0], ...(backend ? ['--backend', backend] : [])];
  return ['jostle2d', 'run', ...input, ...choices, '--steps', String(steps)].map(quote).join(' ');
}

export function commandFor(plan: Plan & { step: number }): Command {
  const { preset, options } = plan.recipe;
  const scene = sceneOf(withActs(plan.recipe, plan.acts));
  if (preset) {
    const flags = { ...options };
    delete flags.spread;
    const plain = presets[preset](flags);
    const edits = (Object.keys(scene) as (keyof Scene)[]).filter(
      (key) => toJson(scene[key]) !== toJson(plain[key]),
    );
    const input = [
      preset,
      // With "=", a negative number is not taken for a flag.
      ...Object.entries(flags).flatMap(([key, value]) =>
        String(value)[0] === '-' ? [`--${key}=${value}`] : [`--${key}`, String(value)],
      ),
      ...edits.flatMap((key) => ['--set', `${key}=${toJson(scene[key])}`]),
    ];
    const line = commandLine(plan, input, plan.step);
    if (line.length <= LONGEST_COMMAND) return { line };
  }
  const json = toJson(savedScene(plan));
  return { line: commandLine(plan, [fileFor(json)], plan.step), json };
}
