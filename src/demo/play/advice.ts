// The library's warnings in the page's words, with cures that the page can apply.
import type { Change, Settings, Warning } from '../../index.js';
import { withOptions } from '../link/acts.js';
import type { Recipe } from '../link/recipe.js';

type Cure = { label: string } & ({ set: Change } | { restart(recipe: Recipe): Recipe });

export interface Advice {
  text: string;
  cure?: Cure;
}

const TEXTS: Record<string, string> = {
  'fast-discs': 'Some discs move so far in one step that they can pass through others.',
  'coarse-step': 'The step is too long for the gaps between the discs, so the pressure is off.',
  'deep-overlap': 'The discs are pressed so hard that they sink into each other.',
  'resting-contacts': 'At this step slow discs stop where they should bounce.',
  'speed-clamped': 'Some discs have reached the highest speed that this run can hold.',
  'slow-discs': 'The discs have become so slow that rounding blurs their speeds.',
  'nothing-moves': 'Nothing moves, as every disc is at rest.',
  'source-behind': 'A source of discs is blocked, and waits for room.',
  'soft-restitution': 'At this step the grains bounce more than their restitution says.',
  'springs-forgotten': 'Some grains touch so many things at once that they lose their friction for a moment.',
  'wall-stopped': 'A moving wall has closed on the discs, and has stopped.',
};

/** A shorter step would serve only until the discs are faster or closer still. */
const FOR_AUTO = ['fast-discs', 'coarse-step'];

function cureFor({ code, message }: Warning, settings: Settings, { checkpoint }: Recipe): Cure | undefined {
  const [, verb, key, digits] =
    /: (set|start)[^:]*? (dt|stochastic\.cellSize) (?:to )?([\d.e+-]+)\.$/.exec(message) ?? [];
  const value = Number(digits);
  const contactTime = Number(/: start again with contactTime (\S+) and dt /.exec(message)?.[1]);
  if (contactTime) {
    // Springs that are stiffened while they are pressed would blow the pile apart.
    const restart = (recipe: Recipe): Recipe =>
      withOptions({ ...recipe, scene: { ...recipe.scene, contactTime } }, { dt: value });
    return checkpoint ? undefined : { label: 'Restart with stiffer grains', restart };
  }
  if (FOR_AUTO.includes(code) && !settings.autoDt && settings.contact === 'hard')
    return { label: 'Let dt follow the run', set: { dt: 'auto' } };
  if (verb === 'set' && key === 'dt') return { label: `Set dt to ${value}`, set: { dt: value } };
  if (checkpoint || code === 'slow-discs') return undefined;
  if (key === 'dt')
    return { label: `Restart with dt ${value}`, restart: (recipe) => withOptions(recipe, { dt: value }) };
  if (key) {
    const restart = ({ scene, ...recipe }: Recipe): Recipe => ({
      ...recipe,
      scene: { ...scene, stochastic: { ...scene?.stochastic, cellSize: value } },
    });
    return { label: `Restart with cell size ${value}`, restart };
  }
  if (code === 'nothing-moves') {
    // At this temperature a disc of mass 1 covers about its diameter in a unit of time.
    const temperature = Number((4 * settings.radii.mean ** 2).toPrecision(1));
    return { label: 'Give them speeds', restart: (recipe) => withOptions(recipe, { temperature }) };
  }
}

export function adviceOn(warning: Warning, settings: Settings, recipe: Recipe): Advice {
  const { code, message } = warning;
  const cure = cureFor(warning, settings, recipe);
  // The library's advice follows a colon. It is kept where no button replaces it and it names no flag.
  const text = TEXTS[code] ?? (cure || message.includes(' --') ? message.replace(/: .*/, '.') : message);
  return { text, cure };
}
