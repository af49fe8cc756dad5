// The library's warnings in the page's words, with their fixes as cures that the page can apply.
import type { Change, Settings, Warning } from '../../index.js';
import { withChange } from '../link/acts.js';
import type { Recipe } from '../link/recipe.js';

export type Cure = { label: string } & ({ set: Change } | { restart(recipe: Recipe): Recipe });

const TEXTS: Record<string, string> = {
  'fast-discs': 'Some discs move so far in one step that they can pass through others.',
  'coarse-step': 'The step is too long for the gaps between the discs, so the pressure is off.',
  'deep-overlap': 'The discs are pressed so hard that they sink into each other.',
  'speed-clamped': 'Some discs have reached the highest speed that this run can hold.',
  'slow-discs': 'The discs have become so slow that rounding blurs their speeds.',
  'nothing-moves': 'Nothing moves, as every disc is at rest.',
  'source-behind': 'A source of discs is blocked, and waits for room.',
  'springs-forgotten': 'Some grains touch so many things at once that they lose their friction for a moment.',
  'wall-stopped': 'A moving wall has closed on the discs, and has stopped.',
};

export const warningText = ({ code, message }: Warning): string => TEXTS[code] ?? message;

/** A shorter step would serve only until the discs are faster or closer still. */
const FOR_AUTO = ['fast-discs', 'coarse-step'];
/** The discs keep the harm, so these are cured only by starting again. */
const LASTING = ['deep-overlap'];
/** What a cure may change while the run goes on. Springs that were stiffened under load would blow a pile apart. */
const LIVE = ['dt', 'walls'];

/** Such as "dt 0.01" and "stochastic.cellSize 2". */
const settingsIn = (fix: object, path = ''): string[] =>
  Object.entries(fix).flatMap(([key, value]) =>
    value?.constructor === Object ? settingsIn(value, `${path}${key}.`) : `${path}${key} ${value}`,
  );

export function cureFor(
  { code, key, fix = key === 'temperature' ? { temperature: 1 } : undefined }: Warning,
  settings: Settings,
  { checkpoint }: Recipe,
): Cure | undefined {
  if (FOR_AUTO.includes(code) && !settings.autoDt && settings.contact === 'hard')
    return { label: 'Let dt follow the run', set: { dt: 'auto' } };
  if (!fix) return undefined;
  const words = settingsIn(fix).join(' and ');
  if (!LASTING.includes(code) && Object.keys(fix).every((key) => LIVE.includes(key)))
    return { label: `Go on with ${words}`, set: fix };
  if (!checkpoint) return { label: `Restart with ${words}`, restart: (recipe) => withChange(recipe, fix) };
}
