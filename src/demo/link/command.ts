// The command line that gives the page's run, to the same hash.
import { presets, type Method, type Scene } from '../../index.js';
import { withActs } from './acts.js';
import { sceneOf, toJson, type Plan } from './recipe.js';

/** Shells take more, but nobody wants it in their history. */
const LONGEST_COMMAND = 2000;
export const SCENE_FILE = 'jostle2d-scene.json';

/** A checkpoint does not hold its method. The exact ones can take over from each other, so only one needs naming. */
export const checkpointFile = (method: Method): string =>
  method === 'stochastic' ? 'jostle2d-stochastic.jostle' : 'jostle2d.jostle';

export function methodsFor(file: string, inUse: Method[]): Method[] {
  if (/stochastic/i.test(file)) return ['stochastic'];
  return inUse[0] === 'stochastic' && /^jostle2d\b/.test(file) ? ['grid'] : inUse;
}

const quote = (word: string): string =>
  /^[\w.,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export interface Command {
  line: string;
  /** What to save as `SCENE_FILE`, where flags cannot say it all. */
  scene?: Scene;
}

export function commandLine({ methods, backend }: Plan, input: string[], steps: number): string {
  const choices = ['--method', methods[0], ...(backend ? ['--backend', backend] : [])];
  return ['jostle2d', 'run', ...input, ...choices, '--steps', String(steps)].map(quote).join(' ');
}

export function commandFor(plan: Plan, steps: number): Command {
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
    const line = commandLine(plan, input, steps);
    if (line.length <= LONGEST_COMMAND) return { line };
  }
  return { line: commandLine(plan, [SCENE_FILE], steps), scene };
}
