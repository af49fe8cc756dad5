// Links of earlier releases, once the page has split them into their keys and unpacked their scene.
import { OLD_LAYOUTS, type PresetSize } from './presets.js';
import { migrateScene } from './scene.js';

type Json = Record<string, unknown>;

/** What a run starts from: a preset with its options and the keys that replace its own, or a whole scene. */
export interface Recipe {
  preset?: string;
  options: PresetSize;
  scene?: object;
}

interface Link<R extends Recipe> {
  recipe: R;
  rules?: number;
  step?: number;
  hash?: string;
  /** How many of the scene's last events each of the visitor's acts has. */
  acts?: number[];
  isPacked: boolean;
}

/** Up to this stamp, a scene's version is the number of its rules. */
const LAST_OLD_RULES = 2;

/** With the version and the layout of its time. */
export function migrateRecipe<R extends Recipe>(recipe: R, rules: number | undefined): R {
  const { preset, options, scene } = recipe;
  if (rules === undefined || rules > LAST_OLD_RULES || !(preset || scene)) return recipe;
  const layout = preset ? OLD_LAYOUTS.get(preset)?.(options, rules) : undefined;
  return { ...recipe, scene: { version: rules, ...layout, ...migrateScene(scene) } };
}

interface Event {
  step: number;
  set?: Json;
}

const SET_BY_THE_PAGE = /^(|forces|gravity|restitution|(rollingF|f)riction|dt|obstacles|emitters|sinks)$/;

/**
 * For a scene that the page stored without counting the visitor's acts: they are its last events, as far as those are
 * of the kinds that the page makes. The run stood at `step`. Events that are not well formed are left to be refused.
 */
function guessActs<R extends Recipe>(recipe: R, step = 0): { recipe: R; acts: number[] } {
  const scene: Json = { ...recipe.scene };
  if (!Array.isArray(scene.events)) return { recipe, acts: [] };
  const events: Event[] = (scene.events = [...scene.events]);
  const isVisitors = (event: Event | null, k: number): boolean =>
    typeof event?.step === 'number' &&
    event.step <= (events[k + 1]?.step ?? Infinity) &&
    SET_BY_THE_PAGE.test(Object.keys(event.set ?? {}).join());
  const visitors = events.slice(events.findLastIndex((event, k) => !isVisitors(event, k)) + 1);

  const acts: number[] = [];
  // A stroke adds the pointer's force to the end of the list, and lasts until the list is shorter again.
  let held: unknown[] | undefined;
  for (const { set } of visitors) {
    if (!held) acts.push(0);
    acts[acts.length - 1]++;
    if (Array.isArray(set?.forces)) held = set.forces.length >= (held?.length ?? 1) ? set.forces : undefined;
    // An event with friction may be all that makes the contacts soft.
    if (set?.friction || set?.rollingFriction) scene.contact = 'soft';
  }
  if (held) {
    events.push({ step: Math.max(step, visitors.at(-1)!.step), set: { forces: held.slice(0, -1) } });
    acts[acts.length - 1]++;
  }
  return { recipe: { ...recipe, scene }, acts };
}

interface SavedScene {
  version?: number;
  events?: { step?: number }[];
  saved?: object;
}

/** Earlier pages saved a scene under one name, with neither its step nor its acts. It stood at its last act, or later. */
export function migrateSavedScene<S extends SavedScene>(stored: S, fileName: string): S {
  const { version: rules = 1, saved } = stored;
  if (saved || rules > LAST_OLD_RULES || !fileName.startsWith('jostle2d-scene')) return stored;
  const { recipe, acts } = guessActs({ options: {}, scene: stored });
  if (acts.length === 0) return stored;
  return { ...recipe.scene, saved: { step: recipe.scene.events!.at(-1)!.step, rules, acts } };
}

function stampOf({ recipe, rules, hash, isPacked }: Link<Recipe>): number | undefined {
  const inScene = (recipe.scene as Json | undefined)?.rules;
  if (rules === undefined && (inScene === 1 || inScene === 2)) return inScene;
  // The first release could write a link with no stamp. A typed one has no hash or packed scene, and means today's.
  return rules ?? (hash !== undefined || isPacked ? 1 : undefined);
}

/** Its recipe and acts in today's form, and the stamp of the release that made it. */
export function migrateLink<R extends Recipe>(link: Link<R>): Pick<Link<R>, 'recipe' | 'rules' | 'acts'> {
  const rules = stampOf(link);
  const recipe = migrateRecipe(link.recipe, rules);
  const isUncounted = link.isPacked && !link.acts;
  return { rules, ...(isUncounted ? guessActs(recipe, link.step) : { recipe, acts: link.acts }) };
}
