// The library's warnings in the page's words, with their fixes as cures that the page can apply.
import type { Change, Settings, Warning } from '../../index.js';
import { withChange } from '../link/acts.js';
import type { Recipe } from '../link/recipe.js';

export type Cure = { label: string } & ({ set: Change } | { restart(recipe: Recipe): Recipe });

const TEXTS: Record<string, string> = {
  'fast-discs': 'Some discs move so far in one step that they can pass through others.',
  'coarse-step': 'The step is too long for the gaps between the discs, so the pressure is off.',
  'deep-overlap': 'The discs are pressed so hard that they sink into each other.',
  'dense-gas':
    'Stochastic discs take up no room, so a gas this dense has too low a pressure, and cannot freeze or pile up.',
  'nothing-moves': 'Nothing moves, as every disc is at rest.',
  'source-behind': 'A source of discs is blocked, and waits for room.',
  'springs-forgotten': 'Some grains touch so many things at once that they lose their friction for a moment.',
  'wall-stopped': 'A moving wall has closed on the discs, and has stopped.',
};

export const warningText = ({ code, message }: Warning): string => TEXTS[code] ?? message;

/** What a cure may change while the run goes on. Springs that were stiffened under load would blow a pile apart. */
const LIVE = ['dt', 'walls'];

/** Such as "dt 0.01" and "stochastic.cellSize 2". */
const settingsIn = (fix: object, path = ''): string[] =>
  Object.entries(fix).flatMap(([key, value]) =>
    value?.constructor === Object ? settingsIn(value, `${path}${key}.`) : `${path}${key} ${value}`,
  );

/** The page's own. A box that wraps round along the pull of gravity lets the discs fall for ever. */
export function endlessFall({ box, gravity }: Settings): Warning | undefined {
  const axes = (['x', 'y'] as const).filter((axis, k) => box[axis] === 'periodic' && gravity[k] !== 0);
  if (axes.length === 0) return undefined;
  const fix = { box: Object.fromEntries(axes.map((axis) => [axis, 'wall'])) };
  return { code: 'no-floor', message: 'This box has no floor, so the discs fall for ever.', key: 'box', fix };
}

/** By the key of a warning: the words on its button, and the change where the library gives none. */
const CURES: Record<string, { label: string; fix?: object }> = {
  dt: { label: 'Let dt follow the run' },
  box: { label: 'Add a floor' },
  temperature: { label: 'Restart with temperature 1', fix: { temperature: 1 } },
  contactTime: { label: 'Restart without contactTime', fix: { contact: 'soft', contactTime: undefined } },
};

export function cureFor({ key = '', fix: given }: Warning, { checkpoint, scene }: Recipe): Cure | undefined {
  const { label, fix = given } = CURES[key] ?? {};
  // Accepting new defaults would change nothing but the run's place.
  if (!fix || key === 'version' || (key === 'contactTime' && !scene?.contactTime)) return undefined;
  const words = settingsIn(fix).join(' and ');
  if (Object.keys(fix).every((key) => LIVE.includes(key)))
    return { label: label ?? `Go on with ${words}`, set: fix };
  if (!checkpoint)
    return { label: label ?? `Restart with ${words}`, restart: (recipe) => withChange(recipe, fix) };
}
